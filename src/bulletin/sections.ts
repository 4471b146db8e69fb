// The parts of a trail that get a map of their own.
import { expand, overlaps } from '../geo/box.ts';
import { reachFromOther } from '../report/measure/other-trails.ts';
import type { Report } from '../report/report.ts';
import { round } from '../text.ts';
import { TRAILS } from '../trails/list.ts';
import type { Trail } from '../trails/trail.ts';

const LANDMARK_REACH_MILES = 2;
/** For a trail with no sections of its own. */
const LONGEST_MILES = 100;

/** Its official sections, where its line passes their ends, or else equal parts of it. */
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
  const parts = covered > route.miles - LONGEST_MILES / 10 ? official : equalParts(trail);
  return parts.map(({ name, from, to }) => trail.cut(name, from, to, trail.toTrailMile(from)));
}

function equalParts(trail: Trail): { name: string; from: number; to: number }[] {
  const count = Math.ceil(trail.route.miles / LONGEST_MILES);
  return Array.from({ length: count }, (_, at) => {
    const [from, to] = [at, at + 1].map((end) => (trail.route.miles * end) / count);
    return {
      name: `${trail.name} mi ${[from, to].map((mile) => round(trail.toTrailMile(mile), 0)).join('-')}`,
      from,
      to,
    };
  });
}

/** Whether any fire, heat or order of the report lies within its radius of the part. */
export function hasSomethingNear({ route }: Trail, { found }: Report): boolean {
  const reach = expand(route.box, found.radiusMiles);
  return [...found.fires, ...found.zones, ...found.closures, ...found.heat].some(
    (nearby) =>
      overlaps(reach, nearby.features.box(nearby.index)) && reachFromOther({ route }, nearby, found.radiusMiles),
  );
}
