// The texts that a sender is still owed answers to. A text leaves only when its answer has gone.

import { join } from 'node:path';
import type { App } from '../../app/app.ts';
import type { Clock } from '../../base/time.ts';
import { type Records, updateRecord } from '../../engine/store/backend.ts';
import { FileRecords } from '../../engine/store/file-records.ts';
import { checkFormat, FORMAT_VERSION } from '../../engine/store/format.ts';
import type { ReaderResult } from '../../engine/turn/assistant.ts';

/** Fixed replies have a lane of their own, so that the emergency text never waits behind a slow turn. */
export const LANES = ['turns', 'fixed'] as const;
export type Lane = (typeof LANES)[number];

export interface Unanswered {
  sid: string;
  /** The number of ours that it came to. */
  to: string;
  text: string;
  receivedAt: number;
  /** The small model's reading of the text, made on arrival. */
  reader?: ReaderResult;
  /** Once composed: the parts that have not gone yet. When only the map is left, its part is empty. */
  reply?: { parts: string[]; mediaUrl?: string; at: number };
}

export interface Mailbox extends Record<Lane, Unanswered[]> {
  format: number;
  sender: string;
  /** The latest MessageSids. */
  seen: string[];
  /** When the texts of the last hour were taken. */
  takenAt: number[];
  /** When the sender was last told of the rate limit. */
  warnedAt?: number;
}

const SIDS_KEPT = 500;

/** Records the id as seen. False if it already was. */
export function markSeen(mailbox: Mailbox, sid: string): boolean {
  if (mailbox.seen.includes(sid)) return false;
  mailbox.seen = [...mailbox.seen, sid].slice(-SIDS_KEPT);
  return true;
}

export class Mailboxes {
  readonly records: Records;
  readonly #now: Clock;
  readonly #lifetime: number;

  constructor(records: Records, now: Clock, lifetime: number) {
    this.records = records;
    this.#now = now;
    this.#lifetime = lifetime;
  }

  async read(sender: string): Promise<Mailbox> {
    return parseMailbox((await this.records.read(`mailbox:${sender}`)).text, sender);
  }

  async senders(): Promise<string[]> {
    const records = (await this.records.all()).filter(({ key = 'mailbox:' }) => key.startsWith('mailbox:'));
    return records.flatMap(({ text }) => parseMailbox(text).sender || []);
  }

  /** False if there was none. */
  async erase(sender: string): Promise<boolean> {
    const { text } = await this.records.read(`mailbox:${sender}`);
    await this.records.delete(`mailbox:${sender}`);
    return text !== undefined;
  }

  /** `change` edits it in place, and may run more than once. */
  update<T>(sender: string, change: (mailbox: Mailbox) => T): Promise<T> {
    return updateRecord(this.records, `mailbox:${sender}`, (text) => {
      const mailbox = parseMailbox(text, sender);
      const before = JSON.stringify(mailbox);
      const result = change(mailbox);
      const after = JSON.stringify(mailbox);
      // Nothing is written if nothing changed, so that a late reply cannot recreate an erased mailbox.
      return {
        text: after === before ? undefined : after,
        keepUntil: Math.round(this.#now() + this.#lifetime),
        result,
      };
    });
  }
}

/** In a file store, mailboxes have a folder of their own, which `serve` reads whole when it starts. */
export function mailboxesOf({ config: { home, redisUrl }, store }: App): Mailboxes {
  const records = redisUrl ? store.backend.records : new FileRecords(join(home, 'mailboxes'), store.now);
  return new Mailboxes(records, store.now, store.historyLifetime);
}

/** A damaged mailbox is read as empty: its sender must still be able to reach us. */
export function parseMailbox(text: string | undefined, sender = ''): Mailbox {
  const empty = { format: FORMAT_VERSION, sender, seen: [], takenAt: [], turns: [], fixed: [] };
  let stored: Partial<Mailbox> | null;
  try {
    stored = JSON.parse(text ?? '{}');
  } catch {
    return empty;
  }
  checkFormat(stored?.format ?? 0, 'A mailbox');
  return { ...empty, ...stored };
}
