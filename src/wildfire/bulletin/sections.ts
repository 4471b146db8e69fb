// The parts of a trail that get a map of their own.

import { round } from '../../base/text.ts';
import { centerOf, expand, overlaps } from '../../geo/box.ts';
import { Outline } from '../../geo/proximity.ts';
import { reachFromRoute } from '../../geo/reach.ts';
import { TRAILS } from '../../places/trails/list.ts';
import type { Trail } from '../../places/trails/trail.ts';
import type { Measured } from '../assess/measure.ts';
import type { Report } from '../report/report.ts';

/** A line that passes this near to a section's end counts as reaching it. */
const LANDMARK_REACH_MILES = 2;
/** A trail with no official sections is cut into equal parts of at most this length. */
const LONGEST_MILES = 100;

/** The trail's official sections, where its line passes their ends, or else equal parts of it. */
export function sectionsOf(trail: Trail): Trail[] {
  const { route } = trail;
  const official = TRAILS.flatMap(({ sections = [] }) => sections).flatMap(({ name, start, end }) => {
    const ends = [start, end].map(
      ({ point, milesPastLine }) => route.locateWithin(point, milesPastLine ?? LANDMARK_REACH_MILES)?.mile,
    );
    const [from, to] = ends.filter((mile) => mile !== undefined).sort((a, b) => a - b);
    return to === undefined ? [] : { name, from, to };
  });
  const covered = official.reduce((miles, { from, to }) => miles + to - from, 0);
  // A line that only shares some sections would have its other miles left off every map.
  if (covered <= route.miles - LONGEST_MILES / 10) return equalParts(trail);
  return official.map(({ name, from, to }) => trail.cut(name, from, to, trail.toTrailMile(from)));
}

function equalParts(trail: Trail): Trail[] {
  const count = Math.ceil(trail.route.miles / LONGEST_MILES);
  return Array.from({ length: count }, (_, at) => {
    const ends = [at, at + 1].map((end) => (trail.route.miles * end) / count);
    const miles = ends.map((mile) => round(trail.toTrailMile(mile), 0));
    return trail.cutByMiles(trail.uncutName, miles, ends, trail.toTrailMile(ends[0]));
  });
}

/** Whether any finding of the report lies within its radius of the part. */
export function hasSomethingNear({ route }: Trail, { findings, subject: { radiusMiles } }: Report): boolean {
  const reach = expand(route.box, radiusMiles);
  const isNear = ({ features, index }: Measured): boolean =>
    overlaps(reach, features.box(index)) &&
    !!reachFromRoute(route, new Outline(features, index, centerOf(route.box)[0]), radiusMiles);
  return findings.some(({ shapes }) => shapes.some(isNear));
}
