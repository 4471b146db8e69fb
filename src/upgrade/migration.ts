// From format 1, which releases 1.0 and 1.1 wrote, to format 2.
//
// A session is upgraded when it is first read, as only then is one from 1.0 known by name. What it gains is written
// first, and one compare-and-swap of its record ends the work, so a kill or a lost race means only doing it again.
// Payloads are never rewritten: they are converted as they are read, until they expire.
//
// Builds after 1.1 wrote some of today's shapes as format 1, so every step leaves those as they are.

import { join } from 'node:path';
import pLimit from 'p-limit';
import { toNamedError } from '../base/errors.ts';
import type { ListedRecord, StoredRecord, Tidy } from '../engine/store/backend.ts';
import { FileRecords } from '../engine/store/file-records.ts';
import { FORMAT_VERSION } from '../engine/store/format.ts';
import { digestOf, isOwnedBy } from '../engine/store/keys.ts';
import { parseSession, type Session } from '../engine/store/session.ts';
import { type Store, sessionKey } from '../engine/store/store.ts';
import { isOldSession, type Migration } from '../engine/store/upgrading.ts';
import { moveCache, renameEarlierCopies } from './cache.ts';
import { additionsTo, isFromFirstRelease, movePayloads, withTurnIds } from './folder.ts';
import { upgradedPayload } from './payloads.ts';
import { upgradedSession } from './session.ts';

const AT_ONCE = 16;

export class FromFormat1 implements Migration {
  readonly unsaved = new Map<string, Buffer>();
  readonly #store: Store;
  readonly #tidy: Tidy;
  readonly #home?: string;
  readonly #data?: string;
  #cacheMoved?: Promise<void>;
  #guesses?: Promise<Map<string, string[]>>;

  /** `store` reads what is stored as it is. `home` is set when that is files, and `data` is the replay folder in use. */
  constructor(store: Store, { tidy, home, data }: { tidy: Tidy; home?: string; data?: string }) {
    this.#store = store;
    this.#tidy = tidy;
    this.#home = home;
    this.#data = data;
  }

  async session(name: string): Promise<StoredRecord> {
    const { records } = this.#store.backend;
    const key = sessionKey(name);
    for (;;) {
      const record = await records.read(key);
      const session = isOldSession(record) && (await this.#parse(record.text ?? ''));
      if (!session) return record;
      try {
        await records.swap(key, record.version, await this.#finish(name, session), record.keepUntil ?? null);
      } catch (error) {
        if (toNamedError(error).code === 'internal') throw error;
        // A full or read-only store can still be read. The record keeps its old format, so the upgrade is tried again.
        return { ...record, text: await this.#inMemory(name, session) };
      }
    }
  }

  listed(records: ListedRecord[]): Promise<ListedRecord[]> {
    return pLimit(AT_ONCE).map(records, (record) => (isOldSession(record) ? this.#listed(record) : record));
  }

  async #listed(record: ListedRecord): Promise<ListedRecord> {
    const session = await this.#parse(record.text);
    if (!session) return record;
    const name = nameOf(record, session) ?? (await this.#guessName(record.text));
    if (name === undefined) return { text: await this.#inMemory(standInName(session), session) };
    return { ...record, text: (await this.session(name)).text ?? record.text };
  }

  /** Rewrites only a session with expired entries, as a text may be waiting on the sweep. */
  async tidy(record: ListedRecord): Promise<string | undefined> {
    const session = await this.#parse(record.text);
    const tidied = session && (await this.#tidy({ text: JSON.stringify(session) }));
    if (!session || !tidied) return undefined;
    const name = nameOf(record, session);
    return name === undefined ? tidied : this.#finish(name, JSON.parse(tidied));
  }

  payload(key: string, bytes: Buffer): Promise<Buffer> {
    return upgradedPayload(this.#store.backend.blobs, key, bytes);
  }

  /** Undefined for a damaged session, which is left as it is for its reader to report or salvage. */
  async #parse(text: string): Promise<Session | undefined> {
    try {
      const session = await upgradedSession(this.#store.backend.blobs, JSON.parse(text));
      return parseSession(JSON.stringify(session), this.#store.retention);
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof TypeError) return undefined;
      if (toNamedError(error).code !== 'store-damaged') throw error;
    }
  }

  /** Writes all that the new record relies on, and gives its text. */
  async #finish(name: string, session: Session): Promise<string> {
    const store = this.#store;
    if (this.#home && isFromFirstRelease(session)) this.#cacheMoved ??= moveCache(this.#home);
    await this.#cacheMoved;
    await renameEarlierCopies(store, name, this.#data);
    for (const { key, bytes, ttl } of await additionsTo(store, name, session))
      await store.backend.blobs.set(key, bytes, ttl);
    const moved = await movePayloads(store.backend, name, { ...session, history: withTurnIds(session.history) });
    this.#forget(name);
    this.#forget(standInName(session));
    return JSON.stringify({ ...moved, format: FORMAT_VERSION, name });
  }

  async #inMemory(name: string, session: Session): Promise<string> {
    const additions = await additionsTo(this.#store, name, session);
    this.#forget(name);
    for (const { key, bytes } of additions) this.unsaved.set(key, bytes);
    return JSON.stringify({ ...session, name });
  }

  #forget(name: string): void {
    for (const key of this.unsaved.keys()) if (isOwnedBy(name, key)) this.unsaved.delete(key);
  }

  /**
   * On files, 1.0 kept only a digest of a session's name. But anyone who has texted `serve` has a mailbox that names
   * them.
   */
  async #guessName(text: string): Promise<string | undefined> {
    this.#guesses ??= this.#likelyNamesByText();
    return (await this.#guesses).get(text)?.pop();
  }

  async #likelyNamesByText(): Promise<Map<string, string[]>> {
    const { backend, now } = this.#store;
    const mailboxes = this.#home ? await new FileRecords(join(this.#home, 'mailboxes'), now).all() : [];
    const names = new Map<string, string[]>();
    for (const name of ['default', ...mailboxes.flatMap(({ text }) => /"sender":"([^"]+)"/.exec(text)?.[1] ?? [])]) {
      const { text = '' } = await backend.records.read(sessionKey(name));
      if (isOldSession({ text })) names.set(text, [...(names.get(text) ?? []), name]);
    }
    return names;
  }
}

function nameOf({ key }: ListedRecord, { name }: Session): string | undefined {
  return key?.slice(sessionKey('').length) ?? name;
}

/** What a session is listed as until its own name is next used. */
function standInName({ counter, history }: Session): string {
  return `unnamed-${digestOf(JSON.stringify([counter, history.at(-1)])).slice(0, 8)}`;
}
