// Evacuation zones and closures, as seen from a viewpoint.

import { type Hiker, milesAhead } from '../../assess/hiker.ts';
import type { Nearby } from '../../assess/nearby.ts';
import { joinStretches, type Stretch, stretchesAlongside } from '../../geo/alongside.ts';
import { centerOf, type LonLat } from '../../geo/box.ts';
import { Outline, stretchesInside } from '../../geo/proximity.ts';
import type { ClosedShape } from '../../hazards/closure/lists.ts';
import { LEVELS, type Zone } from '../../hazards/evacuation/lists.ts';
import { round } from '../../text.ts';
import type { Trail } from '../../trails/trail.ts';
import type { Survey } from './survey.ts';

/** Where an order lies. The figures mean what a fire's do. */
export interface Placed {
  inside: boolean;
  distanceMiles: number | null;
  bearing: number | null;
  from: string | null;
  trailMile: number | null;
  trailDistanceMiles: number | null;
  crossings: Stretch[];
  milesAhead: number | null;
  crossesSideTrack: boolean;
  /** Each trail that it covers, the main one included, in measured miles. */
  covers: { trail: Trail; stretches: Stretch[] }[];
  nearestPoint: LonLat;
}

export type MeasuredZone = Zone & Placed;
export type MeasuredClosure = ClosedShape & Placed;

/** Neighbouring shapes leave slivers between them. */
const SLIVER_MILES = 0.05;
const ADJOINING_MILES = 0.3;

/** The gravest first, and of those the nearest. */
export function measureZones(found: Survey, hiker?: Hiker): MeasuredZone[] {
  return found.zones
    .map((nearby) => ({ ...(fieldsOf(nearby) as Zone), ...place([nearby], found, hiker) }))
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

/** One for each order, the nearest first. */
export function measureClosures(found: Survey, hiker?: Hiker): MeasuredClosure[] {
  const orders = new Map<unknown, Nearby[]>();
  for (const nearby of found.closures) {
    const { order: named, endsAt, url } = fieldsOf(nearby);
    const order = named ?? `${endsAt} ${url}`;
    orders.set(order, [...(orders.get(order) ?? []), nearby]);
  }
  return [...orders.values()].map((shapes) => {
    const all = shapes.map(fieldsOf) as ClosedShape[];
    const filled = (field: keyof ClosedShape): string[] => all.flatMap((each) => each[field] ?? []);
    return {
      ...all[0],
      // Most of an order's lines lack its link, and an order that was extended may keep its old date on some.
      url: filled('url')[0] ?? null,
      startsAt: filled('startsAt').sort()[0] ?? null,
      endsAt: filled('endsAt').sort().at(-1) ?? null,
      ...place(shapes, found, hiker),
    };
  });
}

function fieldsOf({ features, index }: Nearby): Record<string, unknown> {
  return features.properties[index];
}

/** The shapes are one order's, the nearest first. */
function place(shapes: Nearby[], { spot, trail, otherTrails = [] }: Survey, hiker?: Hiker): Placed {
  const [{ reach, fromPlace }] = shapes;
  const covers = [...(trail ? [trail] : []), ...otherTrails]
    .map((each) => ({ trail: each, stretches: stretchesUnder(each, shapes) }))
    .filter(({ stretches }) => stretches.length > 0);
  const stretches = covers.find((each) => each.trail === trail)?.stretches ?? [];
  const [approach] = shapes.flatMap(({ fromTrail }) => fromTrail ?? []).sort((a, b) => a.miles - b.miles);
  const mile = stretches[0]?.[0] ?? approach?.mile;
  const ahead =
    trail && hiker && approach ? milesAhead(trail, hiker, stretches.length > 0 ? stretches : [[mile, mile]]) : null;
  const isOnTrail = !spot && stretches.length > 0;
  return {
    inside: shapes.some(({ inside }) => inside),
    distanceMiles: isOnTrail ? 0 : spot || trail || fromPlace ? round(reach.miles, 3) : null,
    bearing: reach.bearing === null || isOnTrail ? null : Math.round(reach.bearing) % 360,
    from: fromPlace ?? null,
    trailMile: trail && approach ? round(trail.toTrailMile(mile), 3) : null,
    trailDistanceMiles: approach ? round(stretches.length > 0 ? 0 : approach.miles, 3) : null,
    crossings: trail ? inTrailMiles(trail, stretches) : [],
    milesAhead: ahead === null ? null : round(ahead, 3),
    crossesSideTrack: shapes.some(({ crossesSideTrack }) => crossesSideTrack),
    covers,
    nearestPoint: reach.to,
  };
}

/** One entry for each trail, with stretches that adjoin made one. */
export function joinCovers(covers: Placed['covers']): Placed['covers'] {
  return [...new Set(covers.map(({ trail }) => trail))].map((trail) => ({
    trail,
    stretches: joinStretches(
      covers.flatMap((each) => (each.trail === trail ? each.stretches : [])),
      ADJOINING_MILES,
    ),
  }));
}

export function inTrailMiles(trail: Trail, stretches: Stretch[]): Stretch[] {
  return stretches.map((ends) => ends.map((measured) => round(trail.toTrailMile(measured), 3)) as Stretch);
}

/** An area closes the trail inside it, and a line the trail that it runs along. A site closes none. */
function stretchesUnder({ route }: Trail, shapes: Nearby[]): Stretch[] {
  const outlines = (shape: string): Outline[] =>
    shapes
      .filter(({ features, index }) => features.shape(index) === shape)
      .map(({ features, index }) => new Outline(features, index, centerOf(route.box)[0]));
  const inAreas = outlines('Polygon').flatMap((area) => stretchesInside(route, area));
  return joinStretches([...inAreas, ...stretchesAlongside(route, outlines('LineString'))], SLIVER_MILES);
}

export function isOnTheWay({ inside, covers, crossings, crossesSideTrack, milesAhead }: Placed): boolean {
  const coversOthers = crossesSideTrack || covers.length > Number(crossings.length > 0);
  return inside || coversOthers || (crossings.length > 0 && (milesAhead ?? 0) >= 0);
}
