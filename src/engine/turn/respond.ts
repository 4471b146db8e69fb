// One text in, one reply out: a fixed reply (SOS, STOP), or else read the text, call tools, check the draft and compose. It prints nothing.

import { waitAtMost } from '../../base/deadline.ts';
import { UserError } from '../../base/errors.ts';
import { DEFAULT_RADIUS_MILES, LIMITS } from '../../base/limits.ts';
import type { Origin } from '../../base/status.ts';
import { SECOND } from '../../base/time.ts';
import { answerOfData } from '../../data/assistant.ts';
import { recentHiker } from '../../places/hiker.ts';
import type { Lookup } from '../../places/lookup.ts';
import { wordsFor } from '../../wildfire/languages/words.ts';
import { phrasesOf } from '../../wildfire/read/grammar/vocabulary.ts';
import { commandIn } from '../../wildfire/read/grammar/whole-text.ts';
import { placeHiker } from '../../wildfire/read/position.ts';
import {
  askReader,
  inUsualTime,
  type ReaderAnswer,
  type ReaderResult,
  type Readings,
} from '../../wildfire/read/reader.ts';
import { emergencyIn, isEmergency, read } from '../../wildfire/read/reading.ts';
import { compose } from '../../wildfire/reply/compose.ts';
import type { FireTurn } from '../../wildfire/reply/fire-turn.ts';
import { answerByKeywords } from '../../wildfire/reply/keywords/keywords.ts';
import { stampOf } from '../../wildfire/report/facts.ts';
import { type ToolSet, toolsOf } from '../../wildfire/tools/list.ts';
import type { Device } from '../sms/parts.ts';
import type { Exchange, Memory } from '../store/session.ts';
import { Dispatcher } from '../tools/dispatch.ts';
import type { Workspace } from '../tools/tool.ts';
import { type Agent, type Arrival, arrive, logged } from './arrival.ts';
import { emergencyReply, type FixedReply, fixedReply, OPTED_OUT } from './fixed.ts';
import { answerByModel } from './model/answer.ts';
import { fitReply, isUnsentStale, unsentLines } from './more.ts';
import { finishFixed, finishTurn, type Reply, type UnloggedReply } from './reply.ts';
import { startTurn, type Turn, type TurnEvent } from './turn.ts';

export interface RespondOptions {
  /** Remembered for later turns. The text itself may change it. */
  device?: Device;
  tools?: ToolSet;
  /** For a text that has waited: its position is as old as it is. */
  sentAt?: number;
  /** The number of ours that a real phone texted. */
  ourNumber?: string;
  /** The id by which the loss of the reply will be reported. */
  textId?: string;
  /** For a text that was read when it arrived. */
  reader?: ReaderResult;
  onEvent?: (event: TurnEvent) => void;
  /** Cancels the turn, which then rejects and leaves the history as it was. */
  signal?: AbortSignal;
}

type Conversation = NonNullable<Lookup['conversation']>;

/** A caller gets only one reply, so one that is ready waits a little longer for a reading that is late. */
const REPLY_WAITS_FOR_READING = 2 * SECOND;

const NO_READER: ReaderResult = { steps: [] };

export async function respond(
  agent: Agent,
  sessionId: string,
  text: string,
  options: RespondOptions = {},
): Promise<Reply> {
  const arrival = await arrive(agent, sessionId, text, options.signal);
  return logged(arrival, options, answer(arrival, text, options));
}

/** For a front door that reads a text on arrival, so that an emergency never waits in line. */
export function respondFixed(arrival: Arrival, fixed: FixedReply, reader = NO_READER): Promise<Reply> {
  arrival.steps.push(...reader.steps);
  return logged(arrival, {}, sendFixed(arrival, fixed));
}

