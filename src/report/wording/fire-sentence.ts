import { isNewFire } from '../../formats/fire-record.ts';
import { listOf, round } from '../../text.ts';
import type { FireFacts } from '../fire-facts.ts';
import type { Report } from '../report.ts';
import { nearestTowns } from '../towns.ts';
import type { Phrases } from './english.ts';
import { acreage, distance, distanceAndDirection, fireName, inSentence, mileRanges } from './figures.ts';

const MOST_RANGES = 12;

interface Space {
  room: number;
  /** Without size and containment, to leave room for something else. */
  isBrief?: boolean;
}

/** One sentence for each fire, so that no part of a text holds its name without its distance. It shrinks to fit. */
export function fireSentence(fire: FireFacts, report: Report, words: Phrases, { room, isBrief }: Space): string {
  const ranges = mileRanges(fire.crossings);
  const extras = isBrief ? [] : [sizeOf(fire, words), containmentOf(fire, words)];
  const sentence = (rangeCount: number, extraCount: number): string => {
    const where = whereItIs(fire, report, words, describeRanges(ranges, rangeCount, report, fire, words));
    const side = fire.crossesSideTrack ? [words.crossesSideTrack] : besideSideTrack(fire, words);
    return `${[...where, ...side, ageOf(fire, report, words), ...extras.slice(0, extraCount)].join(', ')}.`;
  };
  const mostRanges = Math.min(ranges.length, MOST_RANGES);
  const forms = [
    ...[2, 1, 0].map((extraCount) => [mostRanges, extraCount]),
    ...Array.from({ length: Math.max(0, mostRanges - 1) }, (_, fewer) => [mostRanges - 1 - fewer, 0]),
  ];
  const [rangeCount, extraCount] = forms.find(([a, b]) => sentence(a, b).length <= room) ?? forms[forms.length - 1];
  return sentence(rangeCount, extraCount);
}

export function besideSideTrack({ sideTrackMiles }: Pick<FireFacts, 'sideTrackMiles'>, words: Phrases): string[] {
  return sideTrackMiles === null ? [] : [words.near(distance(sideTrackMiles, words), words.sideTrack)];
}

/** What distances are from: "you", or a place's name. */
export function fromWhom({ found: { spot } }: Report, words: Phrases): string | undefined {
  return spot && (spot.isReader ? words.you : inSentence(spot.name));
}

function whereItIs(fire: FireFacts, report: Report, words: Phrases, ranges: string): string[] {
  const { spot } = report.found;
  const plainName = fireName(fire, words);
  const name = isNewFire(fire, report.now) ? words.isNew(plainName) : plainName;
  const crossing = ranges && words.crosses(ranges) + aheadOf(fire, report, words);
  const at = (where: string): string[] =>
    fire.hasOutline ? [words.edge(name, where)] : [words.point(name, where), words.noOutline];
  if (fire.distanceMiles === null) return at(fromTown(fire, report, words));

  const reach = distanceAndDirection(fire.distanceMiles, fire.bearing, words);
  if (fire.from) {
    const from = inSentence(fire.from);
    if (fire.inside) return [words.inside(plainName, from)];
    const { waypoint } = fire;
    return [
      ...(fire.distanceMiles === 0 ? [words.reachesInto(name, from)] : at(words.away(reach, from))),
      ...(waypoint ? [words.near(distance(waypoint.miles, words), inSentence(waypoint.name))] : []),
    ];
  }
  const mile = String(round(fire.trailMile ?? 0, 1));
  if (!spot) return crossing ? [`${name} ${crossing}`] : at(words.away(reach, words.trailMile(mile)));

  const offTrail = fire.trailDistanceMiles;
  const isNearerTheTrail = offTrail !== null && offTrail < fire.distanceMiles - 1;
  const onTrail =
    crossing || (isNearerTheTrail && words.nearTrail(distance(offTrail, words), mile) + aheadOf(fire, report, words));
  const place = spot.isReader ? undefined : inSentence(spot.name);
  let opening = at(words.away(reach, place ?? words.you));
  if (fire.surrounded) opening = [words.surrounded(plainName, reach, place)];
  if (fire.inside) opening = [words.inside(plainName, place)];
  if (!onTrail) return opening;
  return [...opening, fire.inside && crossing ? `${words.which} ${onTrail}` : onTrail];
}

/** When some must go, those that the hiker will meet first stay. */
function describeRanges(ranges: string[], count: number, report: Report, fire: FireFacts, words: Phrases): string {
  if (count >= ranges.length) return listOf(ranges, words.and);
  const { hiker, found } = report;
  const here = hiker && found.trail ? found.trail.toTrailMile(hiker.mile) : fire.crossings[0][0];
  const remoteness = (range: string): number => {
    const offsets = range.split('-').map((mile) => (Number(mile) - here) * (hiker?.direction ?? 1));
    const isBehind = !!hiker?.direction && Math.max(...offsets) < 0;
    return Math.min(...offsets.map(Math.abs)) + (isBehind ? 1e6 : 0);
  };
  const kept = ranges.toSorted((a, b) => remoteness(a) - remoteness(b)).slice(0, count);
  return listOf(
    [...ranges.filter((range) => kept.includes(range)), words.moreCrossings(ranges.length - count)],
    words.and,
  );
}

function aheadOf({ milesAhead }: FireFacts, { hiker }: Report, words: Phrases): string {
  if (!milesAhead || !hiker?.heading) return '';
  return ` (${milesAhead < 0 ? words.behind(hiker.heading) : words.ahead(distance(milesAhead, words))})`;
}

/** An area has no one point to measure from, so a town stands in. */
function fromTown(fire: FireFacts, { found, fires }: Report, words: Phrases): string {
  const { features, index } = found.fires[fires.indexOf(fire)];
  const [{ name, miles, bearing }] = nearestTowns(features, 1, [index]);
  return words.away(
    distanceAndDirection(miles, bearing === null ? null : (bearing + 180) % 360, words),
    inSentence(name),
  );
}

export function ageOf({ mappedAt, hasOutline }: FireFacts, { now }: Report, words: Phrases): string {
  if (!mappedAt) return words.ageUnknown;
  return (hasOutline ? words.mapped : words.updated)(words.ago(now - Date.parse(mappedAt)));
}

function sizeOf({ acres, mappedAcres }: FireFacts, words: Phrases): string {
  if (acres !== null) return acreage(acres, words);
  return mappedAcres ? `${words.sizeUnknown} (${words.outlineCovers(acreage(mappedAcres, words))})` : words.sizeUnknown;
}

function containmentOf({ containedPercent }: FireFacts, words: Phrases): string {
  return containedPercent === null ? words.containmentUnknown : words.contained(Math.floor(containedPercent));
}
