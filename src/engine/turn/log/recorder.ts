// Notes all that a turn reads from outside, so that it can be run again once that has changed or gone.
import { NamedError } from '../../../base/errors.ts';
import type { SourceReport } from '../../../base/status.ts';
import type { Tape } from '../../../base/tape.ts';
import type { Box } from '../../../geo/box.ts';
import type { PlaceQuery } from '../../../places/named-place.ts';
import type { ToolSet } from '../../../wildfire/tools/list.ts';
import type { Feed, Fetched, Search } from '../../feeds/feed.ts';
import type { Feeds } from '../../feeds/feeds.ts';
import type { Device } from '../../sms/parts.ts';
import type { Backend } from '../../store/backend.ts';
import type { Session } from '../../store/session.ts';
import { Store } from '../../store/store.ts';
import type { Workspace } from '../../tools/tool.ts';

/** What one read gave, or how it failed. */
export interface Take {
  key: string;
  value?: unknown;
  error?: Pick<NamedError, 'code' | 'message' | 'hint' | 'exitCode' | 'candidates'> & { words?: string };
}

/** The value of a feed's take. */
export interface FeedTake {
  file: string;
  search: { box: Box; hours?: number };
  fetched: Fetched<unknown>;
}

export interface Recorded {
  takes: Take[];
  /** Unset if the turn opened none. */
  feeds?: Pick<Feeds, 'origin' | 'folder' | 'covers' | 'onlyUsAndCanada'> & { hasGeocoder: boolean };
  /** Of layers and datasets that were in the store before it, and that it read. */
  payloads: string[];
}

/** For a turn that is a watch's alert. */
export interface AlertOptions {
  watchId: string;
  hasMap: boolean;
  /** When everyone's watches were last checked. */
  lastRoundAt?: number;
}

/** The key of the searches that an alert shared with its neighbours. */
export const WATCHED_AREA = 'watched area';

/** All that a replay needs, besides the model's answers in the turn's steps. */
export interface Recording extends Recorded {
  now: number;
  /** As the text found it. */
  session: Session;
  options: { device?: Device; tools?: ToolSet; sentAt?: number; alert?: AlertOptions };
  model?: { main: string; small?: string; prompt?: string };
  base: string;
}

export const FEED_KEYS = {
  fetch: ({ file }: Feed<unknown>, { place, box, point, hours, asked }: Search) =>
    `feed ${file} ${JSON.stringify([place, box, point, hours, asked?.input])}`,
  fireList: 'fire list',
  trail: (name: string) => `trail ${name}`,
  trailsNear: (point: unknown) => `trails near ${point}`,
  places: (query?: PlaceQuery) => `places ${query ? JSON.stringify(query) : ''}`,
  geocode: (words: string) => `place ${words}`,
};

export class Recorder {
  readonly recorded: Recorded = { takes: [], payloads: [] };

  /** The same workspace, taped, and with its clock stopped: a turn happens at one moment, which a replay can repeat. */
  view<W extends Workspace>(workspace: W, time: number): W {
    const { store, services, baseSettings, files } = workspace;
    const now = (): number => time;
    const tape: Tape = (key, read) => this.#take(key, () => services.tape(key, read));
    let feeds: Promise<Feeds> | undefined;
    return {
      ...workspace,
      store: new Store(this.#notingPayloads(store.backend), now, store.historyLifetime),
      services: { ...services, tape },
      baseSettings: { ...baseSettings, tape, now },
      files: { ...files, tape },
      feeds: () => {
        feeds ??= workspace.feeds().then((open) => this.#taped(open));
        return feeds;
      },
    };
  }

  /** How each source that was asked did. */
  sources(): SourceReport[] {
    const all = this.recorded.takes
      .filter(({ key }) => key === WATCHED_AREA || /^(feed|trail|places) /.test(key))
      .flatMap(({ value }): SourceReport[] => (Object(value).fetched ?? Object(value)).sources ?? []);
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
    const { origin, folder, covers, onlyUsAndCanada, geocode } = feeds;
    const about = { origin, folder, covers, onlyUsAndCanada };
    this.recorded.feeds = { ...about, hasGeocoder: !!geocode };
    return {
      ...about,
      fetch: async (feed, search) => {
        const { box, hours } = search;
        const read = async () => ({
          file: feed.file,
          search: { box, hours },
          fetched: await feeds.fetch(feed, search),
        });
        return (await this.#take(FEED_KEYS.fetch(feed, search), read)).fetched;
      },
      fireList: (signal) => this.#take(FEED_KEYS.fireList, () => feeds.fireList(signal)),
      trail: (name, ...rest) => this.#take(FEED_KEYS.trail(name), () => feeds.trail(name, ...rest)),
      trailsNear: (point) => this.#take(FEED_KEYS.trailsNear(point), () => feeds.trailsNear(point)),
      places: (query, signal) => this.#take(FEED_KEYS.places(query), () => feeds.places(query, signal)),
      geocode: geocode && ((words, signal) => this.#take(FEED_KEYS.geocode(words), () => geocode(words, signal))),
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
          if (/(^|\/)payload[:-]|^data-/.test(key) && !written.has(key) && !payloads.includes(key)) payloads.push(key);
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
