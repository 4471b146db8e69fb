import { randomUUID } from 'node:crypto';
import { NamedError, UserError } from '../../base/errors.ts';
import { type Clock, MINUTE } from '../../base/time.ts';
import { type Backend, updateRecord } from './backend.ts';
import { withoutExpired } from './expiry.ts';
import { damaged } from './format.ts';
import { claimKey, digestOf, ownedKey } from './keys.ts';
import type { Retention } from './session.ts';
import { parseSession, type Session, salvageSession } from './session.ts';

export const LAYER_LIFETIME = 30 * MINUTE;

/** A payload outlives its layer, so that a render that starts in the last second can finish. */
export const PAYLOAD_GRACE = 10 * MINUTE;

/** Sessions, and the payloads they refer to. */
export class Store {
  readonly backend: Backend;
  readonly now: Clock;
  /** How long conversations and saved maps are kept. */
  readonly historyLifetime: number;
  readonly retention: Retention;
  #sweeping?: Promise<void>;

  constructor(backend: Backend, now: Clock, historyLifetime: number, retention: Retention) {
    this.retention = retention;
    this.backend = backend;
    this.now = now;
    this.historyLifetime = historyLifetime;
  }

  /** The same store, on another backend or by another clock. */
  with({ backend = this.backend, now = this.now }: { backend?: Backend; now?: Clock }): Store {
    return new Store(backend, now, this.historyLifetime, this.retention);
  }

  async read(sessionId: string): Promise<Session> {
    return this.parse((await this.backend.records.read(sessionKey(sessionId))).text);
  }

  /** The only way a session changes. `change` edits it in place, and may run more than once. */
  async update<T>(sessionId: string, change: (session: Session) => T): Promise<T> {
    return this.#write(sessionId, (text) => this.parse(text), change);
  }

  /** As `update`, but a damaged record is replaced by a new one. */
  async repair<T>(sessionId: string, change: (session: Session) => T): Promise<T> {
    const parseOrStartAgain = (text: string | undefined): Session => {
      try {
        return this.parse(text);
      } catch (error) {
        if (!(error instanceof NamedError) || error.code !== 'store-damaged') throw error;
        return salvageSession(text ?? '');
      }
    };
    return this.#write(sessionId, parseOrStartAgain, change);
  }

  /** Write a payload first and refer to it after: a crash in between leaves only an orphan, which expires. */
  async putPayload(sessionId: string, bytes: Buffer): Promise<string> {
    const key = ownedKey(sessionId, `payload-${randomUUID()}`);
    await this.sweep();
    await this.backend.blobs.set(key, bytes, LAYER_LIFETIME + PAYLOAD_GRACE);
    return key;
  }

  /** Stores bytes under their digest, and so only once. Without an owner, every session shares the copy. */
  async putOnce(bytes: Buffer, lifetime: number, owner?: string): Promise<string> {
    const name = `data-${digestOf(bytes)}`;
    const key = owner === undefined ? name : ownedKey(owner, name);
    if (await this.extendPayload(key, lifetime)) return key;
    await this.sweep();
    await this.backend.blobs.set(key, bytes, lifetime + PAYLOAD_GRACE);
    return key;
  }

  /** Records that a blob or map outside the session's folder belongs to the session, so that erasing finds it. */
  async claim(sessionId: string, key: string): Promise<void> {
    await this.backend.blobs.set(claimKey(sessionId, key), Buffer.from(key), this.historyLifetime);
  }

  /**
   * An `update` that refers to a new payload. If the update is refused, the payload is deleted: a script that keeps
   * retrying on a full session must not fill the disk.
   */
  async referTo<T>(key: string, sessionId: string, change: (session: Session) => T): Promise<T> {
    return this.update(sessionId, change).catch(async (error) => {
      if (error instanceof NamedError) await this.backend.blobs.delete(key).catch(() => undefined);
      throw error;
    });
  }

  async getPayload(key: string, id: string): Promise<Buffer> {
    const bytes = await this.backend.blobs.get(key);
    if (bytes) return bytes;
    throw new UserError('payload-missing', `The data of ${id} is missing from the store.`, {
      operatorHint: `Remove it with \`ridgetext layers rm ${id}\`, and retrieve it again.`,
    });
  }

  async extendPayload(key: string, lifetime: number): Promise<boolean> {
    return this.backend.extend(key, lifetime + PAYLOAD_GRACE);
  }

  /** Throws unless what is written can be read back. */
  async check(): Promise<void> {
    const { blobs } = this.backend;
    const key = `check:${randomUUID()}`;
    await blobs.set(key, Buffer.from(key), MINUTE);
    const kept = await blobs.get(key);
    await blobs.delete(key);
    if (kept?.toString() !== key)
      throw damaged('The store', 'It lost what was written to it. Set RIDGETEXT_HOME to another folder.');
  }

  async #write<T>(
    sessionId: string,
    parse: (text: string | undefined) => Session,
    change: (session: Session) => T,
  ): Promise<T> {
    await this.sweep();
    return updateRecord(this.backend.records, sessionKey(sessionId), (text) => {
      const session = parse(text);
      const [before, memory] = [text ?? JSON.stringify(session), structuredClone(session.memory)];
      const result = change(session);
      // Write nothing for an unchanged new session: work that outlasts an erasure must not store the name again.
      if (text === undefined && JSON.stringify(session) === before) return { keepUntil: null, result };
      this.retention.beforeWrite(session, memory, this.now());
      session.name = sessionId;
      const lastUse = Math.max(this.now(), this.retention.usedUntil(session));
      // Someone who sent STOP must never be forgotten, and so texted again.
      const keepUntil = session.memory.optedOut ? null : Math.round(lastUse + this.historyLifetime + LAYER_LIFETIME);
      return { text: JSON.stringify(session), keepUntil, result };
    });
  }

  /**
   * Removes expired data during ordinary use, and never throws. It runs before a write, or a full disk would stay full.
   */
  async sweep(): Promise<void> {
    // Writes that start together all wait for the one sweep.
    this.#sweeping ??= this.backend
      .sweep()
      .catch(() => undefined)
      .finally(() => {
        this.#sweeping = undefined;
      });
    await this.#sweeping;
  }

  /** A session's record, without what has expired. */
  parse(text: string | undefined): Session {
    return withoutExpired(parseSession(text, this.retention), this.now(), this.historyLifetime, this.retention);
  }
}

export function sessionKey(sessionId: string): string {
  return `session:${sessionId}`;
}
