// What a turn gives its front door, and what it leaves in the session.
import { distinct, type Warning } from '../errors.ts';
import { toPosition } from '../report/report.ts';
import { resultBytes, type ToolResult } from '../result.ts';
import type { Device, Line } from '../sms/parts.ts';
import { type Status, worstStatus } from '../status.ts';
import type { Memory, Session } from '../store/session.ts';
import type { Store } from '../store/store.ts';
import { withoutKeys } from '../tools/dispatch/given-url.ts';
import { fitReply } from './compose/more.ts';
import type { FixedReply } from './fixed.ts';
import type { Tokens } from './model/claude.ts';
import type { Turn } from './turn.ts';

export interface Reply {
  /** Null when nothing was sent, or the store could not be written. */
  turnId: string | null;
  /** None for someone who has opted out, or for a reaction to our own reply. */
  parts: string[];
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'model' | 'keywords' | 'fixed';
  device: Device;
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: ToolResult }[];
  usage: Tokens & { toolResultBytes: number; bytesKeptFromModel: number };
}

export interface Ending {
  by: Reply['responder'];
  lines: Line[];
  pending?: Memory['pending'];
  /** Of the checks that code made itself. */
  checks?: { status: Status }[];
}

export async function finishTurn(turn: Turn, { by, lines, pending, checks = [] }: Ending): Promise<Reply> {
  const { workspace, sessionId, session, text, device, words, outcomes, now } = turn;
  const { parts, unsent } = fitReply(lines, device, words);
  const turnId = await workspace.store.update(sessionId, (latest) => {
    const since = by === 'fixed' ? (session.memory.unsent?.at ?? now) : now;
    latest.memory.pending = pending && { ...pending, text: withoutKeys(pending.text) };
    latest.memory.unsent =
      unsent.length > 0 ? { lines: unsent.map((forms) => forms.map(withoutKeys)), at: since } : undefined;
    latest.history.push({ text: withoutKeys(text), reply: withoutKeys(parts.join(' ')), at: workspace.store.now() });
    return nextTurnId(latest);
  });
  const details = outcomes.map((outcome) => outcome.details);
  const { position } = session.memory;
  return {
    turnId,
    parts,
    maps: device === 'phone' ? details.flatMap(({ map }) => map?.path ?? []).slice(-1) : [],
    status: worstStatus([...details, ...checks].map(({ status }) => status)),
    warnings: distinct([...turn.warnings, ...details.flatMap(({ warnings }) => warnings)]),
    responder: by,
    device,
    position: position ? toPosition(position.point) : null,
    tools: outcomes.map(({ name, input, result }) => ({ name, input, result })),
    usage: {
      ...turn.tokens,
      toolResultBytes: outcomes.reduce((bytes, { result }) => bytes + resultBytes(result), 0),
      bytesKeptFromModel: details.reduce((bytes, { keptBytes }) => bytes + keptBytes, 0),
    },
  };
}

/** Not even a broken store keeps the emergency text or HELP from being sent. STOP and START have to be recorded. */
export async function finishFixed(
  store: Store,
  sessionId: string,
  { kind, text: reply, position, remember }: FixedReply,
  { text, device, tokens = { inputTokens: 0, outputTokens: 0 } }: { text: string; device?: Device; tokens?: Tokens },
): Promise<Reply> {
  const record = (session: Session): string => {
    Object.assign(session.memory, device && { device }, remember);
    // The next text is read in the light of it.
    if (kind === 'emergency') session.history.push({ text: withoutKeys(text), reply, at: store.now() });
    return nextTurnId(session);
  };
  const saved = reply ? store.update(sessionId, record) : Promise.resolve(null);
  return {
    turnId: await (kind === 'stop' || kind === 'start' ? saved : saved.catch(() => null)),
    parts: reply ? [reply] : [],
    maps: [],
    status: 'ok',
    warnings: [],
    responder: 'fixed',
    device: device ?? 'phone',
    position: position ? toPosition(position) : null,
    tools: [],
    usage: { ...tokens, toolResultBytes: 0, bytesKeptFromModel: 0 },
  };
}

function nextTurnId(session: Session): string {
  return `turn-${session.turnCounter++}`;
}
