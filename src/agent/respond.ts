import { distinct, UserError, type Warning } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { LIMITS } from '../limits.ts';
import { toPosition } from '../report/report.ts';
import { resultBytes, type ToolResult } from '../result.ts';
import { type Device, type Line, needed, toParts, vital } from '../sms/parts.ts';
import { type Status, worstStatus } from '../status.ts';
import type { Memory } from '../store/session.ts';
import { Dispatcher } from '../tools/dispatch.ts';
import { withoutKeys } from '../tools/given-url.ts';
import { type ToolSet, toolsOf } from '../tools/registry.ts';
import type { Workspace } from '../tools/tool.ts';
import { answerByModel } from './by-model.ts';
import { DATA_TOPIC, speaksOfData } from './data-topic.ts';
import { FIRE_TOPIC } from './fire-topic.ts';
import { type FixedReply, fixedReply } from './fixed.ts';
import type { ModelSettings } from './loop.ts';
import { readMessage } from './message.ts';
import { Turn, type TurnEvent } from './turn.ts';

export interface Agent extends Workspace {
  /** Undefined without a key. */
  model?: ModelSettings;
  turnTimeoutMs: number;
}

export interface RespondOptions {
  /** Remembered for later turns. The text itself may change it. */
  device?: Device;
  tools?: ToolSet;
  /** For a text that has waited: its position is as old as it is. */
  sentAt?: number;
  onEvent?: (event: TurnEvent) => void;
  /** Cancels the turn, which then rejects and leaves the history as it was. */
  signal?: AbortSignal;
}

export interface Reply {
  /** None for someone who has opted out. */
  parts: string[];
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'model' | 'keywords' | 'fixed';
  device: Device;
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: ToolResult }[];
  usage: { inputTokens: number; outputTokens: number; toolResultBytes: number; bytesKeptFromModel: number };
}

/** One text in, one reply out. It prints nothing: front doors show its events. */
export async function respond(
  agent: Agent,
  sessionId: string,
  text: string,
  options: RespondOptions = {},
): Promise<Reply> {
  const isOfData = options.tools === 'data';
  const fixed = isOfData && speaksOfData(text) ? undefined : await respondAtOnce(agent, sessionId, text, options);
  if (fixed) return fixed.reply;
  if (!text.trim() || text.length > LIMITS.messageCharacters) {
    throw new UserError('bad-message', `A message needs 1 to ${LIMITS.messageCharacters} characters.`, {
      hint: 'Try: fires near the PCT',
    });
  }
  const { store, model } = agent;
  const turn = await openTurn(agent, sessionId, text, options);
  const { brief, byKeywords, finish } = isOfData ? DATA_TOPIC : FIRE_TOPIC;
  const { answer: modelAnswer, warning } = model
    ? await answerByModel(model, brief(turn), turn, agent.turnTimeoutMs)
    : {};
  const answer = modelAnswer ?? (await byKeywords(turn));

  const details = turn.outcomes.map((outcome) => outcome.details);
  const origin =
    details.find(({ layer }) => layer?.origin)?.layer?.origin ?? (await agent.feeds().catch(() => undefined))?.origin;
  const parts = signed(
    await finish(answer, turn, origin),
    modelAnswer ? '' : turn.phrases.notTheModel[turn.device],
    turn.device,
  );
  await store.update(sessionId, ({ history, memory }) => {
    history.push({ text: withoutKeys(text), reply: withoutKeys(parts.join(' ')), at: store.now() });
    memory.pending = answer.pending;
  });
  return {
    parts,
    maps: turn.device === 'phone' ? details.flatMap(({ map }) => map?.path ?? []).slice(-1) : [],
    status: worstStatus(details.map(({ status }) => status)),
    warnings: distinct([...(warning ? [warning] : []), ...details.flatMap(({ warnings }) => warnings)]),
    responder: modelAnswer ? 'model' : 'keywords',
    device: turn.device,
    position: positionOf(turn.session.memory.position?.point),
    tools: turn.outcomes.map(({ name, input, result }) => ({ name, input, result })),
    usage: {
      ...turn.tokens,
      toolResultBytes: turn.outcomes.reduce((bytes, { result }) => bytes + resultBytes(result), 0),
      bytesKeptFromModel: details.reduce((bytes, { keptBytes }) => bytes + keptBytes, 0),
    },
  };
}

/** An emergency, HELP, STOP or START. Not even a broken store keeps the first two from their answer. */
export async function respondAtOnce(
  { store }: Pick<Agent, 'store'>,
  sessionId: string,
  text: string,
  { device }: RespondOptions = {},
): Promise<{ kind: FixedReply['kind']; reply: Reply } | undefined> {
  const memory: Memory = (await store.read(sessionId).catch(() => undefined))?.memory ?? {};
  const fixed = fixedReply(text.slice(0, LIMITS.messageCharacters), memory, store.now());
  if (!fixed) return undefined;
  const remember = { ...(device && { device }), ...fixed.remember };
  if (Object.keys(remember).length > 0) {
    const saved = store.update(sessionId, (session) => Object.assign(session.memory, remember));
    await (fixed.kind === 'stop' || fixed.kind === 'start' ? saved : saved.catch(() => undefined));
  }
  const reply: Reply = {
    // Each fits one part, whatever the device.
    parts: toParts([vital(fixed.text)], 'phone'),
    maps: [],
    status: 'ok',
    warnings: [],
    responder: 'fixed',
    device: device ?? memory.device ?? 'phone',
    position: positionOf(fixed.position),
    tools: [],
    usage: { inputTokens: 0, outputTokens: 0, toolResultBytes: 0, bytesKeptFromModel: 0 },
  };
  return { kind: fixed.kind, reply };
}

async function openTurn(agent: Agent, sessionId: string, text: string, options: RespondOptions): Promise<Turn> {
  const { store } = agent;
  const { device, signal = new AbortController().signal, onEvent: emit = () => undefined } = options;
  const message = await readMessage(text, (await store.read(sessionId)).memory, agent, {
    signal,
    sentAt: options.sentAt,
  });
  const session = await store.update(sessionId, (latest) => {
    Object.assign(latest.memory, device && { device }, message.settles);
    return latest;
  });
  const userText = [...session.history.map((exchange) => exchange.text), text].join('\n');
  const dispatcher = new Dispatcher(agent, { sessionId, tools: toolsOf(agent, options.tools), userText });
  return new Turn({ workspace: agent, sessionId, message, session, dispatcher, now: store.now(), emit, signal });
}

/** Each satellite message is paid for, so none is sent for a signature alone. */
function signed(lines: Line[], signature: string, device: Device): string[] {
  const parts = toParts([...lines, needed(signature)], device);
  return parts.at(-1)?.replace(/^\(\d\/\d\) /, '') === signature ? toParts(lines, device) : parts;
}

function positionOf(point?: LonLat): Reply['position'] {
  return point ? toPosition(point) : null;
}
