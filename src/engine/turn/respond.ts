// One text in, one reply out: a fixed reply (SOS, STOP), or else read the text, call tools, check the draft and compose. It prints nothing.

import { waitAtMost } from '../../base/deadline.ts';
import { UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { SECOND } from '../../base/time.ts';
import type { Agent, Arrival } from './arrival.ts';
import { arrive, logTurn } from './arrival.ts';
import type { Answer, ReaderResult } from './assistant.ts';
import { composeMore, composePlainly, HELP } from './compose.ts';
import type { FixedReply } from './fixed.ts';
import { asksForMore, emergencyReply, fixedReply, OPTED_OUT } from './fixed.ts';
import { answerByModel } from './model/answer.ts';
import { askReader, emergencyOf, NO_READER } from './reader.ts';
import type { Reply, UnloggedReply } from './reply.ts';
import { finishFixed, finishTurn } from './reply.ts';
import type { Turn, TurnOptions } from './turn.ts';
import { openTurn } from './turn.ts';

export interface RespondOptions extends Omit<TurnOptions, 'replacesMore'> {
  /** Which of the app's assistants answers. */
  tools?: string;
  /** Cancels the turn, which then rejects and leaves the history as it was. */
  signal?: AbortSignal;
}

/** How long a finished reply waits for a late reader, which may yet find an emergency. A caller gets only one reply. */
const REPLY_WAITS_FOR_READING = 2 * SECOND;

export async function respond(
  agent: Agent,
  sessionId: string,
  text: string,
  options: RespondOptions = {},
): Promise<Reply> {
  const arrival = await arrive(agent, sessionId, text, options);
  return logTurn(arrival, options, answer(arrival, text, options));
}

/** For a front end that reads each text on arrival, so that an emergency never waits in line. */
export function respondFixed(arrival: Arrival, fixed: FixedReply, reader = NO_READER): Promise<Reply> {
  arrival.steps.push(...reader.steps);
  return logTurn(arrival, {}, finishFixed(arrival, fixed));
}

/** `text` is whole, though the arrival's may be cut. */
async function answer(arrival: Arrival, text: string, options: RespondOptions): Promise<UnloggedReply> {
  const fixed = fixedReply(arrival);
  if (fixed) return finishFixed(arrival, fixed, options.device);
  if (asksForMore(arrival)) return answerAsRead(arrival, text, NO_READER, options);
  if (options.reader) return answerAsRead(arrival, text, options.reader, options);

  const done = new AbortController();
  const turn = { ...arrival, signal: AbortSignal.any([arrival.signal, done.signal]) };
  const { reader, late } = await askReader(turn);
  if (!late) return answerAsRead(arrival, text, reader, options);

  // The turn goes on without the reader's answer, but is abandoned if that answer turns out to be an emergency.
  const alarm = late.then(
    (result) => {
      const urgent = emergencyOf(arrival, result);
      // Log an unused answer as a failure, so that a replay goes without it too.
      const unused = { response: null, error: reader.failure };
      arrival.steps.unshift(...result.steps.map((step) => (urgent ? step : { ...step, ...unused })));
      return urgent;
    },
    () => undefined,
  );
  const cleared = waitAtMost(REPLY_WAITS_FOR_READING, alarm).then((urgent) => urgent && done.abort());
  const ordinary = answerAsRead({ ...turn, cleared }, text, reader, options);
  try {
    const urgent = await Promise.race([alarm, ordinary.then(() => undefined)]);
    return urgent ? await finishFixed(arrival, urgent, options.device) : await ordinary;
  } finally {
    done.abort();
  }
}

async function answerAsRead(
  arrival: Arrival,
  text: string,
  reader: ReaderResult,
  options: RespondOptions,
): Promise<UnloggedReply> {
  const { assistant, session } = arrival;
  arrival.steps.push(...reader.steps);
  const urgent = emergencyOf(arrival, reader);
  if (urgent || session.memory.optedOut) return finishFixed(arrival, urgent ?? OPTED_OUT, options.device);
  if (!text.trim() || text.length > LIMITS.messageCharacters) {
    throw new UserError('bad-message', `A message needs 1 to ${LIMITS.messageCharacters} characters.`, {
      hint: 'Text HELP for what to ask.',
    });
  }
  const isMore = asksForMore(arrival) || (!!reader.answer && assistant.reader?.wantsMore(reader.answer));
  if (!isMore) return takeTurn(arrival, { ...options, reader });
  if (assistant.isMoreStale?.(arrival)) return takeTurn(arrival, { ...options, reader: NO_READER, replacesMore: true });
  const turn = await openTurn(arrival, { ...options, reader });
  return finishTurn(turn, { by: 'fixed' }, await (assistant.composeMore ?? composeMore)(turn));
}

async function takeTurn(arrival: Arrival, options: TurnOptions): Promise<UnloggedReply> {
  const { agent, assistant } = arrival;
  const { open = openTurn, answerWithoutModel = sendHelp, compose = composePlainly } = assistant;
  const turn = await open(arrival, options);
  const byModel = await answerByModel(agent, { ...assistant, compose }, turn);
  if (byModel === 'emergency') {
    const urgent = emergencyReply(arrival, { answer: options.reader?.answer });
    return finishFixed({ ...arrival, session: turn.session }, urgent);
  }
  const said = byModel ?? (await answerWithoutModel(turn));
  const start = performance.now();
  return finishTurn(turn, said, await compose(said, turn), start);
}

async function sendHelp({ warnings }: Turn): Promise<Answer> {
  if (warnings.length === 0)
    warnings.push({
      code: 'model-unavailable',
      message: 'With no model, the reply is the help. It needs ANTHROPIC_API_KEY.',
    });
  return { by: 'keywords', said: [HELP] };
}
