// What changed in a layer's header.

import type { Blobs } from '../engine/store/backend.ts';
import type { Layer } from '../engine/store/layer.ts';
import { formatOfPayload, unpack } from '../engine/store/payload.ts';
import type { LayerRef } from '../engine/store/session.ts';

export type OldHeader = Omit<Layer, 'features'> & { holdsOrders?: boolean; subject?: { isReader?: boolean } };

/** In format 1 a user's own source could have these types, which are now reserved for built-in layers. */
const TYPES_NOW_OURS = ['evacuations', 'closures', 'alerts', 'smoke', 'growth'];

export function upgradedHeader(old: OldHeader): Omit<Layer, 'features'> {
  const { holdsOrders: _, subject, ...header } = old;
  const type = TYPES_NOW_OURS.includes(old.type) && !isOurs(old) ? `own-${old.type}` : old.type;
  if (!subject) return { ...header, type };
  const { isReader, ...place } = subject;
  return { ...header, type, subject: { isHiker: isReader, ...place } };
}

/**
 * A user's source never records its search. Built-in layers do, except growth and closure files, known by their styles.
 */
function isOurs({ holdsOrders, radiusMiles, caption, style }: OldHeader): boolean {
  const hasOurLook = style.some(({ id }) => id === 'growth-now' || id === 'closed-site');
  return !!holdsOrders || radiusMiles !== undefined || caption !== undefined || hasOurLook;
}

/** A session lists each layer's type, which must agree with its payload's. */
export async function typeOfStored(blobs: Blobs, { type, payload, layerId }: LayerRef): Promise<string> {
  try {
    const bytes = TYPES_NOW_OURS.includes(type) && (await blobs.get(payload));
    return bytes && formatOfPayload(bytes) === 1 ? upgradedHeader(unpack<OldHeader>(bytes, layerId).header).type : type;
  } catch {
    // An unreadable payload cannot be mistaken for a built-in layer, and must not stop the session's upgrade.
    return type;
  }
}
