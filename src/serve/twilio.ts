import { createHmac, timingSafeEqual } from 'node:crypto';
import { SourceError } from '../errors.ts';
import type { Service } from './settings.ts';

export interface Outgoing {
  to: string;
  from: string;
  body: string;
  mediaUrl?: string;
}

export interface Delivery {
  /** "refused" will be refused again; "failed" may not fail again. */
  outcome: 'sent' | 'opted-out' | 'refused' | 'failed';
  /** Twilio's own. */
  errorCode?: number;
}

const UNSUBSCRIBED = 21610;

/** Over the public URL and every parameter, sorted by name. Twilio signs some URLs with their port and some without. */
export function isSigned(authToken: string, url: string, form: URLSearchParams, signature: string): boolean {
  const names = [...new Set(form.keys())].sort();
  const fields = names.flatMap((name) => [...new Set(form.getAll(name))].sort().map((value) => name + value)).join('');
  const { protocol, port } = new URL(url);
  const withPort = (wanted: string): string => url.replace(/^(\w+:\/\/[^/?]+?)(:\d+)?(?=[/?]|$)/, `$1${wanted}`);
  const given = Buffer.from(signature, 'base64');
  return [withPort(''), withPort(`:${port || (protocol === 'https:' ? 443 : 80)}`)].some((signed) => {
    const expected = createHmac('sha1', authToken)
      .update(signed + fields)
      .digest();
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}

/** One attempt. It takes no signal: a send that was cut off may have gone, and would then go twice. */
export async function send(
  { app, accountSid, authToken }: Service,
  { to, from, body, mediaUrl }: Outgoing,
): Promise<Delivery> {
  try {
    const reply = await app.services.http.request({
      label: 'Twilio',
      service: 'TWILIO',
      url: `https://api.twilio.com/2010-04-01/Accounts/${encodeURIComponent(accountSid)}/Messages.json`,
      init: {
        method: 'POST',
        headers: { authorization: `Basic ${btoa(`${accountSid}:${authToken}`)}` },
        body: new URLSearchParams({ To: to, From: from, Body: body, ...(mediaUrl && { MediaUrl: mediaUrl }) }),
      },
      accept: [400, 401, 403, 404, 429],
      retries: 0,
    });
    if (reply.status < 300) return { outcome: 'sent' };
    const errorCode = Number(/"code"\s*:\s*(\d+)/.exec(reply.body.toString())?.[1] ?? reply.status);
    if (errorCode === UNSUBSCRIBED) return { outcome: 'opted-out', errorCode };
    // Wrong credentials can be put right, and the reply is then still owed.
    return { outcome: reply.status === 400 ? 'refused' : 'failed', errorCode };
  } catch (error) {
    if (error instanceof SourceError) return { outcome: 'failed' };
    throw error;
  }
}
