import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { toNamedError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { withFix } from '../../places/coordinates/device.ts';
import { Reception } from './reception.ts';
import type { Runner } from './runner.ts';
import type { Service } from './settings.ts';
import { statusHandler } from './statuses.ts';
import { isSigned, toTwiml } from './twilio.ts';

type HttpAnswer = [status: number, body: string | Buffer, type?: string];

/** A route that Twilio posts to. */
type Webhook = (form: URLSearchParams, query: URLSearchParams) => Promise<HttpAnswer>;

const NOT_FOUND: HttpAnswer = [404, 'Not found.'];

export function routes(service: Service, runner: Runner): RequestListener {
  const reception = new Reception(service, runner);
  const takeStatus = statusHandler(service, runner);
  const webhooks = new Map<string, Webhook>([
    ['/sms', (form) => receive(service, reception, form)],
    [
      '/status',
      async (form, query) =>
        (await takeStatus(form, query))
          ? [200, toTwiml(), 'text/xml']
          : [400, 'MessageSid and MessageStatus are needed.'],
    ],
  ]);
  return async (request, response) => {
    const answer = await route(service, webhooks, request).catch((error): HttpAnswer => {
      service.log('request-failed', { code: toNamedError(error).code });
      return [503, 'Try again.'];
    });
    write(response, answer);
  };
}

function write(response: ServerResponse, [status, body, type = 'text/plain']: HttpAnswer): void {
  response.writeHead(status, {
    'content-type': type,
    'content-length': Buffer.byteLength(body),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(status === 413 && { connection: 'close' }),
  });
  response.end(body);
}

async function route(service: Service, webhooks: Map<string, Webhook>, request: IncomingMessage): Promise<HttpAnswer> {
  const [path, query] = (request.url ?? '').split('?');
  const webhook = webhooks.get(path);
  if (webhook) return ifSigned(service, request, (form) => webhook(form, new URLSearchParams(query)));
  if (request.method !== 'GET' && request.method !== 'HEAD') return NOT_FOUND;
  if (path === '/health') return health(service);
  const image = path.startsWith('/maps/') ? await service.app.mapFiles.find(path.slice('/maps/'.length)) : undefined;
  return image ? [200, image, 'image/jpeg'] : NOT_FOUND;
}

async function ifSigned(
  { app, authToken, publicUrl, log }: Service,
  request: IncomingMessage,
  answer: (form: URLSearchParams) => Promise<HttpAnswer>,
): Promise<HttpAnswer> {
  if (request.method !== 'POST') return [405, 'Use POST.'];
  const body = await readBody(request);
  if (body === undefined) return [413, 'Too large.'];
  const form = new URLSearchParams(body);
  // Behind a proxy, only the configured URL is the one that Twilio signed.
  const secrets = [authToken, app.config.env.TWILIO_WEBHOOK_SECRET].filter((secret) => secret !== undefined);
  if (
    !secrets.some((secret) =>
      isSigned(secret, publicUrl + request.url, form, String(request.headers['x-twilio-signature'] ?? '')),
    )
  ) {
    log('bad-signature');
    return [403, 'The signature is wrong.'];
  }
  return answer(form);
}

/** Twilio waits 15 seconds at most, so the text is only stored here, and answered later. */
async function receive({ app }: Service, reception: Reception, form: URLSearchParams): Promise<HttpAnswer> {
  const [sid, sender, to, body] = ['MessageSid', 'From', 'To', 'Body'].map((name) => form.get(name) ?? '');
  const [lat, lon] = ['Latitude', 'Longitude'].map((name) => Number.parseFloat(form.get(name) ?? ''));
  const text = withFix(body, [lon, lat]);
  if (!sid || !sender || !to) return [400, 'MessageSid, From and To are needed.'];
  const unanswered = { sid, to, text, receivedAt: app.store.now() };
  return [200, toTwiml(await reception.take({ sender, unanswered, optOutType: form.get('OptOutType') })), 'text/xml'];
}

/** Undefined when the body is too large. The rest is read and discarded, so that the client can read our refusal. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.webhookBytes) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks).toString())).on('error', reject);
  });
}

async function health({ app }: Service): Promise<HttpAnswer> {
  const store = app.config.redisUrl ? 'redis' : 'files';
  const fault = await app.store.check().then(() => undefined, toNamedError);
  return [fault ? 503 : 200, JSON.stringify({ ok: !fault, store, error: fault?.code }), 'application/json'];
}
