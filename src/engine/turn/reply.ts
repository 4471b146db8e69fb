// What a turn returns to its front end, and what it leaves in the session.

import { distinct, type Warning } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import { type Status, worstStatus } from '../../base/status.ts';
import { toPosition } from '../../geo/point.ts';
import { type Device, sentencesOf } from '../sms/parts.ts';
import { toPlainSms } from '../sms/plain.ts';
import type { Memory, Session, WaitingLine } from '../store/session.ts';
import { nextTurnId } from '../store/session.ts';
import { withoutKeys } from '../tools/given-url.ts';
import type { Arrival } from './arrival.ts';
import type { Composed, ReplyLine } from './compose.ts';
import { toUnsent } from './compose.ts';
import type { FixedReply } from './fixed.ts';
import { msSince, type Sentence, type Step, type Usage } from './log/logged-turn.ts';
import type { Turn } from './turn.ts';

export interface Reply {
  /** Null when nothing was sent, or the store could not be written. */
  turnId: string | null;
  /** None for someone who has opted out, or for a reaction to our own reply. */
  parts: string[];
  /** Paths of JPEG files. */
  maps: string[];
  status: Status;
  warnings: Warning[];
  responder: 'model' | 'keywords' | 'fixed' | 'watch';
  device: Device;
  position: { lat: number; lon: number } | null;
  tools: { name: string; input: unknown; result: ToolResult }[];
  /** Whether it is the emergency text. */
  emergency: boolean;
  ms: number;
  usage: Usage;
}

/** A reply before it is logged, when its time and cost are not yet known. */
export type UnloggedReply = Omit<Reply, 'ms' | 'usage'>;

/** `start` is when composing began, by `performance.now`. */
export async function finishTurn(
  turn: Turn,
  { by, pending }: { by: Reply['responder']; pending?: Memory['pending'] },
  { parts, sent, waiting, statuses = [], position, remember }: Composed,
  start = performance.now(),
): Promise<UnloggedReply> {
  const { workspace, sessionId, session, text, device, outcomes, now } = turn;
  await turn.cleared;
  turn.signal.throwIfAborted();
  turn.steps.push(composeStep(sent, waiting ?? [], start));
  const turnId = await workspace.store.update(sessionId, (latest) => {
    const since = by === 'fixed' ? (session.memory.unsent?.at ?? now) : now;
    latest.memory.pending = pending && { ...pending, text: withoutKeys(pending.text) };
    remember?.(latest);
    if (waiting) latest.memory.unsent = toUnsent(waiting, sent, since);
    const turnId = nextTurnId(latest);
    latest.history.push({ text: withoutKeys(text), reply: withoutKeys(parts.join(' ')), at: now, turnId });
    return turnId;
  });
  const details = outcomes.map((outcome) => outcome.details);
  return {
    turnId,
    parts,
    maps: device === 'phone' ? details.flatMap(({ map }) => map?.path ?? []).slice(-1) : [],
    status: worstStatus([...details.map(({ status }) => status), ...statuses]),
    warnings: distinct([...turn.warnings, ...details.flatMap(({ warnings }) => warnings)]),
    responder: by,
    device,
    position: position ? toPosition(position) : null,
    tools: outcomes.map(({ name, input, result }) => ({ name, input, result })),
    emergency: false,
  };
}

/** Not even a broken store keeps the emergency text or HELP from being sent. STOP and START have to be recorded. */
export async function finishFixed(
  { agent: { store }, sessionId, text, session: { memory }, steps }: Arrival,
  { kind, text: reply, position, remember }: FixedReply,
  device: Device | undefined = memory.device,
): Promise<UnloggedReply> {
  const sentences = sentencesOf(reply).map((sentence): Sentence => ({ text: sentence.trim(), by: 'code' }));
  steps.push({ type: 'compose', sentences, unsent: [], ms: 0 });
  const record = (session: Session): string => {
    Object.assign(session.memory, device && { device }, remember);
    const turnId = nextTurnId(session);
    // An emergency goes into the history, as context for the next text.
    if (kind === 'emergency') session.history.push({ text: withoutKeys(text), reply, at: store.now(), turnId });
    return turnId;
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
    emergency: kind === 'emergency',
  };
}

export function composeStep(sent: ReplyLine[], waiting: WaitingLine[], start: number): Step {
  return {
    type: 'compose',
    sentences: sent.map(toSentence),
    unsent: waiting.map(({ text }) => text),
    ms: msSince(start),
  };
}

function toSentence({ text, from }: ReplyLine): Sentence {
  return { text: toPlainSms(text), by: from === 'model' ? 'model' : 'code', ...(from === 'ref' && { cited: true }) };
}
