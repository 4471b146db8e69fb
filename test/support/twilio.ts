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

/** Points the sandbox at the stand-in, which keeps texts in `sent`, maps in `maps` and both in `all`. Set `refuse` to a function of a message that gives a Reply, to fail it. */
export async function standInTwilio(box) {
  const twilio = { all: [], sent: [], maps: [], refuse: () => undefined };
  const server = await serve(({ path, headers, body }) => {
    const message = Object.fromEntries(new URLSearchParams(body));
    if (
      path !== `/2010-04-01/Accounts/${ACCOUNT}/Messages.json` ||
      headers.authorization !== `Basic ${btoa(`${ACCOUNT}:${TOKEN}`)}`
    )
      return new Reply(401, { code: 20003 });
    if (!(message.Body || message.MediaUrl) || message.Body?.length > 1600 || message.From !== OUR_NUMBER)
      return new Reply(400, { code: 21617 });
    if (!/^[1-9]\d*$/.test(message.ValidityPeriod) || message.ValidityPeriod > 36_000)
      return new Reply(400, { code: 90007 });
    const refusal = twilio.refuse(message);
    if (refusal) return refusal;
    Object.assign(message, {
      sid: `${message.MediaUrl ? 'MM' : 'SM'}out${twilio.all.push(message)}`,
      at: performance.now(),
    });
    twilio[message.MediaUrl ? 'maps' : 'sent'].push(message);
    return new Reply(201, { sid: message.sid, status: 'queued' });
  });
  Object.assign(box.env, {
    TWILIO_ACCOUNT_SID: ACCOUNT,
    TWILIO_AUTH_TOKEN: TOKEN,
    RIDGETEXT_PUBLIC_URL: PUBLIC_URL,
    RIDGETEXT_URL_TWILIO: server.url,
  });
  const until =
    (list) =>
    async (count, timeout = 30_000) => {
      await expect.poll(() => list.length, { timeout }).toBeGreaterThanOrEqual(count);
      return list;
    };
  Object.assign(twilio, { until: until(twilio.sent), untilMaps: until(twilio.maps) });
  return twilio;
}

/** Starts `serve` or `worker`, and waits for its first line. */
export async function startService(box, ...args) {
  const running = box.start(args);
  await expect.poll(() => running.printed.stdout + running.printed.stderr, { timeout: 30_000 }).toContain('\n');
  expect(running.printed.stderr).toBe('');
  return running;
}

export async function startServe(box, ...args) {
  const running = await startService(box, 'serve', '--port', '0', ...args);
  return { ...running, ...asTwilio(`http://127.0.0.1:${logOf(running)[0].port}`) };
}

export function asTwilio(url) {
  function signed(path, form, { token = TOKEN, signedUrl = PUBLIC_URL + path }) {
    const headers = { 'x-twilio-signature': getExpectedTwilioSignature(token, signedUrl, form) };
    return fetch(url + path, { method: 'POST', headers, body: new URLSearchParams(form) });
  }
  return {
    url,
    post: (Body, { token, signedUrl, ...fields } = {}) =>
      signed(
        '/sms',
        {
          MessageSid: `SM${nextSid++}`,
          AccountSid: ACCOUNT,
          From: HIKER,
          To: OUR_NUMBER,
          Body,
          NumMedia: '0',
          FromCity: '',
          ...fields,
        },
        { token, signedUrl },
      ),
    /** Tells what became of a message that the stand-in took. */
    callBack: ({ StatusCallback, sid, To, From }, MessageStatus, { token, ...fields } = {}) =>
      signed(
        StatusCallback.replace(PUBLIC_URL, ''),
        { MessageSid: sid, MessageStatus, To, From, ...fields },
        { token },
      ),
  };
}

/** The status of a webhook's response, and the text in it if it has one. */
export async function answerIn(posting) {
  const response = await posting;
  return [response.status, /<Response><Message>(.*)<\/Message><\/Response>/s.exec(await response.text())?.[1]];
}
