import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '../base/errors.ts';
import { withHomeExpanded } from '../base/files.ts';
import { isLoopback, type Progress } from '../base/http.ts';
import { packagePath } from '../base/package.ts';
import { type Proxies, readProxies } from '../base/proxy.ts';
import { type Clock, DAY, SECOND } from '../base/time.ts';
import type { BucketSettings } from '../engine/store/bucket.ts';

type Environment = Record<string, string | undefined>;

/** Each setting overrides its environment variable. */
export interface AppSettings {
  /** Where settings and keys are read from. Default: `process.env`. */
  env?: Environment;
  /** The folder of the store, the maps and the cache. */
  home?: string;
  /** A replay folder to read instead of the live feeds. */
  data?: string;
  sample?: boolean;
  offline?: boolean;
  base?: string;
  renderer?: 'canvas' | 'gl';
  /** Folders and URL prefixes that the model's tools may reach besides `cwd`. */
  allow?: string[];
  /** Modules that export sources and tools. */
  source?: string[];
  /** A module that exports an assistant. */
  assistant?: string;
  cwd?: string;
  model?: string;
  /** Reads each text and checks each reply. "none" turns it off. */
  smallModel?: string;
  /** A file that replaces the system prompt. */
  prompt?: string;
  now?: Clock;
  /** Replaces the global `fetch` for every request. */
  fetch?: typeof fetch;
  progress?: Progress;
}

export interface Config {
  env: Environment;
  home: string;
  cwd: string;
  allow: string[];
  sourceFiles: string[];
  assistantFile?: string;
  data?: string;
  offline: boolean;
  proxies: Proxies;
  base: string;
  renderer: 'canvas' | 'gl';
  now: Clock;
  model: string;
  /** Undefined when turned off. */
  smallModel?: string;
  promptFile?: string;
  /** That file's text, once the app has read it. */
  prompt?: string;
  anthropicUrl: string;
  keys: { anthropic?: string; mapbox?: string; firms?: string; afdc?: string };
  /** Every key and token, to be blanked out of what servers say back. */
  secrets: string[];
  redisUrl?: string;
  bucket?: BucketSettings;
  origins: Record<string, string>;
  /** The ArcGIS layer of each trail's mile markers, by the trail's key. */
  markerLayers: Record<string, { service: string; layer?: number }>;
  /** Unset unless the user chose a geocoder, because its usage policy then binds them. */
  geocoder?: 'nominatim';
  historyLifetime: number;
  logsTurns: boolean;
  requestTimeoutMs: number;
  turnTimeoutMs: number;
  feedDeadlineMs: number;
  cacheBytes: number;
  /** How often `serve` and the chat screen check watches. */
  watchEveryMs: number;
  renderTimeoutMs: number;
}

const SAYS_NO = /^(0|false|no|off)$/i;

const SECRETS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'MAPBOX_TOKEN',
  'FIRMS_MAP_KEY',
  'AFDC_API_KEY',
  'TWILIO_AUTH_TOKEN',
  'TWILIO_WEBHOOK_SECRET',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
];

