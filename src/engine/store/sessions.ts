// Sessions as wholes: listing them, and erasing one.

import { randomUUID } from 'node:crypto';
import { NamedError } from '../../base/errors.ts';
import { HOUR } from '../../base/time.ts';
import { updateRecord } from './backend.ts';
import { digestOf, nameIn } from './keys.ts';
import { type MapFiles, mapKey } from './map-files.ts';
import { type Session, salvageSession, startAfresh } from './session.ts';
import { type Store, sessionKey } from './store.ts';

export interface NamedSession {
  name: string;
  session: Session;
}

/** Sessions that cannot be read are passed to `onDamaged`. */
export async function listSessions(
  store: Store,
  onDamaged?: (name: string | undefined, error: NamedError) => void,
): Promise<NamedSession[]> {
  return (await store.backend.records.all()).flatMap(({ key, text }) => {
    if (key && !key.startsWith(sessionKey(''))) return [];
    const name = key?.slice(sessionKey('').length);
    try {
      const session = store.parse(text);
      return { session, name: session.name ?? name ?? '' };
    } catch (error) {
      if (!(error instanceof NamedError)) throw error;
      if (key || !isOtherRecord(text)) onDamaged?.(name ?? salvageSession(text).name, error);
      return [];
    }
  });
}

/** On files, other records share the sessions' folder. Each is JSON, or a bare digest. */
function isOtherRecord(text: string): boolean {
  try {
    return !('mapCounter' in Object(JSON.parse(text)));
  } catch {
    return /^[0-9a-f]{64}$/.test(text);
  }
}

/** How long an erasure is remembered: longer than any turn that could be under way. */
const ERASURE_NOTED_FOR = HOUR;

const erasureKey = (sessionId: string): string => `erased:${digestOf(sessionId)}`;

/** Call this before erasing a session. A turn that is under way then sees the new mark, and erases what it wrote. */
export async function noteErasure({ backend, now }: Store, sessionId: string): Promise<void> {
  const text = JSON.stringify(randomUUID());
  await updateRecord(backend.records, erasureKey(sessionId), () => ({
    text,
    keepUntil: Math.round(now() + ERASURE_NOTED_FOR),
    result: undefined,
  }));
}

export async function lastErasure({ backend }: Store, sessionId: string): Promise<string | undefined> {
  return (await backend.records.read(erasureKey(sessionId))).text;
}

/** False if there was nothing to erase. An opt-out is kept: someone who sent STOP must never be texted again. */
export async function eraseSession(
  { store, mapFiles }: { store: Store; mapFiles: MapFiles },
  sessionId: string,
): Promise<boolean> {
  const { blobs, records } = store.backend;
  const { text } = await records.read(sessionKey(sessionId));
  const session = (await store.read(sessionId).catch(ignoreDamage)) ?? salvageSession(text ?? '');
  const owned = await store.backend.ownedKeys(sessionId);
  const claims = await Promise.all(
    owned.filter((key) => nameIn(key).startsWith('claim-')).map((key) => blobs.get(key)),
  );
  const elsewhere = [
    ...claims.flatMap((claim) => claim?.toString() ?? []),
    // A map written to the user's own path has a name in the bucket that no claim records.
    ...session.maps.map(({ path, uploadedAs }) => mapKey(uploadedAs ?? path)),
  ];
  // The claims and the record are deleted last, so that an erasure that fails can be run again.
  for (const key of new Set([...elsewhere, ...owned]))
    await (key.startsWith(mapKey('')) ? mapFiles.remove(key) : blobs.delete(key));
  const { optedOut } = session.memory;
  if (optedOut) await store.repair(sessionId, (latest) => startAfresh(latest, { memory: { optedOut } }));
  else await records.delete(sessionKey(sessionId));
  return text !== undefined || owned.length > 0;
}

function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof NamedError && error.code === 'store-damaged')) throw error;
}
