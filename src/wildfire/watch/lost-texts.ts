// Only what arrived has been told. What a lost text carried is worked out afresh and sent again, after growing pauses.

import { leastBy } from '../../base/lists.ts';
import { ageOf, HOUR, SECOND } from '../../base/time.ts';
import type { Session } from '../../engine/store/session.ts';
import type { Store } from '../../engine/store/store.ts';
import type { LedgerEntry } from '../report/ledger.ts';
import { lostAt } from '../report/ledger.ts';
import { makeWatchesDue } from './watched.ts';

/** With the pauses of `pauseAfter`, the last retry is some 13 hours after the first. */
const MOST_RETRIES = 20;

function pauseAfter(retries: number): number {
  if (retries >= MOST_RETRIES) return Infinity;
  return retries === 0 ? 0 : Math.min(HOUR, 15 * SECOND * 2 ** retries);
}

/** When to send an entry again. Undefined unless its text was lost, and Infinity once the retries are used up. */
export function retryAt(entry: LedgerEntry, session: Session, now: number): number | undefined {
  const lost = lostAt(entry, session);
  return lost && now - (ageOf(lost, now) ?? HOUR) + pauseAfter(entry.retries ?? 0);
}

/** Records that a text was refused or not delivered. Gives how long to wait before checking their watches again. */
export async function noteLost(store: Store, sessionId: string, textId: string): Promise<number | undefined> {
  const { told, watches } = await store.read(sessionId);
  // A session that was erased must stay so.
  if (!told && !watches) return undefined;
  return store.update(sessionId, (session) => {
    // The loss may be known before the text is in the ledger.
    session.lostTexts = { [textId]: store.now(), ...session.lostTexts };
    makeWatchesDue(session, store.now());
    const carried = Object.values(session.told ?? {}).filter(
      (each) => each.textId === textId && (each.standing ?? each.notice),
    );
    const pause = pauseAfter(leastBy(carried, ({ retries = 0 }) => retries)?.retries ?? 0);
    return session.watches?.length && pause < Infinity ? pause : undefined;
  });
}

/**
 * Marks a text that never left us to be sent again at once. It uses up no retry, as it says nothing about their phone.
 */
export function forgetText(session: Session, textId: string, now: number): void {
  const carried = Object.values(session.told ?? {}).filter((entry) => entry.textId === textId);
  // After a crash an alert may be queued though it is not yet in the ledger. A session that was erased must stay so.
  if (carried.length === 0 && !session.watches) return;
  session.lostTexts = { ...session.lostTexts, [textId]: now - HOUR };
  for (const entry of carried) entry.retries = 0;
  makeWatchesDue(session, now);
}
