// What a turn gives its front door, and what it leaves in the session.
import { distinct, type Warning } from '../errors.ts';
import type { Fact } from '../languages/fact.ts';
import { type Report, toPosition } from '../report/report.ts';
import type { ToolResult } from '../result.ts';
import { type Device, type Line, sentencesOf } from '../sms/parts.ts';
import { type Status, worstStatus } from '../status.ts';
import type { Memory, Session } from '../store/session.ts';
import type { Store } from '../store/store.ts';
import { withoutKeys } from '../tools/dispatch/given-url.ts';
import { msSince, type Sentence, type Step, type Usage } from '../turns/logged-turn.ts';
import { noteTold } from '../watch/told-in-reply.ts';
import { fitReply } from './compose/more.ts';
import type { FixedReply } from './fixed.ts';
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
  /** Whether it is the emergency text. */
  emergency: boolean;
  ms: number;
  usage: Usage;
}

/** Its time and cost are known only when it has been logged. */
export type UnloggedReply = Omit<Reply, 'ms' | 'usage'>;

export interface Ending {
  by: Reply['responder'];
  lines: Line[];
  pending?: Memory['pending'];
  /** Of the checks that code made itself. */
  checks?: Report[];
  /** When composing began, by `performance.now`. */
  start?: number;
}

export async function finishTurn(
  turn: Turn,
  { by, lines, pending, checks = [], start = performance.now() }: Ending,
): Promise<UnloggedReply> {
  const { workspace, sessionId, session, text, device, words, outcomes, now } = turn;
  const { parts, sent, unsent } = fitReply(lines, device, words);
  const waiting = unsent.map(([fullest]) => fullest);
  turn.steps.push({ type: 'compose', sentences: sent.map(toSentence), unsent: waiting, ms: msSince(start) });
  const reports = [...outcomes.flatMap(({ details }) => details.report ?? []), ...checks];
  const isSent = (fact: Fact): boolean => sent.some(({ line }) => line.key === fact.key);
  const turnId = await workspace.store.update(sessionId, (latest) => {
    const since = by === 'fixed' ? (session.memory.unsent?.at ?? now) : now;
    latest.memory.pending = pending && { ...pending, text: withoutKeys(pending.text) };
    latest.memory.unsent =
      unsent.length > 0 ? { lines: unsent.map((forms) => forms.map(withoutKeys)), at: since } : undefined;
    noteTold(latest, reports, isSent, now);
    const turnId = nextTurnId(latest);
    latest.history.push({ text: withoutKeys(text), reply: withoutKeys(parts.join(' ')), at: now, turnId });
    return turnId;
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
    emergency: false,
  };
}

/** Not even a broken store keeps the emergency text or HELP from being sent. STOP and START have to be recorded. */
export async function finishFixed(
  store: Store,
  sessionId: string,
  { kind, text: reply, position, remember }: FixedReply,
  { text, device, steps }: { text: string; device?: Device; steps: Step[] },
): Promise<UnloggedReply> {
  const sentences = sentencesOf(reply).map((sentence): Sentence => ({ text: sentence.trim(), by: 'code' }));
  steps.push({ type: 'compose', sentences, unsent: [], ms: 0 });
  const record = (session: Session): string => {
    Object.assign(session.memory, device && { device }, remember);
    const turnId = nextTurnId(session);
    // The next text is read in the light of it.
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

function toSentence({ text, line: { from } }: { text: string; line: Line }): Sentence {
  return { text, by: from === 'model' ? 'model' : 'code', ...(from === 'ref' && { cited: true }) };
}

export function nextTurnId(session: Session): string {
  return `turn-${session.turnCounter++}`;
}
