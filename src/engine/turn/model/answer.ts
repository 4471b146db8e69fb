// The main model's part of a turn: the loop, and the check of what it wrote.

import type Anthropic from '@anthropic-ai/sdk';
import { Ambiguous, ignoreNamed, SourceError } from '../../../base/errors.ts';
import { toIso } from '../../../base/time.ts';
import type { Fact } from '../../facts/fact.ts';
import { withoutDeviceText, withoutSignature } from '../../sms/device-text.ts';
import { isWarning, roomOn } from '../../sms/parts.ts';
import { liveLayers } from '../../store/queue.ts';
import type { ToolCall } from '../../tools/dispatch.ts';
import { definitionOf } from '../../tools/tool.ts';
import type { Agent } from '../arrival.ts';
import type { Answer, Assistant, Brief, DraftCheck } from '../assistant.ts';
import type { ReplyLine } from '../compose.ts';
import type { DraftStep } from '../log/logged-turn.ts';
import { msSince } from '../log/logged-turn.ts';
import type { Turn } from '../turn.ts';
import type { Judgement } from './checker.ts';
import { askChecker } from './checker.ts';
import type { Claude } from './claude.ts';
import type { Draft } from './draft.ts';
import { parseDraft, SOS_REF } from './draft.ts';
import type { Loop } from './loop.ts';
import { runLoop } from './loop.ts';
import type { Model } from './model.ts';
import { tookTooLong } from './model.ts';

type Composing = Assistant & Required<Pick<Assistant, 'compose'>>;

type DraftVerdict = Pick<DraftStep, 'rejected' | 'reason'> & {
  /** Set when no other draft could do better. */
  isFinal?: boolean;
};

const PASSED: DraftVerdict = { rejected: null, reason: null };
const UNCHECKED: DraftVerdict = { rejected: 'unchecked', reason: 'It could not be checked.' };

const CORRECTIONS: Record<Exclude<Judgement['fault'], 'none'>, string> = {
  reassures: 'Your own words reassure. Never say or imply that anything is safe, open or nothing to worry about.',
  directs: 'Your own words tell them where to go. Never advise a direction or a route.',
  invents: 'Your own words state something that no fact does. Use refs, and say only what you could not check.',
};

/** Undefined when the model gave nothing that can be sent. If it was asked, a warning on the turn says why. */
export async function answerByModel(
  agent: Agent,
  assistant: Composing,
  turn: Turn,
): Promise<Answer | 'emergency' | undefined> {
  const { model, turnTimeoutMs } = agent;
  const brief = model && (await (assistant.brief ?? usualBrief)(turn));
  if (!model || !brief) return undefined;
  const { check, prompt: system } = assistant;
  const briefed = [...(brief.refs ?? [])];
  let draft: Draft | undefined;
  let verdict = UNCHECKED;
  let hasRetried = false;
  const last = await askModel({ model, turnTimeoutMs }, turn, (claude, signal) => ({
    system,
    note: brief.note,
    messages: openingMessages(turn),
    stopWord: SOS_REF,
    async callTools(calls) {
      const checked = calls.map((call) =>
        check ? withoutRefusedWords(call, { ...assistant, check }, turn, { claude, signal }) : call,
      );
      return turn.callTools(await Promise.all(checked), signal);
    },
    async review(text) {
      const refs = new Map([...briefed, ...turn.outcomes.flatMap((each) => [...each.refs])]);
      const known = new Map([...Object.entries(check?.stock ?? {}), ...refs]);
      draft = check ? parseDraft(text, known, userTextsOf(turn)) : { said: [text], faults: [] };
      // A draft counts as rejected until a verdict passes it, so a checker that fails or times out passes nothing.
      verdict = UNCHECKED;
      const start = performance.now();
      try {
        verdict = check
          ? await judge(draft, [...refs.values()], { ...assistant, check }, turn, { claude, signal })
          : PASSED;
      } finally {
        turn.steps.push({
          type: 'draft',
          text,
          rejected: verdict.rejected,
          reason: verdict.reason,
          ms: msSince(start),
        });
      }
      if (!verdict.rejected || verdict.isFinal || hasRetried) return undefined;
      hasRetried = true;
      return `That reply was not sent. ${verdict.reason} Write it again.`;
    },
  }));
  if (last === SOS_REF) return 'emergency';
  if (!draft) return undefined;
  const cited = draft.said.filter((piece) => typeof piece !== 'string');
  const pending = questionIn(cited, turn);
  if (!verdict.rejected) return { by: 'model', said: draft.said, pending };

  turn.warnings.push({
    code: 'draft-rejected',
    message: `The model's draft was not sent as written. ${verdict.reason}`,
  });
  const isLookedUp = turn.outcomes.some(
    ({ details }) => !details.error && (details.facts.length > 0 || details.layer || details.map),
  );
  if (!isLookedUp && !pending && !cited.some((fact) => briefed.some(([, each]) => each === fact))) return undefined;
  // Send only the rejected draft's facts, and only as many as leave room for what must be told.
  const said = [...cited];
  while (said.length > 1 && (await excessCharacters(said, assistant, turn)) > 0) said.pop();
  return { by: 'model', said, pending };
}

