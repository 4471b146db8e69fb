import { addAbortListener, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { errnoOf, SourceError, sourceFailed } from './errors.ts';
import { LIMITS } from './limits.ts';
import { packageVersion } from './package.ts';
import { fetchThrough, type Proxies } from './proxy.ts';
import { describeBytes, oneLine, truncate } from './text.ts';
import { SECOND } from './time.ts';

/** Called when slow work starts. Returns a function to call when the work ends. */
export type Progress = (label: string) => () => void;

export interface HttpSettings {
  progress: Progress;
  fetch?: typeof fetch;
  offline: boolean;
  proxies?: Proxies;
  timeoutMs: number;
  /** Replacement origins by service name, from RIDGETEXT_URL_<NAME>. */
  origins: Record<string, string>;
  /** Keys to blank out of anything that a server sends back. */
  secrets: string[];
}

export interface HttpRequest {
  /** The service's name in error messages. Those never quote the URL, which may hold a key. */
  label: string;
  /** The <NAME> whose setting replaces this URL's origin. */
  service?: string;
  url: string;
  query?: Record<string, string>;
  init?: Pick<RequestInit, 'method' | 'body'> & { headers?: Record<string, string> };
  /** Statuses besides 2xx that the caller will read itself. */
  accept?: number[];
  retries?: number;
  /** Multiplies the timeout, which is how long the server may send nothing. */
  patience?: number;
  /** How long the service wants to be left alone after it has answered 429. */
  restAfter429Ms?: number;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  body: Buffer;
}

const [OPEN_LIST, OPEN_OBJECT] = Buffer.from('[{');
const MAX_REDIRECTS = 3;
const FIRST_RETRY_MS = 250;
/** A reply that keeps trickling in is still cut off after this many times the timeout. */
const LONGEST_REPLY = 40;
/** A request is not retried if the wait before the retry would be longer than this. */
const LONGEST_RETRY_MS = 5 * SECOND;

export function isLoopback(url: string | URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** The one place that touches the network. Every failure becomes a SourceError. */
export class Http {
  readonly #settings: HttpSettings;
  /** When each service that answered 429 may be asked again, by label. In real time, whatever RIDGETEXT_NOW says. */
  readonly #restsUntil = new Map<string, number>();

  readonly #closing = new AbortController();
  #send?: typeof fetch | Promise<typeof fetch>;

  constructor(settings: HttpSettings) {
    this.#settings = settings;
  }

  /** A client for replays, which refuses every request, even to loopback. */
  static unplugged(secrets: string[]): Http {
    const refuse = (): Promise<never> => Promise.reject(sourceFailed('A replay has no network.'));
    return new Http({
      fetch: refuse,
      offline: true,
      timeoutMs: SECOND,
      origins: {},
      secrets,
      progress: () => () => undefined,
    });
  }

  /** Ends the downloads that nobody is waiting for any more. */
  close(): void {
    this.#closing.abort();
  }

  /** For SDKs that make their own requests. */
  readonly fetch: typeof fetch = async (input, init) => {
    this.#send ??= this.#settings.fetch ?? fetchThrough(this.#proxies(), this.#settings.timeoutMs);
    return (await this.#send)(input, init);
  };

  /** The cause of a connection error, as text to put after "could not be reached". */
  whyUnreached(error: unknown): string {
    const causes = [error, Object(error).cause, Object(error).cause?.cause, Object(error).cause?.cause?.cause];
    const refusal = causes.map((cause) => /^Proxy .*\((\d{3})\)/.exec(Object(cause).message)?.[1]).find(Boolean);
    const code = refusal ? `HTTP ${refusal}` : causes.map(errnoOf).findLast((each) => typeof each === 'string');
    return ` (${code ?? 'no reply'})${this.#proxies().https ? ', with a proxy set in HTTPS_PROXY or HTTP_PROXY' : ''}`;
  }

  #proxies(): Proxies {
    const { offline, proxies = {} } = this.#settings;
    const usable = (url?: string): string | undefined =>
      url && (!offline || (URL.canParse(url) && isLoopback(url))) ? url : undefined;
    return { ...proxies, http: usable(proxies.http), https: usable(proxies.https) };
  }

  canReach(url: string, service?: string): boolean {
    return !this.#settings.offline || isLoopback(this.#relocate(url, service));
  }

  async request(request: HttpRequest): Promise<HttpReply> {
    const done = this.#settings.progress(`Asking ${request.label.replace(/^The /, 'the ')}`);
    // Not AbortSignal.any, which on Node 20 leaves a little behind in a long-lived signal each time.
    const stop = new AbortController();
    const signals = [this.#closing.signal, request.signal].filter((signal) => signal !== undefined);
    // Any number of requests may share a signal, which Node would report as a leak.
    setMaxListeners(0, ...signals);
    const stops = signals.map((signal) => addAbortListener(signal, () => stop.abort(signal.reason)));
    try {
      request.signal?.throwIfAborted();
      return await this.#withRetries({ ...request, signal: stop.signal });
    } finally {
      for (const listener of stops) listener[Symbol.dispose]();
      done();
    }
  }

  async #withRetries(request: HttpRequest): Promise<HttpReply> {
    const { retries = 2, signal } = request;
    for (let attempt = 0; ; attempt++) {
      const { reply, failure, retryAfterMs = FIRST_RETRY_MS * 2 ** attempt, isFinal } = await this.#attempt(request);
      if (reply) return reply;
      if (isFinal || attempt >= retries || retryAfterMs > LONGEST_RETRY_MS) throw failure;
      await sleep(retryAfterMs, undefined, { signal });
    }
  }

  async json(request: HttpRequest): Promise<unknown> {
    const { body } = await this.request(request);
    if (hasTooManyParts(body)) {
      throw sourceFailed(`${request.label} sent a reply with too many parts.`, 'Ask for a smaller area.');
    }
    try {
      return JSON.parse(body.toString('utf8'));
    } catch {
      throw sourceFailed(`${request.label} sent a reply that is not JSON${this.quote(body)}.`);
    }
  }

  /** A server's error text, shortened and without keys or control characters, to append to our own message. */
  quote(body: Buffer | string): string {
    let text = body.toString().slice(0, 2000);
    // Of markup, only the errors of S3 and of a WFS server have words worth passing on.
    if (/^\s*</.test(text)) text = /<(?:Message|ows:ExceptionText)>([^<]*)</.exec(text)?.[1] ?? '';
    text = this.withoutSecrets(text);
    const words = /"(?:message|detail|title)"\s*:\s*"([^"]+)"/.exec(text)?.[1] ?? text;
    return words.trim() ? `: ${truncate(oneLine(words), 100).replace(/\.$/, '')}` : '';
  }

  withoutSecrets(text: string, shortest = 1): string {
    const secrets = this.#settings.secrets.filter(({ length }) => length >= shortest);
    const spellings = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]);
    return spellings.reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text);
  }

  async #attempt(
    request: HttpRequest,
  ): Promise<{ reply?: HttpReply; failure?: SourceError; retryAfterMs?: number; isFinal?: boolean }> {
    const { label, accept = [], restAfter429Ms, patience = 1 } = request;
    if (Date.now() < (this.#restsUntil.get(label) ?? 0))
      return { failure: sourceFailed(`${label} is busy (HTTP 429).`, 'Try again in a minute.'), isFinal: true };
    const silenceMs = Math.ceil(this.#settings.timeoutMs * patience);
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), silenceMs);
    const lastChance = Date.now() + LONGEST_REPLY * silenceMs;
    const restartTimeout = (): unknown => Date.now() < lastChance && timer.refresh();
    const timeout = silence.signal;
    let hasBegun = false;
    try {
      const response = await this.#follow(
        request,
        request.signal ? AbortSignal.any([request.signal, timeout]) : timeout,
      );
      hasBegun = true;
      restartTimeout();
      const { status } = response;
      const body = await readCapped(response, label, restartTimeout);
      if (response.ok || accept.includes(status)) return { reply: { status, body } };
      const failure = sourceFailed(`${label} answered HTTP ${status}${this.quote(body)}.`);
      const retryAfterMs = waitAskedFor(response);
      if (status !== 429 || !restAfter429Ms) return { failure, retryAfterMs, isFinal: status < 500 && status !== 429 };
      this.#restsUntil.set(label, Date.now() + restAfter429Ms);
      return { failure, isFinal: true };
    } catch (error) {
      request.signal?.throwIfAborted();
      if (error instanceof SourceError) return { failure: error, isFinal: true };
      // Someone is waiting: a server that hung once does not get the same time again.
      if (timeout.aborted) {
        return { failure: sourceFailed(`${label} did not answer within ${silenceMs / SECOND} s.`), isFinal: true };
      }
      const problem = hasBegun ? 'broke off its reply' : `could not be reached${this.whyUnreached(error)}`;
      return { failure: sourceFailed(`${label} ${problem}.`) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Follows redirects by hand, so that each hop obeys --offline and keeps our headers on one origin. */
  async #follow({ label, service, url, query, init }: HttpRequest, signal: AbortSignal): Promise<Response> {
    let target = this.#relocate(url, service);
    for (const [name, value] of Object.entries(query ?? {})) target.searchParams.set(name, value);
    const firstOrigin = target.origin;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      if (!this.canReach(target.href)) {
        throw sourceFailed(`${label} is out of reach offline.`, 'Go online, or use --sample or --data DIR.');
      }
      const ownHeaders = target.origin === firstOrigin ? init?.headers : {};
      const headers = { 'user-agent': `RidgeText/${packageVersion()} (wildfire maps for hikers)`, ...ownHeaders };
      const response = await this.fetch(target.href, { ...init, headers, signal, redirect: 'manual' });
      const location = response.headers.get('location');
      if (!location || response.status < 300 || response.status >= 400) return response;
      await response.body?.cancel();
      target = new URL(location, target);
    }
    throw sourceFailed(`${label} redirected too many times.`);
  }

  #relocate(url: string, service?: string): URL {
    const original = new URL(url);
    const origin = service && this.#settings.origins[service];
    return origin ? new URL(origin.replace(/\/$/, '') + original.pathname + original.search) : original;
  }
}

/** Retry-After is a number of seconds, or a date. */
function waitAskedFor({ headers }: Response): number | undefined {
  const text = headers.get('retry-after') ?? '';
  const wait = Number.isNaN(Number(text)) ? Date.parse(text) - Date.now() : Number(text) * SECOND;
  return wait > 0 ? wait : undefined;
}

/** Each list or object takes some 60 bytes once parsed, so a reply within the size limit could still fill the heap. */
function hasTooManyParts(json: Buffer): boolean {
  if (json.length < 2 * LIMITS.vertices) return false;
  let opened = 0;
  for (let at = 0; at < json.length; at++) if (json[at] === OPEN_LIST || json[at] === OPEN_OBJECT) opened++;
  return opened > LIMITS.vertices;
}

/** Counts bytes as they are unzipped, so a small compressed reply cannot fill memory. */
async function readCapped(response: Response, label: string, onChunk: () => void): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    onChunk();
    size += chunk.length;
    if (size > LIMITS.serviceReplyBytes) {
      throw sourceFailed(
        `${label} sent more than ${describeBytes(LIMITS.serviceReplyBytes)}.`,
        'Ask for a smaller area.',
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
