import { join } from 'node:path';
import { Http } from '../base/http.ts';
import { NO_TAPE } from '../base/tape.ts';
import type { Services } from '../engine/feeds/feed.ts';
import type { Feeds } from '../engine/feeds/feeds.ts';
import type { Backend, Tidy } from '../engine/store/backend.ts';
import { Cache } from '../engine/store/cache.ts';
import { tidiedSession } from '../engine/store/expiry.ts';
import { makeStorePrivate, openFileBackend } from '../engine/store/file-backend.ts';
import { LastSeen } from '../engine/store/last-seen.ts';
import { MapFiles } from '../engine/store/map-files.ts';
import { Store } from '../engine/store/store.ts';
import { upgrading } from '../engine/store/upgrading.ts';
import type { Tool } from '../engine/tools/tool.ts';
import type { Agent } from '../engine/turn/arrival.ts';
import type { Assistant } from '../engine/turn/assistant.ts';
import { TurnLog } from '../engine/turn/log/log.ts';
import type { Model } from '../engine/turn/model/model.ts';
import { tapeLookUps } from '../places/lookup.ts';
import type { Renderer } from '../render/scene.ts';
import { HIKER_RETENTION } from '../wildfire/remembered.ts';
import { type AppSettings, type Config, readConfig } from './config.ts';
import type { ToolSet } from './tools.ts';

/** What the user has added. */
export interface OwnParts {
  /** Replaces the built-in assistants. */
  ownAssistant?: Assistant;
  ownTools: Tool[];
}

/** Agent and Workspace are narrower views of this one object. */
export interface App extends Agent, OwnParts {
  config: Config;
  turns: TurnLog;
  close(): Promise<void>;
}

/** Wires the parts together. It stays light: anything heavy loads when first used. */
export async function openApp(options: AppSettings = {}, given: Partial<OwnParts> = {}): Promise<App> {
  const config = readConfig(options);
  if (config.promptFile)
    config.prompt = await (await import('../engine/turn/model/prompt-file.ts')).readPrompt(
      config.promptFile,
      config.cwd,
    );
  const { home, now, keys, markerLayers, data, historyLifetime } = config;
  const { progress = () => () => undefined } = options;
  const own = await readOwnParts(config, given);
  const backend = await openBackend(config);
  const http = new Http({
    fetch: options.fetch,
    progress,
    offline: config.offline,
    proxies: config.proxies,
    timeoutMs: config.requestTimeoutMs,
    origins: config.origins,
    secrets: config.secrets,
  });
  const store = new Store(backend, now, historyLifetime, HIKER_RETENTION);
  const services = {
    http,
    now,
    keys,
    markerLayers,
    cache: new Cache(backend, now),
    lastSeen: new LastSeen(backend, () => store.sweep()),
    records: backend.records,
    tape: NO_TAPE,
  };
  let renderer: Promise<Renderer> | undefined;

  return {
    config,
    services,
    store,
    turns: new TurnLog(store),
    logsTurns: config.logsTurns,
    mapFiles: new MapFiles({
      folder: join(home, 'maps'),
      lifetime: historyLifetime,
      now,
      shared: config.redisUrl ? backend.blobs : undefined,
      bucket: config.bucket && new (await import('../engine/store/bucket.ts')).Bucket(http, config.bucket),
    }),
    progress,
    base: config.base,
    isReplay: !!data,
    files: { cwd: config.cwd, allowed: config.allow.filter((place) => !isUrl(place)) },
    allowedUrls: config.allow.filter(isUrl),
    ...own,
    ...assistantsOf(own),
    tapeLookUps,
    model: modelOf(config, http),
    turnTimeoutMs: config.turnTimeoutMs,
    feedDeadlineMs: config.feedDeadlineMs,
    feeds: lazyFeeds(config, services),
    renderer() {
      renderer ??= openRenderer(config);
      return renderer;
    },
    async close() {
      await renderer?.then(
        (open) => open.close(),
        () => undefined,
      );
      http.close();
      await services.cache.close();
      await backend.close();
    },
  };
}

/** The same app, reading another replay folder. */
export function withData(app: App, data: string): App {
  const config = { ...app.config, data };
  return {
    ...app,
    config,
    feeds: lazyFeeds(config, app.services),
    isReplay: true,
  };
}

function modelOf({ keys, anthropicUrl: baseUrl, model, smallModel, prompt }: Config, http: Http): Model | undefined {
  const { anthropic: apiKey } = keys;
  if (!apiKey || !http.canReach(baseUrl)) return undefined;
  let api: Promise<Pick<Model, 'send'>> | undefined;
  return {
    main: model,
    small: smallModel,
    prompt,
    async send(...request) {
      api ??= import('../engine/turn/model/api.ts').then(({ connect }) => connect({ apiKey, baseUrl, http }));
      return (await api).send(...request);
    },
  };
}