async function answer(arrival: Arrival, text: string, options: RespondOptions): Promise<UnloggedReply> {
  const { agent, message, session } = arrival;
  const fixed = fixedReply(message, session, agent.store.now());
  if (fixed) return sendFixed(arrival, fixed, options);

  const isMore = commandIn(message, session.memory)?.kind === 'more';
  if (options.tools === 'data' || isMore || options.reader) {
    const reader = (options.tools !== 'data' && !isMore && options.reader) || NO_READER;
    return answerAsRead(arrival, text, { ...options, reader });
  }
  const done = new AbortController();
  const turn = { ...arrival, signal: AbortSignal.any([arrival.signal, done.signal]) };
  const { reader, late } = await askSmallModel(turn);
  if (!late) return answerAsRead(arrival, text, { ...options, reader });

  // The turn goes on without its reading, but gives way if that says emergency.
  const alarm = late.then(
    (result) => {
      const urgent = emergencyOf(arrival, result);
      // A replay must go without the reading too.
      const unused = { response: null, error: reader.failure };
      arrival.steps.unshift(...result.steps.map((step) => (urgent ? step : { ...step, ...unused })));
      return urgent;
    },
    () => undefined,
  );
  const cleared = waitAtMost(REPLY_WAITS_FOR_READING, alarm).then((urgent) => urgent && done.abort());
  const ordinary = answerAsRead({ ...turn, cleared }, text, { ...options, reader });
  try {
    const urgent = await Promise.race([alarm, ordinary.then(() => undefined)]);
    return urgent ? await sendFixed(arrival, urgent, options) : await ordinary;
  } finally {
    done.abort();
  }
}

async function answerAsRead(
  arrival: Arrival,
  text: string,
  options: RespondOptions & { reader: ReaderResult },
): Promise<UnloggedReply> {
  const { agent, message, session } = arrival;
  const { reader } = options;
  arrival.steps.push(...reader.steps);
  const isMore = commandIn(message, session.memory)?.kind === 'more';
  const urgent = options.tools === 'data' ? undefined : emergencyOf(arrival, reader);
  if (urgent || session.memory.optedOut) return sendFixed(arrival, urgent ?? OPTED_OUT, options);
  if (!text.trim() || text.length > LIMITS.messageCharacters) {
    throw new UserError('bad-message', `A message needs 1 to ${LIMITS.messageCharacters} characters.`, {
      hint: 'Try: fires near the PCT',
    });
  }
  const { wantsMore, coordinates, mile, place } = reader.answer ?? {};
  if (isMore || (wantsMore && (coordinates ?? mile ?? place) === null))
    return sendMore(arrival, { ...options, reader });
  if (options.tools !== 'data') return answerOfFires(arrival, { ...options, reader });
  const turn = await openTurn(arrival, options);
  const { by, lines } = await answerOfData(agent, turn);
  return finishTurn(turn, { by, ...fitReply(lines, turn) });
}

/** `last` is the exchange before it, when that is not yet in the history. */
export function askSmallModel(
  { agent, message, session, signal }: Pick<Arrival, 'agent' | 'message' | 'session' | 'signal'>,
  last?: Partial<Exchange>,
): Promise<Readings> {
  const model = message.typed ? agent.model : undefined;
  return inUsualTime(
    askReader(model, message, { memory: session.memory, last: last ?? session.history.at(-1) }, signal),
  );
}

export function emergencyOf(
  { agent, message, session }: Pick<Arrival, 'agent' | 'message' | 'session'>,
  { answer }: ReaderResult,
): FixedReply | undefined {
  return isEmergency(message, answer, session.memory) ? emergencyText({ agent, message, session }, answer) : undefined;
}

function emergencyText(
  { agent, message, session: { memory } }: Pick<Arrival, 'agent' | 'message' | 'session'>,
  answer?: ReaderAnswer,
): FixedReply {
  return emergencyReply(message, emergencyIn(message, answer, memory), memory, agent.store.now());
}

function sendFixed(
  { agent, sessionId, message: { text }, session, steps }: Arrival,
  fixed: FixedReply,
  { device = session.memory.device }: RespondOptions = {},
): Promise<UnloggedReply> {
  return finishFixed(agent.store, sessionId, fixed, { text, device, steps });
}

async function answerOfFires(arrival: Arrival, options: RespondOptions): Promise<UnloggedReply> {
  const { agent } = arrival;
  const turn = await openFireTurn(arrival, options);
  const { model, turnTimeoutMs } = agent;
  // Ending a watch must not depend on a model.
  const { request, isInGrammar } = turn.reading;
  const byModel =
    model && !(isInGrammar && request.says('stopWatching')) && (await answerByModel({ model, turnTimeoutMs }, turn));
  if (byModel === 'emergency')
    return sendFixed({ ...arrival, session: turn.session }, emergencyText(arrival, options.reader?.answer));
  const said = byModel || (await answerByKeywords(turn));
  const start = performance.now();
  return finishTurn(turn, { ...said, ...(await compose(said, turn)), start });
}

