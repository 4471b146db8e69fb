// Canada's outlines and its list of fires share no key, so they are joined by where they lie.

import { round } from '../../../base/text.ts';
import { DAY } from '../../../base/time.ts';
import { type Box, boxAt, expand, type LonLat, overlaps } from '../../../geo/box.ts';
import { FeaturesBuilder } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { milesBetween } from '../../../geo/measure.ts';
import { Outline } from '../../../geo/proximity.ts';
import { type Fire, STAGES_OF_CONTROL } from './fire.ts';

/** A listed fire that lies in an outline, or at its edge. */
interface FireMatch {
  fire: Fire;
  point: LonLat;
  miles: number;
}

/** A listed fire this near an outline may belong to it. This is a little more than one satellite pixel. */
const EDGE_MILES = 0.3;
/** An outline this small fits any reported size: it is a few pixels, which the smallest fire can trigger. */
const SMALL_OUTLINE_ACRES = 250;
/**
 * A larger outline than this many times the reported size is not explained by it. Outlines overstate and reports lag,
 * but seldom by more.
 */
const MOST_TIMES_LARGER = 10;
/** The side of the tiny triangle that stands for a point within a polygon. */
const SPECK_DEGREES = 0.00002;

/** One feature for each fire that reaches the box: its outline where that is surely its own, or else its point. */
export function joinCanadianFires(outlines: Features, incidents: Features, box: Box): Features {
  const matches = matchesByOutline(outlines, incidents);
  const builder = new FeaturesBuilder();
  const outlined = new Set<unknown>();
  for (const index of outlines.indices()) {
    const outline = outlines.properties[index] as Fire;
    const own = firesOwning(outline, matches.get(index) ?? []);
    if (own.length === 0) {
      builder.copy(outlines, index);
      continue;
    }
    for (const { fire } of own) outlined.add(fire);
    // A point just outside stays part of the shape, so that joining never moves a fire away from anyone.
    const specks = own.filter(({ miles }) => miles > 0).map(({ point }) => speckAt(point));
    builder.add('Polygon', [...outlines.parts(index), ...specks], mergedFire(outline, own));
  }
  for (const index of incidents.indices())
    if (!outlined.has(incidents.properties[index]) && overlaps(box, incidents.box(index)))
      builder.copy(incidents, index);
  return builder.build();
}

/** Matches each listed fire to its nearest outline only. */
function matchesByOutline(outlines: Features, incidents: Features): Map<number, FireMatch[]> {
  const shapes = outlines.indices('Polygon').map((index) => ({ index, box: outlines.box(index) }));
  const matches = new Map<number, FireMatch[]>();
  for (const at of incidents.indices()) {
    const point = incidents.firstVertex(at);
    const reach = expand(boxAt(point), EDGE_MILES);
    const [nearest] = shapes
      .filter(({ box }) => overlaps(box, reach))
      .map(({ index }) => ({ index, miles: milesTo(new Outline(outlines, index, point[0]), point) }))
      .sort((a, b) => a.miles - b.miles);
    if (!nearest || nearest.miles > EDGE_MILES) continue;
    const match = { fire: incidents.properties[at] as Fire, point, miles: nearest.miles };
    matches.set(nearest.index, [...(matches.get(nearest.index) ?? []), match]);
  }
  return matches;
}

function milesTo(outline: Outline, point: LonLat): number {
  return outline.contains(point) ? 0 : milesBetween(point, outline.nearestTo(point));
}

/** A small fire under control must not lend its name, size and stage to a large one that has reached it. */
function firesOwning(outline: Fire, all: FireMatch[]): FireMatch[] {
  const matches = all.filter((match) => !mayMislead(match, outline));
  const inside = matches.filter(({ miles }) => miles === 0);
  // If the fires inside explain the outline's size, a fire beside it is a separate one.
  const owners = [inside, matches].find((each) => each.length > 0 && accountsFor(outline, each));
  // A fire that is out of control may have outgrown its last report, so it owns the outline anyway.
  return owners ?? inside.filter(({ fire }) => fire.stageOfControl === 'out-of-control');
}

/**
 * Whether a reassuring report must not label the outline: its point lies outside, or the outline has since outgrown it.
 */
function mayMislead({ fire, miles }: FireMatch, outline: Fire): boolean {
  const isReassuring = fire.category === 'prescribed' || (fire.stageOfControl ?? 'out-of-control') !== 'out-of-control';
  const isCurrent = Date.parse(outline.mappedAt ?? '') - Date.parse(fire.reportedAt ?? '') <= DAY;
  const isOutgrown = (outline.acres ?? Infinity) > 2 * (fire.acres ?? 0);
  return isReassuring && (miles > 0 || (isOutgrown && !isCurrent));
}

function accountsFor({ acres }: Fire, matches: FireMatch[]): boolean {
  return acres !== null && acres <= Math.max(SMALL_OUTLINE_ACRES, (reportedAcres(matches) ?? 0) * MOST_TIMES_LARGER);
}

function reportedAcres(matches: FireMatch[]): number | null {
  const sizes = matches.flatMap(({ fire }) => fire.acres ?? []);
  return sizes.length > 0
    ? round(
        sizes.reduce((sum, acres) => sum + acres),
        2,
      )
    : null;
}

/** Fires that have burned together are reported as one, by the least reassuring of their reports. */
function mergedFire(outline: Fire, matches: FireMatch[]): Fire {
  const fires = matches.map(({ fire }) => fire).sort((a, b) => (b.acres ?? 0) - (a.acres ?? 0));
  const [largest] = fires;
  const names = fires.map(({ name }) => name);
  const stages = fires.map(({ stageOfControl }) => stageOfControl);
  const isCurrent = accountsFor(outline, matches);
  const [outOfControl] = STAGES_OF_CONTROL;
  const isKnown = stages.includes(outOfControl) || !stages.includes(undefined);
  return {
    ...outline,
    ...largest,
    name: names.slice(0, 2).join('/') + (names.length > 2 ? ` +${names.length - 2}` : ''),
    category: fires.every(({ category }) => category === 'prescribed') ? 'prescribed' : 'wildfire',
    acres: (isCurrent ? reportedAcres(matches) : outline.acres) ?? outline.acres ?? largest.acres,
    containedPercent: isCurrent && fires.length === 1 ? largest.containedPercent : null,
    stageOfControl: isKnown ? STAGES_OF_CONTROL.find((stage) => stages.includes(stage)) : undefined,
    mappedAt: outline.mappedAt,
  };
}

function speckAt([lon, lat]: LonLat): number[] {
  return [lon, lat, lon + SPECK_DEGREES, lat, lon, lat + SPECK_DEGREES];
}