async function usualBrief({ session, device, now }: Turn): Promise<Brief> {
  const queued = liveLayers(session, now).map(({ layerId }) => layerId);
  const map = session.maps.at(-1);
  const note = [
    `It is ${toIso(now)}.`,
    device === 'sat' ? 'Device: satellite messenger, where each 160 characters is paid for. No map.' : 'Device: phone.',
    `Room: ${roomOn(device).reply} characters, counting the text of each ref.`,
    `Still queued: ${queued.join(', ') || 'nothing'}.`,
    map &&
      `Last map: ${map.mapId}, zoom ${map.view.zoom}, layers ${map.layers.map(({ layerId }) => layerId).join(', ')}.`,
  ];
  return { note: note.filter(Boolean).join(' ') };
}

/** Earlier turns go as plain text: replaying their tool calls and thinking would cost tokens and can be refused. */
function openingMessages({ session, text }: Turn): Anthropic.MessageParam[] {
  const history = session.history.flatMap((exchange): Anthropic.MessageParam[] => [
    {
      role: 'user',
      content: withoutSignature(exchange.text) || '(No text. The next message was an alert, sent unasked.)',
    },
    { role: 'assistant', content: exchange.reply },
  ]);
  return [...history, { role: 'user', content: [{ type: 'text', text: withoutSignature(text) }] }];
}

function userTextsOf(turn: Turn): string[] {
  return [...turn.session.history, turn].map(({ text }) => withoutDeviceText(text));
}

/** Words that a tool would show the user, such as a map's title, are left out unless they pass as a draft would. */
async function withoutRefusedWords(
  call: ToolCall,
  assistant: Composing & { check: DraftCheck<Turn> },
  turn: Turn,
  asking: { claude: Claude; signal: AbortSignal },
): Promise<ToolCall> {
  const field = turn.dispatcher.tools.find(({ name }) => name === call.name)?.shownInput;
  if (!field) return call;
  const { [field]: words, ...input } = Object(call.input);
  if (typeof words !== 'string') return call;
  const verdict = await judge(parseDraft(words, new Map(), userTextsOf(turn)), [], assistant, turn, asking).catch(
    ignoreNamed,
  );
  const { rejected, reason } = verdict ?? UNCHECKED;
  if (!rejected) return call;
  turn.warnings.push({ code: 'draft-rejected', message: `The model's ${field} was left out. ${reason}` });
  return { ...call, input };
}

