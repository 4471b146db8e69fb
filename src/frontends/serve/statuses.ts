// What became of a message after Twilio took it.
import { handleLostText } from './alerts.ts';
import { RecentKeys } from './recent.ts';
import type { WorkQueue } from './runner.ts';
import type { Service } from './settings.ts';
import { UNSUBSCRIBED } from './twilio.ts';

/** The event to log for each of Twilio's statuses. The other statuses are intermediate, and not logged. */
const EVENTS = new Map([
  ['sent', 'sent'],
  ['delivered', 'delivered'],
  ['undelivered', 'not-delivered'],
  ['failed', 'not-delivered'],
  ['canceled', 'not-delivered'],
]);

/** The callback URL names the text that was answered, so that any machine can handle the callback. */
export function statusUrlOf({ publicUrl }: Service, sid: string, part: string): string {
  return `${publicUrl}/status?${new URLSearchParams({ sid: sid.replace(/!$/, ''), part })}`;
}

/** Gives the handler of status callbacks, which returns false for a form that is not one. */
export function statusHandler(
  service: Service,
  workQueue: WorkQueue,
): (form: URLSearchParams, query: URLSearchParams) => Promise<boolean> {
  const { aliasOf, log } = service;
  const logged = new RecentKeys();
  return async (form, query) => {
    const [messageSid, status, to] = ['MessageSid', 'MessageStatus', 'To'].map((name) => form.get(name));
    if (!messageSid || !status) return false;
    const event = EVENTS.get(status);
    const [sid, part] = ['sid', 'part'].map((name) => query.get(name) ?? undefined);
    const errorCode = Number(form.get('ErrorCode')) || undefined;
    if (event === 'not-delivered' && to && sid && part === 'text')
      await handleLostText(service, workQueue, to, sid, errorCode === UNSUBSCRIBED);
    // Callbacks come out of order, and a late "sent" must not read as if a lost message had gone after all.
    const isOutOfDate = event === 'sent' && logged.has(`${messageSid} not-delivered`);
    if (event && !isOutOfDate && logged.add(`${messageSid} ${event}`))
      log(event, { sid, sender: to ? aliasOf(to) : undefined, part, messageSid, status, errorCode });
    return true;
  };
}