export function readConfig(options: AppSettings): Config {
  // An empty variable is an unset one.
  const env: Environment = Object.fromEntries(
    Object.entries(options.env ?? process.env).map(([name, value]) => [name, value?.trim() || undefined]),
  );
  const cwd = resolve(options.cwd ?? '.');
  if (options.sample && options.data) {
    throw new UserError('bad-usage', '--sample and --data both name a replay folder.', {
      hint: 'Give only one of them.',
    });
  }
  const data = options.sample ? packagePath('samples') : (options.data ?? env.RIDGETEXT_DATA);
  const offline = options.offline ?? !SAYS_NO.test(env.RIDGETEXT_OFFLINE ?? '0');
  const smallModel = options.smallModel ?? env.RIDGETEXT_SMALL_MODEL ?? 'claude-haiku-5-5';
  const promptFile = options.prompt ?? env.RIDGETEXT_PROMPT;
  const originSettings = Object.keys(env).filter((name) => name.startsWith('RIDGETEXT_URL_') && env[name]);
  return {
    env,
    cwd,
    home: resolve(
      cwd,
      withHomeExpanded(options.home ?? env.RIDGETEXT_HOME ?? envPaths('ridgetext', { suffix: '' }).data),
    ),
    allow: options.allow?.map(withHomeExpanded) ?? [],
    ...ownFilesOf(options, env),
    data: data && resolve(cwd, withHomeExpanded(data)),
    offline,
    proxies: readProxies(env),
    base: withHomeExpanded(options.base ?? env.RIDGETEXT_BASE ?? 'auto'),
    renderer: options.renderer ?? readRenderer(env),
    now: options.now ?? readClock(env.RIDGETEXT_NOW),
    model: options.model ?? env.RIDGETEXT_MODEL ?? 'claude-sonnet-5-6',
    smallModel: smallModel.toLowerCase() === 'none' ? undefined : smallModel,
    promptFile: promptFile && withHomeExpanded(promptFile),
    anthropicUrl: readUrl(env, 'ANTHROPIC_BASE_URL') ?? 'https://api.anthropic.com',
    keys: {
      anthropic: env.ANTHROPIC_API_KEY ?? env.ANTHROPIC_AUTH_TOKEN,
      mapbox: env.MAPBOX_TOKEN,
      firms: env.FIRMS_MAP_KEY,
      afdc: env.AFDC_API_KEY,
    },
    secrets: SECRETS.flatMap((name) => env[name] ?? []),
    redisUrl: readRedisUrl(env, offline),
    bucket: readBucket(env),
    origins: Object.fromEntries(
      originSettings.map((name) => [name.slice('RIDGETEXT_URL_'.length), readUrl(env, name) ?? '']),
    ),
    markerLayers: readMarkerLayers(env),
    geocoder: readGeocoder(env),
    historyLifetime: readAmount(env, 'RIDGETEXT_HISTORY_DAYS', 7) * DAY,
    logsTurns: !SAYS_NO.test(env.RIDGETEXT_TURN_LOG ?? '1'),
    requestTimeoutMs: Math.ceil(readAmount(env, 'RIDGETEXT_TIMEOUT', 15) * SECOND),
    feedDeadlineMs: Math.ceil(readAmount(env, 'RIDGETEXT_FEED_DEADLINE', 25) * SECOND),
    watchEveryMs: Math.ceil(readAmount(env, 'RIDGETEXT_WATCH_EVERY', 300) * SECOND),
    cacheBytes: readAmount(env, 'RIDGETEXT_CACHE_MB', 500) * 1e6,
    renderTimeoutMs: Math.ceil(readAmount(env, 'RIDGETEXT_RENDER_TIMEOUT', 120) * SECOND),
    turnTimeoutMs: Math.ceil(readAmount(env, 'RIDGETEXT_TURN_TIMEOUT', 60) * SECOND),
  };
}

/** Values are never quoted back: a key pasted into the wrong variable must not reach a log. */
function badSetting(name: string, wanted: string): UserError {
  return new UserError('bad-setting', `${name} is not valid.`, { hint: `Set it to ${wanted}, or unset it.` });
}

function readRedisUrl({ RIDGETEXT_STORE: url }: Environment, offline: boolean): string | undefined {
  if (url === undefined) return undefined;
  if (!URL.canParse(url) || !/^rediss?:\/\/./.test(url))
    throw badSetting('RIDGETEXT_STORE', 'a URL such as redis://localhost:6379');
  if (offline && !isLoopback(url)) throw badSetting('RIDGETEXT_STORE', 'a loopback address while offline');
  return url;
}

