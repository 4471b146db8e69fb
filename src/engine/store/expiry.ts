// Expires the entries inside a session. Every read drops them, and a sweep removes them from the disk too, because an
// opted-out session is kept for ever and may never be written again.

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

/**
 * A session's text without its expired entries. Undefined if none has expired, or if the text is damaged or is no
 * session, as a sweep passes every record here.
 */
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