/** A draft of refs alone needs no check. */
async function judge(
  { said, faults }: Draft,
  shown: Fact[],
  assistant: Composing & { check: DraftCheck<Turn> },
  turn: Turn,
  { claude, signal }: { claude: Claude; signal: AbortSignal },
): Promise<DraftVerdict> {
  if (faults.length > 0) return { rejected: 'malformed', reason: faults.join(' ') };
  const own = said.filter((piece) => typeof piece === 'string');
  const { facts = [], refusal } = (await assistant.check.evidence?.(said, turn)) ?? {};
  if (own.length > 0 && refusal) return { rejected: 'unchecked', reason: refusal, isFinal: true };
  const excess = await excessCharacters(said, assistant, turn);
  if (excess > 0)
    return {
      rejected: 'malformed',
      reason: `With its facts written out, it is about ${excess} characters too long. Keep what answers the question.`,
    };
  if (own.length === 0) return PASSED;

  const looked = [...facts, ...turn.outcomes.flatMap(({ details }) => details.facts)].filter(
    ({ role }) => role !== 'more',
  );
  const input = {
    prompt: assistant.check.prompt,
    words: assistant.wordsFor({}),
    before: turn.session.history.at(-1),
    text: withoutDeviceText(turn.text),
    said,
    facts: [...shown, ...looked],
  };
  const { fault, sentence } = await askChecker(claude, input, signal);
  if (fault === 'none') return PASSED;
  // The model trusts a correction, so it quotes only the model's own words.
  const named =
    sentence && own.some((words) => words.includes(sentence)) ? ` The fault is in: ${JSON.stringify(sentence)}` : '';
  return { rejected: fault, reason: CORRECTIONS[fault] + named };
}

/**
 * How many characters too long a draft is. It may always fill one part, and beyond that only room that no warning
 * needs.
 */
async function excessCharacters(said: Draft['said'], { compose }: Composing, turn: Turn): Promise<number> {
  const { sent, left } = await compose({ by: 'model', said }, turn);
  const lengthOf = (lines: ReplyLine[]): number => lines.reduce((sum, { text }) => sum + text.length, 0);
  const cut = left.filter(({ from }) => from);
  const displaced = left.filter((line) => !line.from && (isWarning(line) || line.role === 'scope'));
  const optional = sent.filter(({ from, isMustTell }) => from && !isMustTell);
  return Math.max(lengthOf(cut), Math.min(lengthOf(displaced), lengthOf(optional) - roomOn(turn.device).part));
}

/** A numbered question is remembered, so that "2" answers it even if the model is gone by then. */
function questionIn(cited: Fact[], { outcomes, text }: Turn): Answer['pending'] {
  const { error } =
    outcomes.findLast(({ details }) => details.facts.some((fact) => cited.includes(fact)))?.details ?? {};
  return error instanceof Ambiguous && error.candidates
    ? { text, words: error.words, candidates: error.candidates }
    : undefined;
}

/** Runs the loop within the turn's deadline. Undefined when a model fails, which a warning on the turn then says. */
async function askModel(
  { model, turnTimeoutMs }: { model: Model; turnTimeoutMs: number },
  turn: Turn,
  brief: (claude: Claude, signal: AbortSignal) => Omit<Loop, 'ask' | 'tools'>,
): Promise<string | undefined> {
  const { Claude } = await import('./claude.ts');
  const claude = new Claude(model, turn.steps);
  const deadline = AbortSignal.timeout(turnTimeoutMs);
  const signal = AbortSignal.any([turn.signal, deadline]);
  try {
    return await runLoop({
      ...brief(claude, signal),
      tools: turn.dispatcher.tools.map(definitionOf),
      ask(request) {
        turn.emit({ type: 'thinking' });
        return claude.ask(request, signal);
      },
    });
  } catch (error) {
    turn.signal.throwIfAborted();
    if (!deadline.aborted && !(error instanceof SourceError)) throw error;
    const message = error instanceof SourceError ? error.message : tookTooLong('main');
    turn.warnings.unshift({ code: 'model-unavailable', message });
    return undefined;
  }
}