export async function readOwnParts(
  config: Pick<Config, 'sourceFiles' | 'assistantFile' | 'cwd' | 'renderer'>,
  { ownAssistant, ownTools = [] }: Partial<OwnParts> = {},
): Promise<OwnParts> {
  const { sourceFiles, assistantFile, cwd, renderer } = config;
  if (sourceFiles.length + ownTools.length === 0 && !ownAssistant && !assistantFile) return { ownTools };
  const [{ loadAssistant, loadTools }, { checkToolNames, ownSourcesOf }, { checkCanvasCanDraw }] = await Promise.all([
    import('../toolkit/custom/load.ts'),
    import('./tools.ts'),
    import('../render/canvas/subset.ts'),
  ]);
  const own = {
    ownAssistant: ownAssistant ?? (assistantFile ? await loadAssistant(assistantFile, cwd) : undefined),
    ownTools: [...ownTools, ...(await loadTools(sourceFiles, cwd))],
  };
  checkToolNames(own);
  if (renderer === 'canvas') for (const { style } of ownSourcesOf(own)) checkCanvasCanDraw(style);
  return own;
}

/** The one place that chooses between the assistants. */
function assistantsOf(own: OwnParts): Pick<App, 'assistant' | 'words' | 'cartographer'> {
  const { ownAssistant } = own;
  return {
    async assistant(set) {
      const assistant =
        ownAssistant ??
        (set === 'data'
          ? (await import('../data/assistant.ts')).DATA
          : (await import('../wildfire/assistant.ts')).WILDFIRE);
      return { ...assistant, tools: (await import('./tools.ts')).toolsOf(own, set as ToolSet) };
    },
    words: async () => ownAssistant?.wordsFor({}) ?? (await import('../wildfire/languages/words.ts')).PLAIN_ENGLISH,
    cartographer: async () =>
      ownAssistant
        ? (await import('../maps/plain.ts')).PLAIN_CARTOGRAPHER
        : (await import('../wildfire/map/cartographer.ts')).FIRE_CARTOGRAPHER,
  };
}

/** The same app, as a user's assistant. */
export async function withAssistant(app: App, assistantFile: string): Promise<App> {
  const config = { ...app.config, assistantFile };
  const own = await readOwnParts({ ...config, sourceFiles: [] }, { ownTools: app.ownTools });
  return { ...app, config, ...own, ...assistantsOf(own) };
}

async function openBackend(config: Config): Promise<Backend> {
  const { home, now, redisUrl, requestTimeoutMs: timeoutMs, cacheBytes, historyLifetime, data } = config;
  const tidy: Tidy = async ({ text }) => tidiedSession(text, now(), historyLifetime, HIKER_RETENTION);
  await makeStorePrivate(home);
  const open = redisUrl ? (await import('../engine/store/redis-backend.ts')).openRedisBackend : openFileBackend;
  return upgrading(
    (tidy) => open(redisUrl ?? home, now, { timeoutMs, cacheBytes, tidy }),
    tidy,
    async (backend) => {
      const { FromFormat1 } = await import('../upgrade/migration.ts');
      const store = new Store(backend, now, historyLifetime, HIKER_RETENTION);
      return new FromFormat1(store, { tidy, home: redisUrl ? undefined : home, data });
    },
  );
}

async function openRenderer({ renderer, env, renderTimeoutMs }: Config): Promise<Renderer> {
  if (renderer === 'gl') return new (await import('../render/gl/renderer.ts')).GlRenderer(env, renderTimeoutMs);
  return (await import('../render/canvas/render.ts')).CANVAS_RENDERER;
}

function isUrl(place: string): boolean {
  return /^https?:\/\//i.test(place);
}

function lazyFeeds({ data, geocoder }: Config, usual: Services): App['feeds'] {
  let opened: Promise<(services: Services) => Feeds> | undefined;
  return async (services = usual) => {
    opened ??= data
      ? import('../wildfire/feeds/replay.ts').then(({ openReplay }) => openReplay(data))
      : import('../wildfire/feeds/live.ts').then(({ liveFeeds }) => liveFeeds);
    const feeds = (await opened)(services);
    if (geocoder)
      feeds.geocode = async (words, signal) =>
        (await import('../places/services/nominatim.ts')).geocode(services, words, signal);
    return feeds;
  };
}
