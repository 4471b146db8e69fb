import { SourceError, UserError, type Warning } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { distinct } from '../maps/contents.ts';
import { toParts } from '../sms/parts.ts';
import { describeOrigin, type Status, worstStatus } from '../status.ts';
import { Dispatcher, resultBytes } from '../tools/dispatch.ts';
import { MAP_TOOLS } from '../tools/registry.ts';
import type { Facts, Workspace } from '../tools/tool.ts';
import { answerByKeywords } from './keywords.ts';
import type { ModelSettings } from './loop.ts';
import { MAPS_PROMPT, openingMessages } from './prompt.ts';
import { Turn, type TurnEvent } from './turn.ts';

export interface Agent extends Workspace {
  /** Undefined without a key. */
  model?: ModelSettings;
  turnTimeoutMs: number;
}

export interface RespondOptions {
  onEvent?: (event: TurnEvent) => void;
  /** Cancels the turn, which then rejects and leaves the history as it was. */
  signal?: AbortSignal;
}

export interface Reply {
  parts: string[];
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'model' | 'keywords' | 'fixed';
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: Facts }[];
  usage: { inputTokens: number; outputTokens: number; toolResultBytes: number; bytesKeptFromModel: number };
}

/** One text in, one reply out. It prints nothing: front doors show its events. */
export async function respond(
  agent: Agent,
  sessionId: string,
  text: string,
  options: RespondOptions = {},
): Promise<Reply> {
  if (!text.trim() || text.length > LIMITS.messageCharacters) {
    throw new UserError('bad-message', `A message needs 1 to ${LIMITS.messageCharacters} characters.`, {
      hint: 'Try: fires near the PCT',
    });
  }
  const { store, model } = agent;
  const { signal = new AbortController().signal, onEvent = () => undefined } = options;
  const turn = new Turn(new Dispatcher(agent, { sessionId, tools: MAP_TOOLS }), onEvent);
  const warnings: Warning[] = [];
  let body: string | undefined;
  if (model) {
    const deadline = AbortSignal.timeout(agent.turnTimeoutMs);
    const brief = { system: MAPS_PROMPT, messages: openingMessages(await store.read(sessionId), text, store.now()) };
    try {
      body = await (await import('./loop.ts')).runLoop(model, brief, turn, AbortSignal.any([signal, deadline]));
    } catch (error) {
      signal.throwIfAborted();
      if (!deadline.aborted && !(error instanceof SourceError)) throw error;
      warnings.push({
        code: 'model-unavailable',
        message: error instanceof SourceError ? error.message : 'The model took too long.',
      });
    }
  }
  const responder = body === undefined ? 'keywords' : 'model';
  body ??= await answerByKeywords(text, await store.read(sessionId), turn, signal);

  const details = turn.outcomes.map((outcome) => outcome.details);
  const status = worstStatus(details.map((each) => each.status));
  const origin =
    details.find(({ layer }) => layer?.origin)?.layer?.origin ?? (await agent.feeds().catch(() => undefined))?.origin;
  const lead = [
    origin && `${describeOrigin(origin)}.`,
    status !== 'ok' && 'Could NOT fully check fires. This is not an all-clear.',
  ];
  const parts = toParts(
    {
      lead: lead.filter(Boolean).join(' '),
      body,
      tail: responder === 'keywords' ? '(Keyword reply, not the AI model.)' : '',
    },
    'phone',
  );
  await store.update(sessionId, ({ history }) => history.push({ text, reply: parts.join(' '), at: store.now() }));
  return {
    parts,
    maps: details.flatMap(({ map }) => map?.path ?? []).slice(-1),
    status,
    warnings: distinct([...warnings, ...details.flatMap((each) => each.warnings)]),
    responder,
    position: null,
    tools: turn.outcomes.map(({ name, input, result }) => ({ name, input, result })),
    usage: {
      ...turn.tokens,
      toolResultBytes: turn.outcomes.reduce((bytes, { result }) => bytes + resultBytes(result), 0),
      bytesKeptFromModel: details.reduce((bytes, { keptBytes }) => bytes + keptBytes, 0),
    },
  };
}
