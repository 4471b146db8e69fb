// Every sentence of a report. They are short because a satellite message holds 160 characters.

import { describeAge } from '../../time.ts';
import type { Heading } from '../viewpoint.ts';

const lists = (agencies: string): string => `${agencies} ${agencies.includes(' and ') ? 'list' : 'lists'}`;

export const ENGLISH = {
  compass: ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'],
  and: 'and',
  you: 'you',
  under: 'under',
  ago: (age: number): string => `${describeAge(age)} ago`,
  trailMile: (mile: string): string => `trail mi ${mile}`,
  away: (distance: string, from: string): string => `${distance} of ${from}`,

  fire: (name: string): string => (/\b(fire|complex)$/i.test(name) ? name : `${name} Fire`),
  unnamedFire: 'Unnamed fire',
  prescribed: (name: string): string => `${name} prescribed burn`,
  isNew: (fire: string): string => `NEW ${fire}`,
  inside: (fire: string, place?: string): string => `${place ? `${place} is` : 'You are'} INSIDE the ${fire} perimeter`,
  surrounded: (fire: string, distance: string, place?: string): string =>
    `${place ? `${place} is` : 'You are'} SURROUNDED by the ${fire} perimeter, edge ${distance}`,
  edge: (fire: string, where: string): string => `${fire} edge ${where}`,
  point: (fire: string, where: string): string => `${fire} reported ${where}`,
  noOutline: 'no outline yet',
  crosses: (miles: string): string => `crosses trail mi ${miles}`,
  crossesSideTrack: 'crosses a side track',
  sideTrack: 'a side track',
  near: (distance: string, place: string): string => `${distance} from ${place}`,
  reachesInto: (what: string, place: string): string => `${what} reaches into ${place}`,
  which: 'which',
  moreCrossings: (count: number): string => `${count} more`,
  nearTrail: (distance: string, mile: string): string => `${distance} from trail mi ${mile}`,
  ahead: (distance: string): string => `${distance} ahead`,
  behind: (heading: Heading): string => `behind you, ${heading}bound`,
  mapped: (ago: string): string => `mapped ${ago}`,
  updated: (ago: string): string => `updated ${ago}`,
  ageUnknown: 'age unknown',
  acres: (count: string): string => `${count} ${count === '1' ? 'acre' : 'acres'}`,
  sizeUnknown: 'size unknown',
  outlineCovers: (acres: string): string => `outline ${acres}`,
  contained: (percent: number): string => `${percent}% contained`,
  containmentUnknown: 'containment unknown',

  heatIn: (place: string, ago?: string): string => `Satellite heat in ${place}${ago ? `, seen ${ago}` : ''}`,
  heat: (where: string, ago?: string): string => `Satellite heat ${where}${ago ? `, seen ${ago}` : ''}`,
  moreHeat: (where: string, ago?: string): string => `Also heat ${where}${ago ? `, ${ago}` : ''}.`,
  heatInArea: (ago?: string): string => `Satellites saw heat in the area${ago ? `, one spot ${ago}` : ''}`,
  unconfirmed: 'approximate and not confirmed as fire',
  heatCount: (count: string): string => `${count} detections in range`,
  heatNotChecked: 'Satellite heat not checked.',

  theSample: 'The sample',
  within: (radius: string, place: string): string => `within ${radius} mi of ${place}`,
  orTrail: (place: string): string => `${place} or by the trail`,
  inAll: 'in all',
  listed: (agency: string, count: number, scope: string, crossing: number): string =>
    `${lists(agency)} ${count} ${count === 1 ? 'fire' : 'fires'} ${scope}${crossing > 1 ? `, ${crossing} on the trail` : ''}.`,
  noneListed: (agency: string, scope: string, time?: string): string =>
    `${lists(agency)} no fires ${scope}${time ? ` as of ${time}` : ''}.`,
  nothingSeen: (scope: string): string => `What I have shows nothing ${scope}, but this is not an all-clear.`,
  noneCross: 'None is mapped on the trail.',
  checkedAhead: (miles: number): string => `Checked ${miles} trail mi ahead.`,
  checkedMiles: (from: number, to: number): string => `Only trail mi ${from}-${to} checked.`,
  officialMiles: 'Miles are official.',
  measuredMiles: 'Miles are measured on the line, not official.',
  mainLine: 'Only the main line has miles.',
  onlyMeasured: (trail: string): string => `Only ${trail} was measured, NOT the other trail.`,
  onlyRadius: (miles: number): string => `Only ${miles} mi around was checked.`,
  partlyChecked: 'Part of that area was NOT checked.',
  mayHaveSpread: 'Fires may have spread.',
  mayBeMissing: 'New fires can be missing; trust what you see.',
  closures: 'Closures not checked.',
  inDanger: 'In danger, use SOS or 911.',

  unavailable: (near: string | undefined, agencies: string): string =>
    `Could NOT check fires${near ? ` near ${near}` : ''}${agencies ? `: ${agencies} did not answer` : ''}. This is not an all-clear.`,
  tryAgain: 'Retry in 15 min.',
  stale: (ago: string, agencies: string): string => `OLD DATA from ${ago}: ${agencies} did not answer.`,
  partial: (missing: string): string => `INCOMPLETE: could NOT check ${missing}.`,
  partialInput: 'INCOMPLETE: some trail or file data is missing.',
  oldTrail: 'The trail line is an old copy.',
  noCoverage: (place = 'that place'): string =>
    `NO COVERAGE: I have no fire data for ${place}, so this is not an all-clear. Ask the local fire service.`,
  kinds: { outlines: 'fire outlines', incidents: 'new fire reports', heat: 'satellite heat', canada: 'Canada' },
  allOf: (kind: string): string => `all ${kind}`,

  since: (ago: string, changes: string): string => `Since ${ago}: ${changes}.`,
  newlyListed: (fire: string): string => `${fire} is newly listed`,
  grew: (acres: string): string => `grew ${acres}`,
  shrank: (acres: string): string => `was revised down ${acres}`,
  closer: (distance: string): string => `is ${distance} closer`,
  wasContained: (before: number, now: number): string => `went from ${before}% to ${now}% contained`,
  delisted: (fires: string): string => `${fires} no longer listed, which does not mean out`,
  unchanged: 'same outlines, no change listed',
};

export type Phrases = typeof ENGLISH;
