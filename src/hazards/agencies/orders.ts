// The two sources: evacuation zones and closures. The miles that they cover are measured in report/.

import type { Fetched, SearchResult } from '../../feeds/feed.ts';
import { layerSource } from '../../feeds/layer-source.ts';
import { skippedField } from '../../feeds/search.ts';
import type { Features, Properties } from '../../geo/features.ts';
import { ringsContain } from '../../geo/rings.ts';
import type { Place } from '../../places/find-place.ts';
import type { ToolResult } from '../../result.ts';
import { hasAnswered } from '../../status.ts';
import { CLOSURE_LISTS, type ClosedShape } from '../closure/lists.ts';
import { EVACUATION_LISTS, LEVELS, type Zone } from '../evacuation/lists.ts';
import { CLOSURE_LOOK, EVACUATION_LOOK } from '../evacuation/look.ts';
import { checkedFact, coverageOf, gapFacts, pointsOver } from './coverage.ts';
import { feedOf, type OrderKind, ordersIn } from './lists.ts';

export const EVACUATIONS = layerSource({
  name: 'retrieve_evacuation_layer',
  description:
    'Queue evacuation zones around a place in California, Oregon or BC. fire_report gives their trail miles.',
  kinds: ['evacuations', 'evacuation'],
  help: 'evacuation zones in California, Oregon and BC',
  noun: 'evacuations',
  title: 'Evacuations',
  feeds: [feedOf(EVACUATION_LISTS)],
  read: reading(EVACUATION_LISTS),
  look: EVACUATION_LOOK,
  drawn: 'underFires',
  describe: describing(EVACUATION_LISTS, (features, { point }) => {
    const zones = features.properties as Zone[];
    const over = zones.filter((_, index) => point && ringsContain(features.parts(index), point));
    return {
      zones: Object.fromEntries(LEVELS.map((level) => [level, zones.filter((zone) => zone.level === level).length])),
      insideZone: LEVELS.find((level) => over.some((zone) => zone.level === level)),
    };
  }),
});

export const CLOSURES = layerSource({
  name: 'retrieve_closure_layer',
  description:
    'Queue Forest Service fire closures (Oregon, Washington) and CDT closures around a place. Never shows that a trail is open.',
  kinds: ['closures', 'closure'],
  help: 'closures in Oregon, Washington and on the CDT',
  noun: 'closures',
  title: 'Closures',
  feeds: [feedOf(CLOSURE_LISTS)],
  read: reading(CLOSURE_LISTS),
  look: CLOSURE_LOOK,
  drawn: 'underFires',
  describe: describing(CLOSURE_LISTS, ({ properties }) => ({
    orderCount: new Set((properties as ClosedShape[]).map(({ order }) => order)).size,
  })),
});

function reading<Order extends Properties>(kind: OrderKind<Order>): (fetched: Fetched[]) => SearchResult {
  return ([{ data, ...outcome }]) => ({ ...outcome, features: ordersIn(kind, data) });
}

/** Counts are left out when there are none, as a zero would read as an all-clear. */
function describing(
  kind: OrderKind<unknown>,
  count: (features: Features, place: Place) => ToolResult,
): (found: SearchResult, place: Place, now: number) => ToolResult {
  return ({ features, sources }, place, now) => {
    const coverage = coverageOf(kind, sources, pointsOver(place.box), place.onTrail?.key);
    const facts = [...gapFacts(coverage, now), checkedFact(coverage, 'answer')].filter((fact) => !!fact);
    return {
      ...(features.count > 0 && count(features, place)),
      ...(sources.some(hasAnswered) ? { note: 'Orders can be missing from these lists.' } : skippedField(sources)),
      facts: facts.map((ref) => ({ ref, about: 'what was checked' })),
    };
  };
}
