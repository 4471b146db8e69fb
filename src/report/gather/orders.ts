// The evacuations and closures that a report checks beside the fires. Neither decides its status.

import type { RetrievalContext } from '../../feeds/source.ts';
import { CLOSURES, EVACUATIONS } from '../../hazards/agencies/orders.ts';
import type { Place } from '../../places/find-place.ts';
import { isFile, isOfOrders, isOrders, type Layer } from '../../store/layer.ts';
import { type Held, layerOfGap, searchEach } from './searches.ts';

/** From these layers where they are recent and reach far enough, or else fetched. A user's file is added. */
export async function ordersAround(
  place: Place,
  radiusMiles: number | undefined,
  stored: Held,
  context: RetrievalContext,
): Promise<Layer[]> {
  const searches = await searchEach([EVACUATIONS, CLOSURES], { place, radiusMiles }, stored, context);
  return [...searches, ...stored.layers.filter((layer) => isOrders(layer) && isFile(layer))];
}

/** Those in hand, with a layer for each search that failed. */
export function heldOrders({ layers, gaps }: Held): Layer[] {
  return [...layers.filter(isOrders), ...gaps.filter(isOfOrders).map(layerOfGap)];
}
