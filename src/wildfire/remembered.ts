// What the wildfire assistant keeps in a session, and for how long.
import { ageOf, DAY, HOUR, isWithin } from '../base/time.ts';
import type { Memory, Retention, Session } from '../engine/store/session.ts';
import { SHAPES } from '../engine/store/session-shape.ts';
import type { Units } from './languages/words.ts';
import type { Ledger, LedgerEntry } from './report/ledger.ts';
import type { Watch } from './watch/stored.ts';

export interface FireQuestion {
  location?: string;
  trailName?: string;
  radiusMiles?: number;
}

declare module '../engine/store/session.ts' {
  interface Memory {
    units?: Units;
    /** The last request for fires, so that "update?" can repeat it. */
    lastRequest?: FireQuestion;
  }

  interface Session {
    /** When the places in `memory` last changed. */
    learnedAt?: number;
    told?: Ledger;
    /** When each undelivered text was found to be lost, by its id. */
    lostTexts?: Record<string, number>;
    watches?: Watch[];
    watchCounter?: number;
  }
}

/** An unchanged fact is not repeated unasked for this long. A watch remembers what it told for as long as it runs. */
export const NOT_REPEATED_FOR = 3 * HOUR;

const ENDED_WATCH_KEPT = DAY;

const { text, number, point, box, maybe, listOf, having } = SHAPES;

export const HIKER_RETENTION: Retention = {
  isWhole: having({
    memory: having({ position: maybe(having({ point, at: number })), near: maybe(point), fix: maybe(point) }),
    watches: maybe(listOf(having({ watchId: text, name: text, expiresAt: number, radiusMiles: number, box }))),
  }),
  withoutExpired(session, now, historyLifetime) {
    const watches = session.watches
      ?.filter(({ endedAt = Infinity }) => endedAt + ENDED_WATCH_KEPT > now)
      // An end time in the future came from a fast clock, so that watch is on again.
      .map((watch) =>
        watch.endedAt && ageOf(watch.endedAt, now) === undefined ? { ...watch, endedAt: undefined } : watch,
      );
    return {
      ...session,
      watches,
      ...stillTold({ ...session, watches }, now, historyLifetime),
      memory: stillRemembered(session, now - historyLifetime),
    };
  },
  beforeWrite(session, earlier, now) {
    if (undatedPlaces(session.memory) !== undatedPlaces(earlier)) session.learnedAt = now;
    if (session.memory.optedOut) session.watches = undefined;
  },
  usedUntil: ({ watches = [] }) => Math.max(0, ...watches.map(({ expiresAt }) => expiresAt)),
};

/** The remembered places that carry no time of their own. `learnedAt` dates them. */
function undatedPlaces({ fix, near, lastRequest }: Memory): string {
  return JSON.stringify([fix, near, lastRequest]);
}

function stillRemembered({ memory, history, maps, queue, learnedAt }: Session, oldest: number): Memory {
  const position = memory.position && memory.position.at > oldest ? memory.position : undefined;
  // Only their own texts count as use. An alert is in the history too, with no text.
  const isInUse =
    history.some(({ text }) => text) || (learnedAt === undefined ? maps.length + queue.length > 0 : learnedAt > oldest);
  if (isInUse) return { ...memory, position, fix: memory.position && !position ? undefined : memory.fix };
  if (memory.optedOut && !position) return { optedOut: true };
  return { ...memory, position, fix: undefined, near: undefined, lastRequest: undefined };
}

/** Prunes the ledger to the recent entries, and those that a watch relies on. */
function stillTold(
  { told, lostTexts, watches = [] }: Session,
  now: number,
  lifetime: number,
): Pick<Session, 'told' | 'lostTexts'> {
  const isRecent = (at?: number): boolean =>
    at !== undefined && isWithin(Math.min(NOT_REPEATED_FOR, lifetime), at, now);
  const isWatched = ({ at = now, standing, notice }: LedgerEntry): boolean =>
    watches.some(({ watchId, subject }) =>
      notice ? notice.watchId === watchId && isWithin(Infinity, at, now) : standing && standing.subject === subject,
    );
  const kept = Object.entries(told ?? {}).filter(([, entry]) => isRecent(entry.at) || isWatched(entry));
  const lost = Object.entries(lostTexts ?? {}).filter(
    ([id, at]) => isRecent(at) || kept.some(([, { textId }]) => textId === id),
  );
  return { told: told && Object.fromEntries(kept), lostTexts: lostTexts && Object.fromEntries(lost) };
}
