// The log of turns: one blob each, in its session's folder, for as long as the history is kept.
import { gunzipSync, gzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { ignoreNamed, UserError } from '../../../base/errors.ts';
import { oneLine, simplify, truncate } from '../../../base/text.ts';
import { nameIn, ownedKey } from '../../store/keys.ts';
import { pack, parseSection, unpack } from '../../store/payload.ts';
import type { Store } from '../../store/store.ts';
import type { LoggedTurn, TurnSummary } from './logged-turn.ts';
import type { Recording } from './recorder.ts';
import type { StoredValue } from './stored-values.ts';

export interface TurnQuery {
  /** If unset, the turns of every session are listed. */
  sessionId?: string;
  /** Words in the text or the reply. */
  search?: string;
  /** Only this many of the newest. */
  limit?: number;
}

/** Blanks the keys out of a text. */
export type Redact = (text: string) => string;

/** In a session's folder, only an entry of the log is named by a word and a number. */
const TURN_ID = /^[a-z]+-\d{1,15}$/;
const READS_AT_ONCE = 16;

/** The session that a session's replays are logged in. A replay of a replay stays there. */
export function replaysOf(sessionId: string): string {
  return sessionId.startsWith('replay:') ? sessionId : `replay:${sessionId}`;
}

export class TurnLog {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The summary is the blob's header, so a list unpacks nothing else. */
  async save(sessionId: string, turn: LoggedTurn, recording: Recording, redact: Redact): Promise<void> {
    const store = this.#store;
    const { storeValue } = await import('./stored-values.ts');
    const toJson = (value: unknown): string =>
      JSON.stringify(value, (_, each) => (typeof each === 'string' ? redact(each) : each));
    const { steps, ...summary } = turn;
    const [stored] = await Promise.all([
      storeValue(store, sessionId, recording),
      ...recording.payloads.map((key) => store.extendPayload(key, store.historyLifetime)),
    ]);
    const sections = [steps, stored].map((section) => gzipSync(toJson(section), { level: 3 }));
    const bytes = pack({ ...JSON.parse(toJson(summary)), session: sessionId }, sections);
    await store.backend.blobs.set(ownedKey(sessionId, turn.turnId), bytes, store.historyLifetime);
  }

  /** Oldest first. */
  async list({ sessionId, search = '', limit = Infinity }: TurnQuery): Promise<TurnSummary[]> {
    const words = simplify(search) || search;
    const isWanted = ({ text, parts }: TurnSummary): boolean =>
      [text, parts.join(' ')].some((each) => each.includes(search) || simplify(each).includes(words));
    return (await this.logged(sessionId))
      .filter(isWanted)
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || numberOf(a) - numberOf(b))
      .slice(-limit);
  }

  /** In no order. A damaged entry is left out: `get` says what is wrong with it. */
  async logged(sessionId?: string): Promise<TurnSummary[]> {
    const entries = await pLimit(READS_AT_ONCE).map(
      await this.#keys(sessionId),
      async (key) => (await this.#read(key).catch(ignoreNamed))?.header,
    );
    return entries.filter((entry) => entry !== undefined);
  }

  async ids(sessionId: string): Promise<string[]> {
    return (await this.list({ sessionId })).map(({ turnId }) => turnId);
  }

  /** By its id, its number, or "last". */
  async get(sessionId: string, id: string): Promise<LoggedTurn> {
    return (await this.open(sessionId, id)).turn;
  }

  /** As `get`, but also gives the recording that a replay needs, unless the entry is only a summary. */
  async open(sessionId: string, id: string): Promise<{ turn: LoggedTurn; recording?: StoredValue<Recording> }> {
    const turnId = /^last$/i.test(id) ? await this.#lastId(sessionId) : id.toLowerCase().replace(/^\d/, 'turn-$&');
    const key = ownedKey(sessionId, turnId);
    const entry = (await this.#keys(sessionId)).includes(key) && (await this.#read(key));
    if (entry) {
      const [steps = null, recording] = entry.sections.map((section) =>
        parseSection<never>(gunzipSync(section), 'That turn'),
      );
      return { turn: { ...entry.header, steps }, recording };
    }
    const ids = (await this.ids(sessionId)).slice(-8);
    throw new UserError(
      'turn-not-found',
      `Session ${truncate(oneLine(sessionId), 60)} has no ${turnId ? truncate(oneLine(turnId), 40) : 'turns'}.`,
      {
        hint:
          ids.length > 0
            ? `Choose from ${ids.join(', ')}, or name another --session.`
            : 'Send a text with `ridgetext chat`, or find its session with `ridgetext turns --all`.',
      },
    );
  }

  /** By number, and not by time: a test's clock runs ahead, and a replay's behind. */
  async #lastId(sessionId: string): Promise<string> {
    const turns = await this.list({ sessionId });
    return turns.sort((a, b) => numberOf(a) - numberOf(b)).at(-1)?.turnId ?? '';
  }

  async #keys(sessionId?: string): Promise<string[]> {
    return (await this.#store.backend.ownedKeys(sessionId)).filter((key) => TURN_ID.test(nameIn(key)));
  }

  async #read(key: string): Promise<{ header: TurnSummary; sections: Buffer[] } | undefined> {
    const bytes = await this.#store.backend.blobs.get(key);
    return bytes && unpack<TurnSummary>(bytes, `The log of ${nameIn(key)}`, 'Erase its session, or let it expire.');
  }
}

/** A turn's number, or -1 for an entry from an upgraded store ("earlier-2"), which comes before every numbered turn. */
function numberOf({ turnId }: TurnSummary): number {
  return Number(/^turn-(\d+)$/.exec(turnId)?.[1] ?? -1);
}
