// What the sources of evacuations and closures have in common.

import type { ToolResult } from '../../../base/result.ts';
import { hasAnswered } from '../../../base/status.ts';
import { filterFeatures } from '../../../geo/builder.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import type { Place } from '../../../places/find-place.ts';
import type { LayerDefinition } from '../../feeds/layer-source.ts';
import { skippedField } from '../../feeds/search.ts';
import { scopeOfLists } from './coverage.ts';
import type { OrderKind } from './lists.ts';
import { feedOf, ordersIn } from './lists.ts';

export function ordersSource<Order extends Properties>(
  kind: OrderKind<Order>,
  count: (features: Features, place: Place) => ToolResult,
): Pick<LayerDefinition<Features>, 'feeds' | 'read' | 'drawn' | 'describe'> {
  return {
    feeds: [feedOf(kind)],
    read([{ data, ...outcome }]) {
      const orders = ordersIn(kind, data);
      const isLifted = (index: number): boolean => !!kind.isLifted?.(orders.properties[index] as Order);
      const features = filterFeatures(orders, (index) => !isLifted(index));
      // A saved file may not say whose lists it holds, but its records do.
      const senders = kind.lists.filter((list) => features.properties.some(({ agency }) => agency === list.agency));
      const credit = senders.map((list) => list.credit).join(', ') || undefined;
      const sources = outcome.sources.map((source) => ({ ...source, credit: source.credit ?? credit }));
      return { ...outcome, sources, features, lifted: filterFeatures(orders, isLifted) };
    },
    drawn: 'underFires',
    // Counts are left out when there are none, as a zero would read as an all-clear.
    describe({ features, sources }, place, now) {
      const subject = { sideTracks: 0, unmeasured: [], radiusMiles: 0, area: place, trailKey: place.onTrail?.key };
      return {
        ...(features.count > 0 && count(features, place)),
        ...(sources.some(hasAnswered) ? { note: 'Orders can be missing from these lists.' } : skippedField(sources)),
        facts: scopeOfLists(kind, sources, { subject, now, isEmpty: features.count === 0 }).map((ref) => ({
          ref,
          about: 'what was checked',
        })),
      };
    },
  };
}
