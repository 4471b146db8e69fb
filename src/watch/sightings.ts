// The fires of a report, as a watch knows them. An outline that is not a fire's own is left out here.

import type { Finding } from '../assess/hazard.ts';
import { nearestFirst } from '../assess/hazard.ts';
import { boxOfShape, propertiesOf } from '../assess/measure.ts';
import type { Placement } from '../assess/placement.ts';
import { place } from '../assess/placement.ts';
import { isRecalled } from '../feeds/recall.ts';
import { radiusOfAcres } from '../geo/area.ts';
import { type Box, shareWithin, unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { UNNAMED_FIRE } from '../hazards/fire/fire.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import type { AssessedFire } from '../hazards/fire/items.ts';
import type { Fact } from '../languages/fact.ts';
import { tell } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import type { Known } from '../store/watch.ts';
import { HOUR } from '../time.ts';
import { least, nearnessOf } from './known.ts';

export interface Sighting {
  /** Its key among what is known. */
  key: string;
  what: 'fire' | 'burn' | 'order' | 'warning' | 'closure';
  name: string;
  now: Known;
  fact: Fact;
  fire?: AssessedFire;
}

/** A fire only grows, so its next outline covers at least this much of the box of its last. */
const LEAST_KEPT = 0.5;
/** Of an outline this narrow, nothing can be told about where the fire will be mapped next. */
const SPECK_MILES = 0.25;
/** An outline somewhere else is a neighbour's, unless it stays there for this long. */
export const DOUBT_LASTS = 12 * HOUR;
const BOXES_KEPT = 3;

/** Whether a key among what is known is a fire's, and not an order's. */
export function isOfFire(key: string): boolean {
  return /^(fire|burn) /.test(key);
}

/** `doubted` are the keys of fires whose outline has moved, shrunk or gone, and is not yet believed. */
export function fireSightings(
  report: Report,
  known: Record<string, Known>,
  { now, isOfHiker }: { now: number; isOfHiker: boolean },
): { sightings: Sighting[]; doubted: string[] } {
  const sightings: Sighting[] = [];
  const doubted: string[] = [];
  for (const { finding, ids, box, nearness } of firesOf(report)) {
    const fire = finding.facts;
    const what = fire.category === 'prescribed' ? 'burn' : 'fire';
    const key = keyOf(what, ids, box, known);
    const { boxes = [], ids: earlier = [], oddSince = now } = known[key] ?? {};
    const followed = boxes.find((last) => spanOf(last) < SPECK_MILES || shareWithin(last, box) >= LEAST_KEPT);
    const isOdd = boxes.length > 0 && !followed;
    if (isOdd && nearness.circleMiles === null && spanOf(box) < SPECK_MILES) continue;
    // Whoever's outline it is, a hiker inside it cannot wait.
    if (isOdd && now - oddSince < DOUBT_LASTS && !(nearness.inside && isOfHiker)) {
      doubted.push(key);
      continue;
    }
    const kept = [box, ...boxes.filter((last) => last !== followed)].slice(0, BOXES_KEPT);
    sightings.push({
      key,
      what,
      name: fire.name,
      now: { ...nearness, ids: [...new Set([...earlier, ...ids])], boxes: kept },
      fact: tell(finding, report).fact,
      fire,
    });
  }
  return { sightings, doubted };
}

/** By the outlines that are listed now. */
function firesOf(report: Report): { finding: Finding<AssessedFire>; ids: string[]; box: Box; nearness: Known }[] {
  return nearestFirst(FIRE, report).flatMap((finding) => {
    const { irwinId, id, name } = finding.facts;
    const given = [irwinId, id].filter((each) => each !== null);
    const shapes = finding.shapes.filter((shape) => !isRecalled(propertiesOf(shape)));
    if (shapes.length === 0) return [];
    return {
      finding,
      ids: given.length > 0 || name === UNNAMED_FIRE ? given : [name],
      box: unionOf(shapes.map(boxOfShape)) as Box,
      nearness: knownOf(
        { ...finding.facts, hasOutline: shapes[0].features.shape(shapes[0].index) === 'Polygon' },
        place(shapes, report.subject),
        !!report.subject.spot,
      ),
    };
  });
}

/** By its id or, as ids and names do change, by lying where a known fire does. A burn that gets away is a new fire. */
function keyOf(what: Sighting['what'], ids: string[], box: Box, known: Record<string, Known>): string {
  const keys = Object.keys(known).filter((key) => key.startsWith(what));
  const isSamePlace = (last: Box): boolean => Math.min(shareWithin(last, box), shareWithin(box, last)) >= LEAST_KEPT;
  const isUnnamedThere = (key: string): boolean =>
    ids.length === 0 && known[key].ids?.length === 0 && !!known[key].boxes?.some((last) => shareWithin(last, box) > 0);
  return (
    keys.find((key) => known[key].ids?.some((id) => ids.includes(id))) ??
    keys.find((key) => known[key].boxes?.some(isSamePlace) || isUnnamedThere(key)) ??
    `${what} ${ids[0] ?? box.map((edge) => edge.toFixed(3))}`
  );
}

function spanOf([west, south, east, north]: Box): number {
  return milesBetween([west, south], [east, north]);
}

function knownOf({ hasOutline, acres }: AssessedFire, at: Placement, hasSpot: boolean): Known {
  const { distanceMiles, sideTrackMiles, surrounded, otherTrails = [] } = at;
  const { reaches = [], ...now } = nearnessOf(at, at.isAcrossWay, hasSpot);
  const isCircle = !hasOutline && distanceMiles !== null;
  return {
    ...now,
    miles: hasSpot ? distanceMiles : least(distanceMiles, sideTrackMiles),
    circleMiles: isCircle ? Math.max(0, distanceMiles - radiusOfAcres(acres ?? 0)) : null,
    inside: now.inside || surrounded,
    reaches: [...reaches, ...otherTrails.filter(({ crossings }) => crossings.length > 0).map(({ name }) => name)],
  };
}
