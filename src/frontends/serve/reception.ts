// Takes a text into the store or, when the store fails or hangs, answers it in the webhook's own response.

import { SystemError, toNamedError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import { newSession } from '../../engine/store/session.ts';
import { type FixedReply, fixedReply } from '../../engine/turn/fixed.ts';
import { askReader, emergencyOf } from '../../engine/turn/reader.ts';
import { accept, type Intake, withdraw } from './accept.ts';
import { keepTrying } from './keep-trying.ts';
import { RecentKeys } from './recent.ts';
import type { Runner } from './runner.ts';
import type { Service } from './settings.ts';

/** How long an emergency waits for the store. */
const URGENT_WAIT = 1.5 * SECOND;

/** How long any other text waits. Twilio allows 15 s for all its tries, and the second must fit. */
const USUAL_WAIT = 6 * SECOND;

export class Reception {
  readonly #service: Service;
  readonly #runner: Runner;
  readonly #refused = new RecentKeys();
  readonly #apologised = new RecentKeys();
  readonly #withdrawing = new Set<string>();

  constructor(service: Service, runner: Runner) {
    this.#service = service;
    this.#runner = runner;
  }

  /** Gives the text for the response, if it is to have one. It throws if Twilio should try again. */
  async take(intake: Intake): Promise<string | undefined> {
    const { aliasOf, log } = this.#service;
    const deadline = performance.now() + USUAL_WAIT;
    // If Twilio repeats a text, our response was lost, so any copy in the store is needed after all.
    this.#withdrawing.delete(intake.unanswered.sid);
    const storing = this.#store(intake);
    if (!(await faultWithin(storing, URGENT_WAIT))) return undefined;

    // If the small model has been asked, the delay so far may be the model's, so the store gets another wait.
    const urgentWait = intake.reading ? URGENT_WAIT : 0;
    const fixed = await this.#replyWithoutStore(intake);
    const isUrgent = fixed?.kind === 'emergency' || fixed?.kind === 'help';
    const fault = await faultWithin(storing, isUrgent ? urgentWait : deadline - performance.now());
    if (!fault) return undefined;

    const text = isUrgent ? fixed.text : this.#apology(intake, fixed);
    if (!text) throw fault;
    if (isUrgent) {
      intake.isAnswered = true;
      void this.#withdraw(intake, storing);
    }
    const { sender, unanswered } = intake;
    const kind = isUrgent ? fixed.kind : 'not-checked';
    log('answered-directly', { sid: unanswered.sid, sender: aliasOf(sender), kind, code: toNamedError(fault).code });
    return text;
  }

  async #store(intake: Intake): Promise<void> {
    const { aliasOf, log } = this.#service;
    const { sender, unanswered } = intake;
    const { verdict, lanes } = await accept(this.#service, this.#runner, intake);
    if (intake.isAnswered) return;
    await Promise.all(lanes.map((lane) => this.#runner.wake({ sender, lane })));
    log('received', { sid: unanswered.sid, sender: aliasOf(sender), verdict });
  }

  /** The fixed or emergency reply, if one is due. If the session could not be read, a new one is assumed. */
  async #replyWithoutStore(intake: Intake): Promise<FixedReply | undefined> {
    const { app: agent, assistant } = this.#service;
    const { session = newSession(), unanswered } = intake;
    const text = unanswered.text.slice(0, LIMITS.messageCharacters);
    const arrival = { agent, assistant, text, session, signal: new AbortController().signal };
    const fixed = fixedReply(arrival);
    if (fixed) return fixed;
    intake.reading ??= askReader(arrival);
    return emergencyOf(arrival, (await intake.reading).reader);
  }

  /**
   * The first try is refused, as the next may find the store back, or reach another machine. After that they are told,
   * since silence could pass for "nothing to report": once a minute, so that an auto-responder cannot keep it going.
   */
  #apology({ sender, unanswered, session }: Intake, fixed?: FixedReply): string | undefined {
    const wantsSilence = fixed ? fixed.kind !== 'start' : session?.memory.optedOut;
    if (wantsSilence || this.#refused.add(unanswered.sid)) return undefined;
    return this.#apologised.add(`${sender} ${Math.floor(Date.now() / MINUTE)}`)
      ? this.#service.assistant.apologies.fault
      : undefined;
  }

  /** Removes an answered text from the store. A write that seemed lost may still land, and cause a second reply. */
  async #withdraw({ sender, unanswered, session }: Intake, storing: Promise<void>): Promise<void> {
    // With no session read, nothing was written, and no write starts once the text is answered.
    if (!session) return;
    const { mailboxes } = this.#runner;
    const { sid } = unanswered;
    this.#withdrawing.add(sid);
    const attempt = () =>
      mailboxes.update(sender, (mailbox) => this.#withdrawing.has(sid) && withdraw(mailbox, unanswered));
    // Try at once, in case only the queue hangs, and again once no write can still be in flight.
    await Promise.allSettled([attempt(), storing]);
    await keepTrying(attempt).catch(() => undefined);
    this.#withdrawing.delete(sid);
  }
}

/** Undefined if the work is done in time. */
function faultWithin(work: Promise<void>, ms: number): Promise<unknown> {
  return new Promise((resolve) => {
    const late = (): void =>
      resolve(new SystemError('store-unavailable', 'The store did not answer in time.', { hint: 'Check the store.' }));
    const timer = setTimeout(late, Math.max(0, ms));
    work.then(() => resolve(undefined), resolve).finally(() => clearTimeout(timer));
  });
}
