import { distinct, type Warning } from '../base/errors.ts';
import { type Status, sourceWarnings, worstStatus } from '../base/status.ts';
import { type Layer, type PlaceRef, statusOf } from '../engine/store/layer.ts';
import type { Gap, Memory } from '../engine/store/session.ts';

/** What goes on a map, and what should have but could not. A cartographer may declare more. */
export interface Contents {
  /** Bottom layer first. */
  layers: Layer[];
  gaps: Omit<Gap, 'request' | 'at'>[];
  /** A place to frame and mark, though no layer is about it. */
  asked?: PlaceRef;
  /** The memory of the session that the map is drawn for. */
  memory?: Memory;
  /** Whether the map answers someone's question. If so, a reader may take what it does not show to be absent. */
  isAnswer?: boolean;
  /** The colour behind the layers, if there is no base. */
  background?: string;
  /** Layers that were taken off the map on purpose. */
  removed?: { type: string }[];
  /** Layers that ran out of time in the queue. */
  expired: { layerId: string; type?: string; title: string }[];
  /** Layers that the session holds and were not chosen, of a type whose absence the map must state. */
  leftOut?: { layerId: string; title: string }[];
}

export function statusOfContents({ layers, gaps }: Contents): Status {
  return worstStatus([
    ...layers.filter(({ isUnasked }) => !isUnasked).map(statusOf),
    ...gaps.map(({ status }) => status),
  ]);
}

/** What makes the picture incomplete. Each is printed on it. */
export function faultsOf({ layers, gaps, expired, leftOut = [] }: Contents): Warning[] {
  return distinct([
    ...gaps.map(({ status, message }) => ({ code: `source-${status}`, message })),
    ...layers.flatMap(sourceWarnings),
    ...expired.map(({ layerId, title }) => ({
      code: 'layer-expired',
      message: `${layerId} (${title}) expired and is NOT shown.`,
    })),
    ...leftOut.map(({ layerId, title }) => ({
      code: 'layer-left-out',
      message: `${layerId} (${title}) was left out and is NOT shown.`,
    })),
  ]);
}
