// An alert, and what its delivery changes in the session.

import { noteSent } from '../report/ledger.ts';
import type { Ledger, Session } from '../store/session.ts';
import type { Store } from '../store/store.ts';
import type { Watch } from '../store/watch.ts';

export interface Change {
  kind: 'new-fire' | 'closer' | 'crosses' | 'inside' | 'evacuation' | 'closure' | 'blind' | 'restored' | 'expired';
  name: string;
}

/** Plain data, so that it can cross between threads. */
export interface Alert {
  /** The same whenever the same news is found for the same watch, so that it can be sent just once. */
  id: string;
  watchId: string;
  session: string;
  /** Set for a real phone. */
  ourNumber?: string;
  parts: string[];
  map?: { path: string; url: string };
  changes: Change[];
  /** Of what it tells of, among what the watch knows. */
  keys: string[];
  /** For the ledger. */
  told: Ledger;
  /** The watch, once this has been told. */
  next: Watch;
  isLast: boolean;
}

export interface AlertJson extends Pick<Alert, 'watchId' | 'session' | 'parts' | 'changes'> {
  maps: string[];
}

export function describeAlert({ watchId, session, parts, map, changes }: Alert): AlertJson {
  return { watchId, session, parts, maps: map ? [map.path] : [], changes };
}

/** Unless it has been ended, renewed or checked by someone else since it was read. */
export function saveWatch(session: Session, watch: Watch): boolean {
  const at =
    session.watches?.findIndex(({ watchId, revision }) => watchId === watch.watchId && revision === watch.revision) ??
    -1;
  if (at >= 0) session.watches?.splice(at, 1, { ...watch, revision: watch.revision + 1 });
  return at >= 0;
}

/** Call it once the alert is delivered, or safely queued. */
export async function confirm(store: Store, { session: sessionId, next, parts, told, isLast }: Alert): Promise<void> {
  await store.update(sessionId, (session) => {
    if (!saveWatch(session, next)) return;
    if (isLast) session.watches = session.watches?.filter(({ watchId }) => watchId !== next.watchId);
    noteSent(session, told, store.now());
    // The next text may well be about it.
    session.history.push({ text: '', reply: parts.join(' '), at: store.now() });
  });
}
