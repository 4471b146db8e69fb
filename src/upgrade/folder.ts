// Release 1.0 gave a session no folder: it logged no turns, and kept payloads where erasing the session would miss them.

import { randomUUID } from 'node:crypto';
import { toIso } from '../base/time.ts';
import type { Backend } from '../engine/store/backend.ts';
import { claimKey, OWNED_KEY, ownedKey } from '../engine/store/keys.ts';
import { pack } from '../engine/store/payload.ts';
import type { Exchange, Session } from '../engine/store/session.ts';
import type { Store } from '../engine/store/store.ts';
import type { TurnSummary } from '../engine/turn/log/logged-turn.ts';
import { upgradedPayload } from './payloads.ts';
import { layersIn } from './session.ts';

interface Addition {
  key: string;
  bytes: Buffer;
  ttl: number;
}

export function isFromFirstRelease({ name, history }: Session): boolean {
  return name === undefined || history.some(({ turnId }) => !turnId);
}

/**
 * Gives exchanges with no id the ids that 1.1 showed, which count back from the newest. No new turn can take such an
 * id, even in a 1.1 that is still running.
 */
export function withTurnIds(history: Exchange[]): Exchange[] {
  let left = history.filter(({ turnId }) => !turnId).length;
  return history.map((exchange) => (exchange.turnId ? exchange : { ...exchange, turnId: `earlier-${left--}` }));
}

/**
 * The blobs to add to a session's folder: a log entry for each old exchange, and a claim on each payload outside the
 * folder. Each expires with its exchange or payload.
 */
export async function additionsTo(store: Store, name: string, session: Session): Promise<Addition[]> {
  const turns = withTurnIds(session.history)
    .filter(({ turnId }) => turnId.startsWith('earlier-'))
    .map((exchange) => ({
      key: ownedKey(name, exchange.turnId),
      bytes: pack(summaryOf(exchange, name)),
      ttl: exchange.at + store.historyLifetime - store.now(),
    }));
  const claims = payloadsOutsideFolder(session).map(async (key) => ({
    key: claimKey(name, key),
    bytes: Buffer.from(key),
    ttl: await store.backend.timeLeft(key),
  }));
  return [...turns, ...(await Promise.all(claims))].filter(({ ttl }) => ttl > 0);
}

/**
 * Copies payloads into the session's folder. The originals are left to expire, as a turn that 1.1 logged may need them.
 */
export async function movePayloads(backend: Backend, name: string, old: Session): Promise<Session> {
  const { blobs } = backend;
  const session = structuredClone(old);
  for (const stray of payloadsOutsideFolder(session)) {
    const [bytes, ttl] = await Promise.all([blobs.get(stray), backend.timeLeft(stray)]);
    if (!bytes || ttl === 0) continue;
    // Each copy gets a new key, so that a slow process cannot overwrite a copy whose lifetime has since been extended.
    const key = ownedKey(name, `payload-${randomUUID()}`);
    await blobs.set(key, await upgradedPayload(blobs, stray, bytes), ttl);
    for (const ref of refsIn(session)) if (ref.payload === stray) ref.payload = key;
  }
  return session;
}

function refsIn(session: Session): { payload: string }[] {
  return [...layersIn(session), ...session.datasets];
}

function payloadsOutsideFolder(session: Session): string[] {
  return [...new Set(refsIn(session).map(({ payload }) => payload))].filter((key) => !OWNED_KEY.test(key));
}

function summaryOf({ turnId, text, reply, at }: Exchange, session: string): TurnSummary {
  return {
    turnId,
    session,
    at: toIso(at),
    text,
    parts: [reply],
    maps: null,
    responder: null,
    status: null,
    ms: null,
    usage: null,
    device: null,
    position: null,
    emergency: null,
    warnings: null,
    sources: null,
  };
}
