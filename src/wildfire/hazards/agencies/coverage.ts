// Which of the agencies' lists cover a subject. No list can show that a trail is open, or that no order stands.

import type { SourceReport } from '../../../base/status.ts';
import { hasAnswered, hasFailed, wasAsked } from '../../../base/status.ts';
import type { Fact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import type { LonLat } from '../../../geo/box.ts';
import type { ListsChecked } from '../../assess/gaps.ts';
import { agenciesOf, gapFacts, listCanMiss } from '../../assess/gaps.ts';
import type { Subject } from '../../assess/subject.ts';
import type { OrderKind, OrderList } from './lists.ts';
import { listOfSource } from './lists.ts';
import { coversPoint, territoryNames } from './territory.ts';

const AREA_STEPS = 4;
const TRAIL_STEPS = 100;

/** A file, saved or a user's own, is taken to cover the whole subject. */
function coverageOfLists(kind: OrderKind<unknown>, sources: SourceReport[], subject: Subject): ListsChecked {
  const ground = pointsOn(subject);
  const speaksFor = (list: OrderList<unknown>, point: LonLat): boolean => coversPoint(list, point, subject.trailKey);
  const asked = sources.filter(wasAsked);
  const here = asked
    .flatMap((source) => listOfSource(kind, source) ?? [])
    .filter((list) => ground.some((point) => speaksFor(list, point)));
  const isAllListed = ground.every((point) => here.some((list) => speaksFor(list, point)));
  return {
    checked: asked.filter((source) => hasAnswered(source) && [undefined, ...here].includes(listOfSource(kind, source))),
    failed: asked.filter(hasFailed),
    onlyIn: here.length > 0 && !isAllListed ? here.flatMap(territoryNames) : undefined,
  };
}

/** Whether finding no order means that the lists hold none there. */
export function areListsChecked(kind: OrderKind<unknown>, sources: SourceReport[], subject: Subject): boolean {
  const { checked, failed } = coverageOfLists(kind, sources, subject);
  return checked.length > 0 && failed.length === 0;
}

/** Facts on what was not checked, and then that the lists which were checked can miss orders. */
export function scopeOfLists(
  kind: OrderKind<unknown>,
  sources: SourceReport[],
  { subject, now, isEmpty }: { subject: Subject; now: number; isEmpty: boolean },
): Fact[] {
  const { topic } = kind;
  const coverage = coverageOfLists(kind, sources, subject);
  const { checked, failed } = coverage;
  const none = (words: Words): string => words.noneOnList(words.topics[topic], agenciesOf(checked, words));
  return [
    ...gapFacts(topic, coverage, now),
    ...(checked.length > 0 ? [listCanMiss(topic, isEmpty && failed.length === 0 ? none : undefined)] : []),
  ];
}

/** Sample points over the subject, at which coverage is tested. */
function pointsOn({ spot, hiker, trail, area }: Subject): LonLat[] {
  const shares = (steps: number): number[] => Array.from({ length: steps + 1 }, (_, step) => step / steps);
  if (spot && !hiker) return [spot.point];
  if (trail) {
    const [from, to] = hiker?.stretch ?? [0, trail.route.miles];
    return shares(TRAIL_STEPS).map((share) => trail.route.pointAt(from + (to - from) * share));
  }
  if (!area) return [];
  const [west, south, east, north] = area.box;
  return shares(AREA_STEPS).flatMap((across) =>
    shares(AREA_STEPS).map((up): LonLat => [west + (east - west) * across, south + (north - south) * up]),
  );
}
