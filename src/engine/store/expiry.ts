// What expires inside a session. Every read leaves it out, and a sweep takes it off the disk, as a session with a
// STOP can outlive its history with nobody writing to it.

import { ignoreNamed } from '../../base/errors.ts';
import type { Retention } from './session.ts';
import { parseSession, type Session } from './session.ts';

const EXCHANGES_KEPT = 20;
const MAPS_KEPT = 20;

export function withoutExpired(session: Session, now: number, historyLifetime: number, retention: Retention): Session {
  const oldest = now - historyLifetime;
  const history = session.history.filter(({ at }) => at > oldest).slice(-EXCHANGES_KEPT);
  const { pending, unsent } = session.memory;
  const kept = {
    ...session,
    queue: session.queue.filter(({ expiresAt }) => expiresAt > oldest),
    datasets: session.datasets.filter(({ expiresAt }) => expiresAt > oldest),
    gaps: session.gaps.filter(({ at }) => at > oldest),
    maps: session.maps.filter(({ createdAt }) => createdAt > oldest).slice(-MAPS_KEPT),
    history,
    memory: {
      ...session.memory,
      pending: history.some(({ text }) => text) ? pending : undefined,
      unsent: unsent && unsent.at > oldest ? unsent : undefined,
    },
  };
  return retention.withoutExpired(kept, now, historyLifetime);
}

/** For a sweep, which is also given damaged sessions and other records. */
export function tidiedSession(
  text: string,
  now: number,
  historyLifetime: number,
  retention: Retention,
): string | undefined {
  try {
    const session = parseSession(text, retention);
    const tidied = JSON.stringify(withoutExpired(session, now, historyLifetime, retention));
    return tidied === JSON.stringify(session) ? undefined : tidied;
  } catch (error) {
    return ignoreNamed(error);
  }
}
