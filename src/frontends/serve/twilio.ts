import { createHmac, timingSafeEqual } from 'node:crypto';
import { escapeUTF8 } from 'entities/escape';
import { SourceError } from '../../base/errors.ts';
import type { Service } from './settings.ts';

export interface Outgoing {
  to: string;
  from: string;
  /** Empty for a map. */
  body: string;
  mediaUrl?: string;
  /** How long it may wait in Twilio's queue. */
  validSeconds: number;
  statusUrl?: string;
}

export interface Delivery {
  /** "queued" is not yet sent: a callback tells the rest. "refused" will be refused again; "failed" may not fail again. */
  outcome: 'queued' | 'opted-out' | 'refused' | 'failed';
  /** Twilio's error code, or else the HTTP status. */
  errorCode?: number;
  messageSid?: string;
}

export const UNSUBSCRIBED = 21610;
const BAD_CALLBACK_URL = 21609;
const SHA256_BYTES = 32;

const BARE_STOP = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout)$/i;

/** Whether Twilio confirms this STOP itself. It does so only for a bare keyword, with no device link or full stop. */
export function twilioConfirmsStop(text: string): boolean {
  return BARE_STOP.test(text.trim());
}

/** The answer to a webhook. Twilio sends a text in it to whoever wrote. */
export function toTwiml(text?: string): string {
  const response = text ? `<Response><Message>${escapeUTF8(text)}</Message></Response>` : '<Response/>';
  return `<?xml version="1.0" encoding="UTF-8"?>${response}`;
}

/** The signature covers the public URL and every parameter, sorted by name. Twilio signs some URLs without the port. */
export function isSigned(secret: string, url: string, form: URLSearchParams, signature: string): boolean {
  const names = [...new Set(form.keys())].sort();
  const fields = names.flatMap((name) => [...new Set(form.getAll(name))].sort().map((value) => name + value)).join('');
  const { protocol, port } = new URL(url);
  const withPort = (wanted: string): string => url.replace(/^(\w+:\/\/[^/?]+?)(:\d+)?(?=[/?]|$)/, `$1${wanted}`);
  const given = Buffer.from(signature, 'base64');
  // A shared key can sign with either, and an auth token only with SHA-1.
  const hash = given.length === SHA256_BYTES ? 'sha256' : 'sha1';
  return [withPort(''), withPort(`:${port || (protocol === 'https:' ? 443 : 80)}`)].some((signed) => {
    const expected = createHmac(hash, secret)
      .update(signed + fields)
      .digest();
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}

/** One attempt. It takes no signal: a send that was cut off may have gone, and would then go twice. */
export async function send(service: Service, message: Outgoing): Promise<Delivery> {
  const { app, accountSid, authToken } = service;
  const { to, from, body, mediaUrl, validSeconds, statusUrl } = message;
  try {
    const reply = await app.services.http.request({
      label: 'Twilio',
      service: 'TWILIO',
      url: `https://api.twilio.com/2010-04-01/Accounts/${encodeURIComponent(accountSid)}/Messages.json`,
      init: {
        method: 'POST',
        headers: { authorization: `Basic ${btoa(`${accountSid}:${authToken}`)}` },
        body: new URLSearchParams({
          To: to,
          From: from,
          ...(body && { Body: body }),
          ...(mediaUrl && { MediaUrl: mediaUrl }),
          ValidityPeriod: String(validSeconds),
          ...(statusUrl && { StatusCallback: statusUrl }),
        }),
      },
      accept: [400, 401, 403, 404, 429],
      retries: 0,
    });
    if (reply.status < 300)
      return { outcome: 'queued', messageSid: /"sid"\s*:\s*"(\w+)"/.exec(reply.body.toString())?.[1] };
    const errorCode = Number(/"code"\s*:\s*(\d+)/.exec(reply.body.toString())?.[1] ?? reply.status);
    if (errorCode === UNSUBSCRIBED) return { outcome: 'opted-out', errorCode };
    if (errorCode === BAD_CALLBACK_URL && statusUrl) {
      service.log('status-url-refused', { errorCode });
      return await send(service, { ...message, statusUrl: undefined });
    }
    // Wrong credentials can be put right, and the reply is then still owed.
    return { outcome: reply.status === 400 ? 'refused' : 'failed', errorCode };
  } catch (error) {
    if (error instanceof SourceError) return { outcome: 'failed' };
    throw error;
  }
}
