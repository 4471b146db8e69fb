// Notes all that a turn reads from outside, so that it can be run again once that has changed or gone.

import { NamedError } from '../../../base/errors.ts';
import type { SourceReport } from '../../../base/status.ts';
import type { Tape } from '../../../base/tape.ts';
import type { Feed, Fetched, Search } from '../../feeds/feed.ts';
import type { Feeds } from '../../feeds/feeds.ts';
import type { Device } from '../../sms/parts.ts';
import type { Backend } from '../../store/backend.ts';
import type { Session } from '../../store/session.ts';
import type { Workspace } from '../../tools/tool.ts';

/** One recorded read: what it gave, or how it failed. */
export interface Take {
  key: string;
  value?: unknown;
  error?: Pick<NamedError, 'code' | 'message' | 'hint' | 'exitCode' | 'candidates'> & { words?: string };
}

/** The value of a feed's take. */
export interface FeedTake {
  file: string;
  search: Pick<Search, 'box' | 'hours' | 'onlyUrgent'>;
  fetched: Fetched<unknown>;
}

export interface Recorded {
  takes: Take[];
  /** Unset if the turn opened no feeds. */
  feeds?: Pick<Feeds, 'origin' | 'folder' | 'covers' | 'onlyUsAndCanada'>;
  /** The payload keys of the layers and datasets that the turn read from the store, and did not write itself. */
  payloads: string[];
}

/** All that a replay needs, besides the model's answers in the turn's steps. */
export interface Recording extends Recorded {
  now: number;
  /** The session as it was when the text arrived. */
  session: Session;
  /** `alert` is set for a turn that no text began. Only the assistant reads its contents. */
  options: { device?: Device; tools?: string; sentAt?: number; alert?: object };
  /** The assistant's name. */
  assistant: string;
  model?: { main: string; small?: string; prompt?: string };
  base: string;
}

export type TapeLookUps = (feeds: Feeds, tape: Tape) => Partial<Feeds>;

export function keyOfSearch({ file }: Feed<unknown>, { place, box, point, hours, input, onlyUrgent }: Search): string {
  return `feed ${file} ${JSON.stringify([place, box, point, hours, input])}${onlyUrgent ? ' urgent' : ''}`;
}

export class Recorder {
  readonly recorded: Recorded = { takes: [], payloads: [] };
  readonly #tapeLookUps: TapeLookUps;

  constructor(tapeLookUps: TapeLookUps) {
    this.#tapeLookUps = tapeLookUps;
  }

  /**
   * The same workspace, with its reads recorded and its clock stopped at `time`, so that a replay can repeat the turn.
   */
  view<W extends Workspace>(workspace: W, time: number): W {
    const { store, services, files } = workspace;
    const now = (): number => time;
    const tape: Tape = (key, read) => this.#take(key, () => services.tape(key, read));
    let feeds: Promise<Feeds> | undefined;
    return {
      ...workspace,
      store: store.with({ backend: this.#notingPayloads(store.backend), now }),
      services: { ...services, tape },
      files: { ...files, tape },
      feeds: () => {
        feeds ??= workspace.feeds().then((open) => this.#taped(open));
        return feeds;
      },
    };
  }

  /** How each source that was asked did. */
  sources(): SourceReport[] {
    const all = this.recorded.takes.flatMap(
      ({ value }): SourceReport[] => (Object(value).fetched ?? Object(value)).sources ?? [],
    );
    return [...new Map(all.map((source) => [`${source.name} ${source.status}`, source])).values()];
  }

  async #take<T>(key: string, read: () => Promise<T>): Promise<T> {
    const { takes } = this.recorded;
    try {
      const value = await read();
      takes.push({ key, value });
      return value;
    } catch (error) {
      if (error instanceof NamedError) takes.push({ key, error: { ...error, message: error.message } });
      throw error;
    }
  }

  #taped(feeds: Feeds): Feeds {
    const { origin, folder, covers, onlyUsAndCanada } = feeds;
    this.recorded.feeds = { origin, folder, covers, onlyUsAndCanada };
    return {
      ...feeds,
      ...this.#tapeLookUps(feeds, (key, read) => this.#take(key, read)),
      fetch: async (feed, search) => {
        const { box, hours, onlyUrgent } = search;
        const read = async () => ({
          file: feed.file,
          search: { box, hours, onlyUrgent },
          fetched: await feeds.fetch(feed, search),
        });
        return (await this.#take(keyOfSearch(feed, search), read)).fetched;
      },
    };
  }

  #notingPayloads(backend: Backend): Backend {
    const { blobs } = backend;
    const { payloads } = this.recorded;
    const written = new Set<string>();
    return {
      ...backend,
      blobs: {
        get(key) {
          if (/\/payload-|^data-/.test(key) && !written.has(key) && !payloads.includes(key)) payloads.push(key);
          return blobs.get(key);
        },
        set(key, bytes, ttl) {
          written.add(key);
          return blobs.set(key, bytes, ttl);
        },
        delete: (key) => blobs.delete(key),
      },
    };
  }
}
