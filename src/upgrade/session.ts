// What changed inside a session, whether it is a record or a logged turn's copy of one.

import type { Blobs } from '../engine/store/backend.ts';
import type { LayerRef, Session } from '../engine/store/session.ts';
import { typeOfStored } from './layer.ts';
import { upgradedWatch } from './watch.ts';

export async function upgradedSession(blobs: Blobs, old: Session): Promise<Session> {
  const session = structuredClone(old);
  const { unsent } = session.memory;
  // Release 1.1 kept each waiting line as a list of its wordings, the fullest first.
  if (unsent) unsent.lines = unsent.lines.map((line) => (Array.isArray(line) ? { text: line[0] } : line));
  session.watches &&= session.watches.map(upgradedWatch);
  for (const ref of layersIn(session)) ref.type = await typeOfStored(blobs, ref);
  return session;
}

export function layersIn({ queue, maps }: Session): LayerRef[] {
  return [...queue, ...maps.flatMap(({ layers, edited = [] }) => [...layers, ...edited])];
}