/** What has waited too long, or was measured from somewhere else, is out of date: a new check takes its place. */
async function sendMore(arrival: Arrival, options: RespondOptions): Promise<UnloggedReply> {
  const { agent, message, session } = arrival;
  const isOfFires = options.tools !== 'data';
  if (isOfFires && isUnsentStale(session.memory, agent.store.now(), message.fix)) {
    const [typed = 'update'] = phrasesOf(session.memory.language ?? 'en', 'update');
    return answerOfFires(
      { ...arrival, message: { ...message, typed, text: typed } },
      { ...options, reader: NO_READER },
    );
  }
  const turn = await openTurn(arrival, options);
  const stamp = isOfFires
    ? stampOf(await originOf(agent)).map(({ role, sentence }) => ({ role, text: sentence(turn.words) }))
    : [];
  return finishTurn(turn, {
    by: 'fixed',
    ...fitReply([...stamp, ...unsentLines(turn.session.memory, turn.words)], turn),
  });
}

async function openFireTurn(arrival: Arrival, options: RespondOptions): Promise<FireTurn> {
  const { agent: workspace, message, session, signal } = arrival;
  const now = workspace.store.now();
  const reading = await read(message, options.reader?.answer, session.memory, { workspace, signal });
  const settings = Object.fromEntries(Object.entries(reading.settings).filter(([, value]) => value));
  const placing = await placeHiker(
    reading,
    { ...session.memory, ...settings },
    { workspace, signal, at: options.sentAt ?? now },
  );
  const { unsent } = session.memory;
  // What waits for MORE was measured from where they were, so it is dated as stale.
  const learned = { ...settings, ...placing.learned, ...(placing.isNew && unsent && { unsent: { ...unsent, at: 0 } }) };
  const memory = { ...session.memory, ...learned };
  // A text that nobody understood may have said that they have moved.
  const isSure = (reading.isReadByModel || reading.isInGrammar) && !memory.position?.maybeNowAt;
  const conversation = {
    you: isSure ? recentHiker(memory, now)?.point : reading.fix,
    leastRadiusMiles: Math.min(
      reading.request.radiusMiles ?? memory.lastRequest?.radiusMiles ?? Infinity,
      DEFAULT_RADIUS_MILES,
    ),
  };
  const turn = await openTurn(arrival, options, { learned, conversation });
  const origin = await originOf(workspace);
  return { ...turn, reading, placing, origin, dataNow: origin?.now ?? now };
}

function onceEach(): Conversation['once'] {
  const done = new Map<string, Promise<unknown>>();
  return <T>(key: string, work: () => Promise<T>) => {
    if (!done.has(key)) done.set(key, work());
    return done.get(key) as Promise<T>;
  };
}

async function openTurn(
  { agent, sessionId, message: { text }, signal, steps, cleared }: Arrival,
  { device, tools, ourNumber, textId, reader = NO_READER, onEvent: emit = () => undefined }: RespondOptions,
  { learned, conversation }: { learned?: Memory; conversation?: Omit<Conversation, 'once'> } = {},
): Promise<Turn> {
  const session = await agent.store.update(sessionId, (latest) => {
    Object.assign(latest.memory, device && { device }, ourNumber && { ourNumber }, learned);
    // A turn that is run again after a crash has told nothing yet.
    latest.told &&= Object.fromEntries(
      Object.entries(latest.told).filter(([, told]) => !textId || told.textId !== textId),
    );
    return latest;
  });
  const userText = [...session.history.map((exchange) => exchange.text), text].join('\n');
  const [words, once] = [wordsFor(session.memory), onceEach()];
  const dispatcher = new Dispatcher(agent, {
    sessionId,
    tools: toolsOf(agent, tools),
    userText,
    words,
    conversation: conversation && { ...conversation, once },
  });
  const warnings = reader.failure ? [{ code: 'model-unavailable', message: reader.failure }] : [];
  return startTurn({
    workspace: agent,
    sessionId,
    text,
    textId,
    session,
    dispatcher,
    words,
    once,
    steps,
    warnings,
    emit,
    signal,
    cleared,
  });
}

/** A saved map can be redrawn after its replay folder is gone. */
async function originOf({ feeds }: Workspace): Promise<Origin | undefined> {
  return (await feeds().catch(() => undefined))?.origin;
}
