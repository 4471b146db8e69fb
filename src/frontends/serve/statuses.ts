// What became of a message after Twilio took it.
import { afterLoss } from './alerts.ts';
import { Recent } from './recent.ts';
import type { Post } from './runner.ts';
import type { Service } from './settings.ts';
import { UNSUBSCRIBED } from './twilio.ts';

/** By Twilio's status. The others are steps on the way. */
const EVENTS = new Map([
  ['sent', 'sent'],
  ['delivered', 'delivered'],
  ['undelivered', 'not-delivered'],
  ['failed', 'not-delivered'],
  ['canceled', 'not-delivered'],
]);

/** It names the text that was answered, so that any machine can take a callback. */
export function statusUrlOf({ publicUrl }: Service, sid: string, part: string): string {
  return `${publicUrl}/status?${new URLSearchParams({ sid: sid.replace(/!$/, ''), part })}`;
}

/** Gives the function that takes one callback, which is false for a form that is none. */
export function statusHandler(
  service: Service,
  post: Post,
): (form: URLSearchParams, query: URLSearchParams) => Promise<boolean> {
  const { aliasOf, log } = service;
  const logged = new Recent();
  return async (form, query) => {
    const [messageSid, status, to] = ['MessageSid', 'MessageStatus', 'To'].map((name) => form.get(name));
    if (!messageSid || !status) return false;
    const event = EVENTS.get(status);
    const [sid, part] = ['sid', 'part'].map((name) => query.get(name) ?? undefined);
    const errorCode = Number(form.get('ErrorCode')) || undefined;
    if (event === 'not-delivered' && to && sid && part === 'text')
      await afterLoss(service, post, to, sid, errorCode === UNSUBSCRIBED);
    // Callbacks come out of order, and a late "sent" must not read as if a lost message had gone after all.
    const isOutOfDate = event === 'sent' && logged.has(`${messageSid} not-delivered`);
    if (event && !isOutOfDate && logged.add(`${messageSid} ${event}`))
      log(event, { sid, sender: to ? aliasOf(to) : undefined, part, messageSid, status, errorCode });
    return true;
  };
}
