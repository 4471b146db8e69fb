import { createHash } from 'node:crypto';

export function digestOf(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex').slice(0, 32);
}

/** A session's own blobs share a folder, so that they can be listed and erased. */
export const OWNED_KEY = /^own-[0-9a-f]{32}\/[\w-]+$/;

export function folderOf(sessionId: string): string {
  return `own-${digestOf(sessionId)}`;
}

export function ownedKey(sessionId: string, name: string): string {
  return `${folderOf(sessionId)}/${name}`;
}

/** Whether the key is in this session's folder or, with no `sessionId`, in any session's. */
export function isOwnedBy(sessionId: string | undefined, key: string): boolean {
  return sessionId === undefined ? OWNED_KEY.test(key) : key.startsWith(folderOf(sessionId));
}

/** The key of a claim: a note that `key` belongs to the session, though it lies outside the session's folder. */
export function claimKey(sessionId: string, key: string): string {
  return ownedKey(sessionId, `claim-${digestOf(key)}`);
}

export function nameIn(key: string): string {
  return key.slice(key.indexOf('/') + 1);
}

export function cacheKey(key: string): string {
  return `cache:${key}`;
}
