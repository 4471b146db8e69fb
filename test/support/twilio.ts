// A stand-in for Twilio. Its requests to us are signed by Twilio's own SDK.
import { getExpectedTwilioSignature } from 'twilio/lib/webhooks/webhooks.js';
import { expect } from 'vitest';
import { Reply, serve } from './server.ts';

export const [ACCOUNT, TOKEN, PUBLIC_URL, OUR_NUMBER] = [
  'AC123',
  'test-token-9f8e7d',
  'https://sms.example.test/fires',
  '+15555550199',
];
export const HIKER = '+15555550100';

let nextSid = 0;

export const logOf = ({ printed }) =>
  printed.stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Points the sandbox at the stand-in. Set `refuse` to a function of a message that gives a Reply, to fail it. */
export async function standInTwilio(box) {
  const twilio = { sent: [], refuse: () => undefined };
  const server = await serve(({ path, headers, body }) => {
    const message = Object.fromEntries(new URLSearchParams(body));
    if (
      path !== `/2010-04-01/Accounts/${ACCOUNT}/Messages.json` ||
      headers.authorization !== `Basic ${btoa(`${ACCOUNT}:${TOKEN}`)}`
    )
      return new Reply(401, { code: 20003 });
    if (!message.Body || message.Body.length > 1600 || message.From !== OUR_NUMBER)
      return new Reply(400, { code: 21617 });
    return twilio.refuse(message) ?? new Reply(201, { sid: `SM${twilio.sent.push(message)}`, status: 'queued' });
  });
  Object.assign(box.env, {
    TWILIO_ACCOUNT_SID: ACCOUNT,
    TWILIO_AUTH_TOKEN: TOKEN,
    RIDGETEXT_PUBLIC_URL: PUBLIC_URL,
    RIDGETEXT_URL_TWILIO: server.url,
  });
  twilio.until = async (count, timeout = 30_000) => {
    await expect.poll(() => twilio.sent.length, { timeout }).toBeGreaterThanOrEqual(count);
    return twilio.sent;
  };
  return twilio;
}

/** Starts `serve` or `worker`, and waits for its first line. */
export async function startService(box, ...args) {
  const running = box.start(args);
  await expect.poll(() => running.printed.stdout + running.printed.stderr, { timeout: 30_000 }).toContain('\n');
  expect(running.printed.stderr).toBe('');
  return running;
}

export async function startServe(box) {
  const running = await startService(box, 'serve', '--port', '0');
  const url = `http://127.0.0.1:${logOf(running)[0].port}`;
  function post(
    Body,
    { From = HIKER, MessageSid = `SM${nextSid++}`, token = TOKEN, signedUrl = `${PUBLIC_URL}/sms` } = {},
  ) {
    const form = { MessageSid, AccountSid: ACCOUNT, From, To: OUR_NUMBER, Body, NumMedia: '0', FromCity: '' };
    const headers = { 'x-twilio-signature': getExpectedTwilioSignature(token, signedUrl, form) };
    return fetch(`${url}/sms`, { method: 'POST', headers, body: new URLSearchParams(form) });
  }
  return { ...running, url, post };
}
