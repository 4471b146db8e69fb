// What became of a message after Twilio took it.
import { Recent } from './recent.ts';
import type { Service } from './settings.ts';

/** By Twilio's status. The others are steps on the way. */
const EVENTS = new Map([
  ['sent', 'sent'],
  ['delivered', 'delivered'],
  ['undelivered', 'not-delivered'],
  ['failed', 'not-delivered'],
  ['canceled', 'not-delivered'],
]);

/** It names the text that was answered, so that any machine can log a callback without the store. */
export function statusUrlOf({ publicUrl }: Service, sid: string, part: string): string {
  return `${publicUrl}/status?${new URLSearchParams({ sid: sid.replace(/!$/, ''), part })}`;
}

/** Gives the function that logs one callback, which is false for a form that is none. */
export function statusLog({ aliasOf, log }: Service): (form: URLSearchParams, query: URLSearchParams) => boolean {
  const logged = new Recent();
  return (form, query) => {
    const [messageSid, status, to] = ['MessageSid', 'MessageStatus', 'To'].map((name) => form.get(name));
    if (!messageSid || !status) return false;
    const event = EVENTS.get(status);
    // Callbacks come out of order, and a late "sent" must not read as if a lost message had gone after all.
    const isOutOfDate = event === 'sent' && logged.has(`${messageSid} not-delivered`);
    if (event && !isOutOfDate && logged.add(`${messageSid} ${event}`)) {
      log(event, {
        sid: query.get('sid') ?? undefined,
        sender: to ? aliasOf(to) : undefined,
        part: query.get('part') ?? undefined,
        messageSid,
        status,
        errorCode: Number(form.get('ErrorCode')) || undefined,
      });
    }
    return true;
  };
}
