// What changed in a layer's header.

import type { Blobs } from '../engine/store/backend.ts';
import type { Layer } from '../engine/store/layer.ts';
import { formatOfPayload, unpack } from '../engine/store/payload.ts';
import type { LayerRef } from '../engine/store/session.ts';

export type OldHeader = Omit<Layer, 'features'> & { holdsOrders?: boolean; subject?: { isReader?: boolean } };

/** A user's own source could take these types, which now mean that a layer is ours. */
const TYPES_NOW_OURS = ['evacuations', 'closures', 'alerts', 'smoke', 'growth'];

export function upgradedHeader(old: OldHeader): Omit<Layer, 'features'> {
  const { holdsOrders: _, subject, ...header } = old;
  const type = TYPES_NOW_OURS.includes(old.type) && !isOurs(old) ? `own-${old.type}` : old.type;
  if (!subject) return { ...header, type };
  const { isReader, ...place } = subject;
  return { ...header, type, subject: { isHiker: isReader, ...place } };
}

/** A user's source never says what it searched. Of ours, only a fire's growth and a file of closures do not. */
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
    // A payload that cannot be read passes for nothing, and must not take the session with it.
    return type;
  }
}
