import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNamedError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { accept } from './accept.ts';
import type { Runner } from './runner.ts';
import type { Service } from './settings.ts';
import { isSigned } from './twilio.ts';

type HttpAnswer = [status: number, body: string | Buffer, type?: string];

const ACCEPTED: HttpAnswer = [200, '<?xml version="1.0" encoding="UTF-8"?><Response/>', 'text/xml'];
const NOT_FOUND: HttpAnswer = [404, 'Not found.'];

export async function handle(
  service: Service,
  runner: Runner,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [status, body, type = 'text/plain'] = await route(service, runner, request).catch((error): HttpAnswer => {
    service.log('request-failed', { code: toNamedError(error).code });
    return [503, 'Try again.'];
  });
  response.writeHead(status, {
    'content-type': type,
    'content-length': Buffer.byteLength(body),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(status === 413 && { connection: 'close' }),
  });
  response.end(body);
}

async function route(service: Service, runner: Runner, request: IncomingMessage): Promise<HttpAnswer> {
  const [path] = (request.url ?? '').split('?');
  if (path === '/sms') return request.method === 'POST' ? receive(service, runner, request) : [405, 'Use POST.'];
  if (request.method !== 'GET' && request.method !== 'HEAD') return NOT_FOUND;
  if (path === '/health') return health(service);
  const image = path.startsWith('/maps/') ? await service.app.mapFiles.find(path.slice('/maps/'.length)) : undefined;
  return image ? [200, image, 'image/jpeg'] : NOT_FOUND;
}

/** Twilio waits 15 seconds at most, so the text is only stored here, and answered later. */
async function receive(service: Service, runner: Runner, request: IncomingMessage): Promise<HttpAnswer> {
  const { authToken, publicUrl, aliasOf, log } = service;
  const body = await readBody(request);
  if (body === undefined) return [413, 'Too large.'];
  const form = new URLSearchParams(body);
  // Behind a proxy, only the configured URL is the one that Twilio signed.
  if (!isSigned(authToken, publicUrl + request.url, form, String(request.headers['x-twilio-signature'] ?? ''))) {
    log('bad-signature');
    return [403, 'The signature is wrong.'];
  }
  const [sid, sender, to, text] = ['MessageSid', 'From', 'To', 'Body'].map((name) => form.get(name) ?? '');
  if (!sid || !sender || !to) return [400, 'MessageSid, From and To are needed.'];

  const { verdict, lanes } = await accept(service, runner.mailboxes, sender, {
    sid,
    to,
    text,
    receivedAt: service.app.store.now(),
  });
  await Promise.all(lanes.map((lane) => runner.wake({ sender, lane })));
  log('received', { sid, sender: aliasOf(sender), verdict });
  return ACCEPTED;
}

/** Undefined when it is too large. The rest is then let go by, so that the sender gets to read our refusal. */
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
