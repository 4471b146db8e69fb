// Every record and payload begins with its format. One in an older format is handed to the migration as it is read,
// so the rest of the code meets only today's, and nothing is checked or loaded when the store is opened.

import type { Backend, ListedRecord, StoredRecord, Tidy } from './backend.ts';
import { FORMAT_VERSION } from './format.ts';
import { isOwnedBy } from './keys.ts';
import { formatOfPayload } from './payload.ts';
import { sessionKey } from './store.ts';

export interface Migration {
  /** Gives a session's record in today's format, and stores it that way if the store can be written. */
  session(sessionId: string): Promise<StoredRecord>;
  /** As `session`, for each old session in a list. */
  listed(records: ListedRecord[]): Promise<ListedRecord[]>;
  tidy: Tidy;
  payload(key: string, bytes: Buffer): Promise<Buffer>;
  /** Blobs that belong in a session's folder, but could not be put there. */
  unsaved: Map<string, Buffer>;
}

/** Wraps a backend so that it upgrades old data. `load` is called only when some is met, with the unwrapped backend. */
export function upgrading(
  open: (tidy: Tidy) => Backend,
  tidy: Tidy,
  load: (backend: Backend) => Promise<Migration>,
): Backend {
  let loading: Promise<Migration> | undefined;
  const migration = (): Promise<Migration> => (loading ??= load(backend));
  const backend = open(async (record) => (isOldSession(record) ? (await migration()).tidy(record) : tidy(record)));
  const { blobs, records } = backend;

  async function read(key: string): Promise<StoredRecord> {
    const record = await records.read(key);
    return isOldSession({ key, ...record }) ? (await migration()).session(key.slice(sessionKey('').length)) : record;
  }

  async function all(): Promise<ListedRecord[]> {
    const listed = await records.all();
    return listed.some(isOldSession) ? (await migration()).listed(listed) : listed;
  }

  async function get(key: string): Promise<Buffer | undefined> {
    const bytes = await blobs.get(key);
    if (!bytes) return (await loading)?.unsaved.get(key);
    return isOld(formatOfPayload(bytes)) ? (await migration()).payload(key, bytes) : bytes;
  }

  async function ownedKeys(sessionId?: string): Promise<string[]> {
    // Upgrading a session may add to its folder.
    await (sessionId === undefined ? all() : read(sessionKey(sessionId)));
    const unsaved = [...((await loading)?.unsaved.keys() ?? [])].filter((key) => isOwnedBy(sessionId, key));
    return [...new Set([...(await backend.ownedKeys(sessionId)), ...unsaved])];
  }

  return {
    ...backend,
    ownedKeys,
    blobs: {
      get,
      set: (...blob) => blobs.set(...blob),
      async delete(key) {
        (await loading)?.unsaved.delete(key);
        return blobs.delete(key);
      },
    },
    records: { read, all, swap: (...record) => records.swap(...record), delete: (key) => records.delete(key) },
  };
}

/** The file backend lists records without their keys, but of the records there only a session has a format number. */
export function isOldSession({ key = sessionKey(''), text = '' }: Partial<ListedRecord>): boolean {
  return key.startsWith(sessionKey('')) && isOld(Number(/^\{"format":(\d+),/.exec(text)?.[1]));
}

function isOld(format = FORMAT_VERSION): boolean {
  return format < FORMAT_VERSION;
}
