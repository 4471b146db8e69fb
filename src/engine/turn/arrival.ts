// A text from when it comes in until its turn is in the log.

import { Deadline } from '../../base/deadline.ts';
import { toNamedError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { toIso } from '../../base/time.ts';
import { newSession, nextTurnId, type Session } from '../store/session.ts';
import { eraseSession, lastErasure } from '../store/sessions.ts';
import { withoutKeys } from '../tools/given-url.ts';
import type { Workspace } from '../tools/tool.ts';
import type { Assistant } from './assistant.ts';
import type { TurnLog } from './log/log.ts';
import { type LoggedTurn, msSince, type Step } from './log/logged-turn.ts';
import type { TapeLookUps } from './log/recorder.ts';
import { Recorder, type Recording } from './log/recorder.ts';
import { usageOfTurn } from './log/usage.ts';
import type { Model } from './model/model.ts';
import type { Reply, UnloggedReply } from './reply.ts';

export interface Agent extends Workspace {
  /** The assistant for a tool set, such as "maps" or "data". */
  assistant(tools?: string): Promise<Assistant>;
  /** Records the look-ups of `places/` for replay, as the engine records feeds. */
  tapeLookUps: TapeLookUps;
  /** The background of its maps, which a replay needs. */
  base: string;
  /** Undefined without an API key. */
  model?: Model;
  turnTimeoutMs: number;
  feedDeadlineMs: number;
  turns: Pick<TurnLog, 'save'>;
  logsTurns: boolean;
}

export interface Arrival {
  /** With its reads recorded, its clock stopped, and one deadline for its sources. */
  agent: Agent;
  sessionId: string;
  assistant: Assistant;
  /** Cut to `LIMITS.messageCharacters`. */
  text: string;
  /** The session as it was when the text arrived. */
  session: Session;
  /** The session's erasure mark when the text arrived. A different mark later means that it was erased meanwhile. */
  erasure?: string;
  /**
   * Settles when a late reader has answered, or is no longer waited for. The reply is not recorded before then, as an
   * emergency aborts `signal`.
   */
  cleared?: Promise<unknown>;
  signal: AbortSignal;
  steps: Step[];
  recorder: Recorder;
  /** By `performance.now`. */
  start: number;
}

/** A shorter key is not blanked from the log: a local model's key may be "x", and blanking that would garble it. */
const SHORTEST_KEY = 8;

/** A damaged store or an endless text must not keep back the emergency text, so neither fails here. */
export async function arrive(
  app: Agent,
  sessionId: string,
  text: string,
  {
    tools,
    signal = new AbortController().signal,
    deadline = new Deadline(app.feedDeadlineMs),
  }: { tools?: string; signal?: AbortSignal; deadline?: Deadline } = {},
): Promise<Arrival> {
  const start = performance.now();
  const recorder = new Recorder(app.tapeLookUps);
  const agent = recorder.view(withDeadline(app, deadline), app.store.now());
  const erasure = await lastErasure(agent.store, sessionId).catch(() => undefined);
  const session = await agent.store.read(sessionId).catch(newSession);
  const assistant = await app.assistant(tools);
  return {
    agent,
    assistant,
    sessionId,
    text: text.slice(0, LIMITS.messageCharacters),
    session,
    erasure,
    signal,
    steps: [],
    recorder,
    start,
  };
}

export function withDeadline(app: Agent, deadline: Deadline): Agent {
  const services = { ...app.services, cache: app.services.cache.within(deadline) };
  return { ...app, services, feeds: () => app.feeds(services) };
}

/** Logs the turn that `answering` ends in, even a failed one. A log that cannot be written never costs a reply. */
export function logTurn(
  arrival: Arrival,
  options: Recording['options'],
  answering: Promise<UnloggedReply>,
): Promise<Reply> {
  return log(arrival, options, answering).finally(() => undoIfErased(arrival));
}

/** If the session was erased while the turn ran, whatever the turn has written goes too. */
export async function undoIfErased({ agent, sessionId, erasure }: Arrival): Promise<boolean> {
  const latest = await lastErasure(agent.store, sessionId).catch(() => undefined);
  if (!latest || latest === erasure) return false;
  await eraseSession(agent, sessionId).catch(() => undefined);
  return true;
}

async function log(arrival: Arrival, options: Recording['options'], answering: Promise<UnloggedReply>): Promise<Reply> {
  const { agent, sessionId, signal, steps, start } = arrival;
  const cost = (): Pick<Reply, 'ms' | 'usage'> => ({ ms: msSince(start), usage: usageOfTurn(steps) });
  let reply: Reply;
  try {
    reply = { ...(await answering), ...cost() };
  } catch (thrown) {
    const { code, message } = toNamedError(thrown);
    if (signal.aborted || code === 'bad-message') throw thrown;
    await agent.store
      .update(sessionId, nextTurnId)
      .then((turnId) => save(arrival, options, { ...NO_REPLY, ...cost(), turnId, error: { code, message } }))
      .catch(() => undefined);
    throw thrown;
  }
  const { turnId, tools: _, ...summary } = reply;
  if (turnId)
    await save(arrival, options, { turnId, ...summary }).catch((error) =>
      reply.warnings.push({ code: 'log-failed', message: `This turn was not logged. ${toNamedError(error).message}` }),
    );
  return reply;
}

const NO_REPLY = {
  parts: [],
  maps: [],
  responder: null,
  status: null,
  device: null,
  position: null,
  emergency: false,
  warnings: [],
};

async function save(
  { agent, assistant, sessionId, text, session, steps, recorder }: Arrival,
  { device, tools, sentAt, alert }: Recording['options'],
  { turnId, ...outcome }: Omit<LoggedTurn, 'session' | 'at' | 'text' | 'sources' | 'steps'>,
): Promise<void> {
  const { store, turns, services, model, base } = agent;
  if (!agent.logsTurns) return;
  const now = store.now();
  await turns.save(
    sessionId,
    { turnId, session: sessionId, at: toIso(now), text, ...outcome, sources: recorder.sources(), steps },
    {
      ...recorder.recorded,
      now,
      session,
      options: { device, tools, sentAt, alert },
      model: model && { main: model.main, small: model.small, prompt: model.prompt },
      assistant: assistant.name,
      base,
    },
    (text) => withoutKeys(services.http.withoutSecrets(text, SHORTEST_KEY)),
  );
}