/** Reads the same environment variables as AWS's own tools. */
function readBucket(env: Environment): BucketSettings | undefined {
  if (!env.RIDGETEXT_STORAGE) return undefined;
  const [, name, prefix = ''] = /^s3:\/\/([\w.-]+)(\/.*)?$/.exec(env.RIDGETEXT_STORAGE) ?? [];
  if (!name) throw badSetting('RIDGETEXT_STORAGE', 's3://BUCKET/PREFIX');
  const {
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_SESSION_TOKEN: sessionToken,
  } = env;
  if (!accessKeyId || !secretAccessKey) {
    throw new UserError('bad-setting', 'RIDGETEXT_STORAGE needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.', {
      hint: 'Set both, or unset it.',
    });
  }
  const region = env.AWS_REGION ?? env.AWS_DEFAULT_REGION ?? 'us-east-1';
  const endpoint =
    readUrl(env, 'AWS_ENDPOINT_URL_S3') ?? readUrl(env, 'AWS_ENDPOINT_URL') ?? `https://s3.${region}.amazonaws.com`;
  const steps = [name, ...prefix.split('/').filter(Boolean)].map(encodeURIComponent);
  return {
    baseUrl: `${endpoint.replace(/\/$/, '')}/${steps.join('/')}/`,
    region,
    accessKeyId,
    secretAccessKey,
    sessionToken,
  };
}

function readRenderer(env: Environment): Config['renderer'] {
  const name = env.RIDGETEXT_RENDERER?.toLowerCase() ?? 'canvas';
  if (name !== 'canvas' && name !== 'gl') throw badSetting('RIDGETEXT_RENDERER', 'canvas or gl');
  return name;
}

/** Reads RIDGETEXT_MARKERS_<TRAIL>. A trail's association publishes each year's mile markers under a new name. */
function readMarkerLayers(env: Environment): Config['markerLayers'] {
  const prefix = 'RIDGETEXT_MARKERS_';
  const names = Object.keys(env).filter((name) => name.startsWith(prefix) && env[name]);
  return Object.fromEntries(
    names.map((name) => {
      const [, service, layer] = /^(\w[\w-]*)(?:(?:\/FeatureServer)?\/(\d{1,4}))?$/.exec(env[name] ?? '') ?? [];
      if (!service) throw badSetting(name, "an ArcGIS service's name and layer, such as Half_Mile_Points/18");
      return [name.slice(prefix.length).toLowerCase(), { service, ...(layer && { layer: Number(layer) }) }];
    }),
  );
}

function readGeocoder(env: Environment): Config['geocoder'] {
  const name = env.RIDGETEXT_GEOCODER?.toLowerCase() ?? (env.RIDGETEXT_URL_NOMINATIM ? 'nominatim' : 'none');
  if (name !== 'nominatim' && name !== 'none') throw badSetting('RIDGETEXT_GEOCODER', 'nominatim or none');
  return name === 'nominatim' ? name : undefined;
}

function readClock(setting: string | undefined): Clock {
  if (!setting) return Date.now;
  const time = /^\d{4}-\d\d-\d\d/.test(setting)
    ? Date.parse(/T[\d:.]+$/.test(setting) ? `${setting}Z` : setting)
    : Number.NaN;
  if (Number.isNaN(time)) throw badSetting('RIDGETEXT_NOW', 'an ISO time such as 2026-08-14T21:00:00Z');
  return () => time;
}

export function readUrl(env: Environment, name: string): string | undefined {
  const url = env[name];
  if (url && !(URL.canParse(url) && /^https?:\/\//.test(url)))
    throw badSetting(name, 'a URL that starts with http:// or https://');
  return url;
}

export function readAmount(env: Environment, name: string, usual: number): number {
  const amount = Number(env[name] ?? usual);
  if (!(amount > 0 && amount <= 100_000)) throw badSetting(name, `a positive number such as ${usual}`);
  return amount;
}

/** The modules of the user's own that the app loads. */
export function ownFilesOf(
  { source, assistant }: AppSettings,
  env: Config['env'],
): Pick<Config, 'sourceFiles' | 'assistantFile'> {
  const sources = source ?? env.RIDGETEXT_SOURCES?.split(',').flatMap((file) => file.trim() || []) ?? [];
  const assistantFile = assistant ?? env.RIDGETEXT_ASSISTANT;
  return {
    sourceFiles: sources.map(withHomeExpanded),
    assistantFile: assistantFile ? withHomeExpanded(assistantFile) : undefined,
  };
}
