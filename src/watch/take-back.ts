// Undoes an alert that was queued, and taken as told, but could not be sent.
import type { Store } from '../store/store.ts';
import type { Told, Watch } from '../store/watch.ts';
import { type Alert, type Change, saveWatch } from './alert.ts';
import { areOfOneThing } from './watched.ts';

/** What it takes to undo an alert, once that is confirmed. */
export interface Receipt extends Pick<Alert, 'watchId' | 'keys'> {
  kinds: Change['kind'][];
  /** The watch, if the alert ended it. */
  ended?: Watch;
}

export function receiptOf({ watchId, keys, changes, next, isLast }: Alert): Receipt {
  const ended = isLast ? { ...next, revision: next.revision + 1 } : undefined;
  return { watchId, keys, kinds: changes.map(({ kind }) => kind), ended };
}

/** What it told is forgotten, as is the wait for routine news, so the next check tells it as it then is. */
export async function takeBack(store: Store, sessionId: string, receipt: Receipt): Promise<void> {
  const { watchId, keys, kinds, ended } = receipt;
  await store.update(sessionId, (session) => {
    const { watches = [], memory } = session;
    if (ended && !memory.optedOut && !watches.some((each) => areOfOneThing(each, ended)))
      session.watches = [...watches, ended];
    const watch = session.watches?.find((each) => each.watchId === watchId);
    if (!watch) return;
    const known = Object.fromEntries(Object.entries(watch.told.known).filter(([key]) => !keys.includes(key)));
    saveWatch(session, { ...watch, told: { known, gaps: gapsWithout(kinds, watch.told.gaps) }, digest: undefined });
  });
}

function gapsWithout(lost: Change['kind'][], gaps: Told['gaps']): Told['gaps'] {
  if (lost.includes('blind')) return Object.fromEntries(Object.entries(gaps).filter(([, how]) => how !== 'blind'));
  // No source has this name, so it is taken to be back, and that is told.
  return lost.includes('restored') ? { ...gaps, earlier: 'blind' } : gaps;
}
