// What expires inside a session. Every read leaves it out, and a sweep takes it off the disk, as a session with a
// STOP or a watch can outlive its history with nobody writing to it.
import { ignoreNamed } from '../../base/errors.ts';
import { ageOf, DAY, isWithin } from '../../base/time.ts';
import { type Memory, parseSession, type Session, TOLD_HOLDS, type Told } from './session.ts';

const EXCHANGES_KEPT = 20;
const MAPS_KEPT = 20;
const ENDED_WATCH_KEPT = DAY;

export function withoutExpired(session: Session, now: number, historyLifetime: number): Session {
  const oldest = now - historyLifetime;
  const watches = session.watches
    ?.filter(({ endedAt = Infinity }) => endedAt + ENDED_WATCH_KEPT > now)
    // One that a fast clock ended is on again.
    .map((watch) =>
      watch.endedAt && ageOf(watch.endedAt, now) === undefined ? { ...watch, endedAt: undefined } : watch,
    );
  const kept = {
    ...session,
    watches,
    ...stillTold({ ...session, watches }, now, historyLifetime),
    queue: session.queue.filter(({ expiresAt }) => expiresAt > oldest),
    datasets: session.datasets.filter(({ expiresAt }) => expiresAt > oldest),
    gaps: session.gaps.filter(({ at }) => at > oldest),
    maps: session.maps.filter(({ createdAt }) => createdAt > oldest).slice(-MAPS_KEPT),
    history: session.history.filter(({ at }) => at > oldest).slice(-EXCHANGES_KEPT),
  };
  return { ...kept, memory: stillRemembered(kept, oldest) };
}

/** What is remembered of their words and whereabouts without a time of its own. `learnedAt` dates it. */
export function placesRemembered({ memory: { fix, near, lastRequest, pending } }: Session): string {
  return JSON.stringify([fix, near, lastRequest, pending]);
}

function stillRemembered({ memory, history, maps, queue, learnedAt }: Session, oldest: number): Memory {
  const position = memory.position && memory.position.at > oldest ? memory.position : undefined;
  // An alert is no sign that they still talk to us.
  const isInUse =
    history.some(({ text }) => text) || (learnedAt === undefined ? maps.length + queue.length > 0 : learnedAt > oldest);
  if (isInUse) return { ...memory, position, fix: memory.position && !position ? undefined : memory.fix };
  if (memory.optedOut && !position) return { optedOut: true };
  const unsent = memory.unsent && memory.unsent.at > oldest ? memory.unsent : undefined;
  return { ...memory, position, unsent, fix: undefined, near: undefined, lastRequest: undefined, pending: undefined };
}

/** Of the ledger, what is recent and what a watch relies on. */
function stillTold(
  { told, lostTexts, watches = [] }: Session,
  now: number,
  lifetime: number,
): Pick<Session, 'told' | 'lostTexts'> {
  const isRecent = (at?: number): boolean => at !== undefined && isWithin(Math.min(TOLD_HOLDS, lifetime), at, now);
  const isWatched = ({ at = now, standing, notice }: Told): boolean =>
    watches.some(({ watchId, subject }) =>
      notice ? notice.watchId === watchId && isWithin(Infinity, at, now) : standing && standing.subject === subject,
    );
  const kept = Object.entries(told ?? {}).filter(([, entry]) => isRecent(entry.at) || isWatched(entry));
  const lost = Object.entries(lostTexts ?? {}).filter(
    ([id, at]) => isRecent(at) || kept.some(([, { textId }]) => textId === id),
  );
  return { told: told && Object.fromEntries(kept), lostTexts: lostTexts && Object.fromEntries(lost) };
}

/** For a sweep, which is also given damaged sessions and other records. */
export function tidiedSession(text: string, now: number, historyLifetime: number): string | undefined {
  try {
    const session = parseSession(text);
    const tidied = JSON.stringify(withoutExpired(session, now, historyLifetime));
    return tidied === JSON.stringify(session) ? undefined : tidied;
  } catch (error) {
    return ignoreNamed(error);
  }
}
