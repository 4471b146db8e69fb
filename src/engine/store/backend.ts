/** What we use of Keyv: immutable payloads and the feed cache. */
export interface Blobs {
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, bytes: Buffer, ttl: number): Promise<unknown>;
  delete(key: string): Promise<unknown>;
}

/** A record that was never written is version 0, with no text. */
export interface StoredRecord {
  version: number;
  text?: string;
  /** Unset for a record that is kept for ever. */
  keepUntil?: number;
}

/** `key` is unset on the file backend, which keeps only a digest of it. */
export interface ListedRecord {
  key?: string;
  text: string;
}

/** Small documents that change. Keyv has no atomic update, so records bypass it. */
export interface Records {
  read(key: string): Promise<StoredRecord>;
  /** Writes the next version, unless someone else got there first. A null `keepUntil` is for ever. */
  swap(key: string, version: number, text: string, keepUntil: number | null): Promise<boolean>;
  /** Every record that has not expired. */
  all(): Promise<ListedRecord[]>;
  delete(key: string): Promise<void>;
}

/** Gives a record without what has expired in it, or undefined if nothing has. A sweep passes every record to it. */
export type Tidy = (record: ListedRecord) => Promise<string | undefined>;

/** Where a store lives. */
export interface Backend {
  blobs: Blobs;
  records: Records;
  /** Makes a blob live at least this much longer, without rewriting it. False if there is none. */
  extend(key: string, ttl: number): Promise<boolean>;
  /** The keys of a session's own blobs, or of every session's. Some may have expired. */
  ownedKeys(sessionId?: string): Promise<string[]>;
  /** How much longer a blob will live, or 0. */
  timeLeft(key: string): Promise<number>;
  /** Called with the size of what was just cached. `mostBytes` is the configured size unless given. */
  trimCache(writtenBytes: number, mostBytes?: number): Promise<void>;
  /** Removes what has expired, when that is due. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

/** Compare-and-swap: `change` runs again on the newer text whenever another writer wins. With no `text`, nothing is written. */
export async function updateRecord<T>(
  records: Records,
  key: string,
  change: (text: string | undefined) => { text?: string; keepUntil: number | null; result: T },
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const current = await records.read(key);
    const { text, keepUntil, result } = change(current.text);
    if (text === undefined || (await records.swap(key, current.version, text, keepUntil))) return result;
    await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(50, 2 ** attempt)));
  }
}
