// The main model's part of a turn: the loop, and the check of what it wrote.

import { SourceError } from '../../../base/errors.ts';
import { hasAnswered } from '../../../base/status.ts';
import { withoutDeviceText } from '../../../places/coordinates/coordinates.ts';
import { Ambiguous } from '../../../places/lookup.ts';
import { SearchFailed } from '../../../toolkit/search.ts';
import { checkOf } from '../../../wildfire/assess/hazard.ts';
import { FIRE } from '../../../wildfire/hazards/fire/hazard.ts';
import { hazardOfType } from '../../../wildfire/hazards/list.ts';
import { briefingOf } from '../../../wildfire/reply/briefing.ts';
import { compose } from '../../../wildfire/reply/compose.ts';
import type { Answer, FireTurn } from '../../../wildfire/reply/fire-turn.ts';
import type { Ground } from '../../../wildfire/reply/grounds.ts';
import { groundsOf } from '../../../wildfire/reply/grounds.ts';
import { FIRE_PROMPT, fireNote, openingMessages } from '../../../wildfire/reply/prompt.ts';
import { definitionOf } from '../../../wildfire/tools/list.ts';
import type { Fact } from '../../facts/fact.ts';
import { isWarning, roomOn } from '../../sms/parts.ts';
import { type DraftStep, msSince } from '../log/logged-turn.ts';
import type { ReplyLine } from '../more.ts';
import type { Turn } from '../turn.ts';
import type { Judgement } from './checker.ts';
import { askChecker } from './checker.ts';
import type { Claude } from './claude.ts';
import { type Draft, parseDraft, SOS_REF } from './draft.ts';
import { type Loop, runLoop } from './loop.ts';
import { type Model, tookTooLong } from './model.ts';

export interface ModelAccess {
  model: Model;
  turnTimeoutMs: number;
}

type Verdict = Pick<DraftStep, 'rejected' | 'reason'>;

const PASSED: Verdict = { rejected: null, reason: null };
const UNCHECKED: Verdict = { rejected: 'unchecked', reason: 'It could not be checked.' };

const CORRECTIONS: Record<Exclude<Judgement['fault'], 'none'>, string> = {
  reassures: 'Your own words reassure. Never say or imply that anything is safe, open or nothing to worry about.',
  directs: 'Your own words tell them where to go. Never advise a direction or a route.',
  invents: 'Your own words state something that no fact does. Use refs, and say only what you could not check.',
};

const NO_FIRES: Verdict = { rejected: 'unchecked', reason: 'Fires could not be checked.' };

/** Undefined when the model gave nothing that can be sent. A warning on the turn then says why. */
export async function answerByModel(access: ModelAccess, turn: FireTurn): Promise<Answer | 'emergency' | undefined> {
  let draft: Draft | undefined;
  let verdict = UNCHECKED;
  let hasRetried = false;
  const briefing = await briefingOf(turn);
  const last = await askModel(access, turn, (claude, signal) => ({
    system: FIRE_PROMPT,
    note: fireNote(turn, briefing),
    messages: openingMessages(turn),
    stopWord: SOS_REF,
    async review(text) {
      const userTexts = [...turn.session.history, turn].map((exchange) => withoutDeviceText(exchange.text));
      const refs = new Map([briefing, ...turn.outcomes].flatMap((each) => [...each.refs]));
      draft = parseDraft(text, refs, userTexts);
      // It stands until a verdict clears it, so a checker that fails or runs out of time clears nothing.
      verdict = UNCHECKED;
      const start = performance.now();
      try {
        verdict = await judge(draft, [...refs.values()], turn, claude, signal);
      } finally {
        turn.steps.push({ type: 'draft', text, ...verdict, ms: msSince(start) });
      }
      if (!verdict.rejected || verdict === NO_FIRES || hasRetried) return undefined;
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
  if (!isLookedUp && !pending && !cited.some((fact) => [...briefing.refs.values()].includes(fact))) return undefined;
  // Its facts go alone, as many of them as leave room for what must be told.
  const said = [...cited];
  while (said.length > 1 && (await excessOf(said, turn)) > 0) said.pop();
  return { by: 'model', said, pending };
}

/** A draft of refs alone needs no check. */
async function judge(
  { said, faults }: Draft,
  shown: Fact[],
  turn: FireTurn,
  claude: Claude,
  signal: AbortSignal,
): Promise<Verdict> {
  if (faults.length > 0) return { rejected: 'malformed', reason: faults.join(' ') };
  const own = said.filter((piece) => typeof piece === 'string');
  const grounds = await groundsOf({ by: 'model', said }, turn);
  const checks = [...grounds.spoken, ...grounds.unasked, ...turn.outcomes.map(({ details }) => details)];
  if (own.length > 0 && areFiresUnchecked(checks, turn)) return NO_FIRES;
  const excess = await excessOf(said, turn);
  if (excess > 0)
    return {
      rejected: 'malformed',
      reason: `With its facts written out, it is about ${excess} characters too long. Keep what answers the question.`,
    };
  if (own.length === 0) return PASSED;

  const facts = checks.flatMap((each) => each.facts).filter(({ role }) => role !== 'more');
  const input = {
    before: turn.session.history.at(-1),
    text: withoutDeviceText(turn.text),
    said,
    facts: [...shown, ...facts],
  };
  const { fault, sentence } = await askChecker(claude, input, signal);
  if (fault === 'none') return PASSED;
  // The model trusts a correction, so it quotes only the model's own words.
  const named =
    sentence && own.some((words) => words.includes(sentence)) ? ` The fault is in: ${JSON.stringify(sentence)}` : '';
  return { rejected: fault, reason: CORRECTIONS[fault] + named };
}

/** With nothing known of fires, no checker could tell whether words about them are fair. */
function areFiresUnchecked(checks: Ground[], turn: FireTurn): boolean {
  const reports = checks.flatMap(({ report }) => report ?? []);
  return (
    reports.some(
      (report) => !checkOf(FIRE, report).sources.some((source) => hasAnswered(source) && source.holds !== 'incidents'),
    ) ||
    turn.outcomes.some(
      ({ details: { error } }) => error instanceof SearchFailed && hazardOfType(error.layerType) === FIRE,
    )
  );
}

/** How many characters a draft must lose. It may always have one part, and beyond that only what no warning needs. */
async function excessOf(said: Draft['said'], turn: FireTurn): Promise<number> {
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
export async function askModel(
  { model, turnTimeoutMs }: ModelAccess,
  turn: Turn,
  brief: (claude: Claude, signal: AbortSignal) => Omit<Loop, 'ask' | 'callTools' | 'tools'>,
): Promise<string | undefined> {
  const { Claude } = await import('./claude.ts');
  const claude = new Claude(model, turn.steps);
  const deadline = AbortSignal.timeout(turnTimeoutMs);
  const signal = AbortSignal.any([turn.signal, deadline]);
  try {
    return await runLoop({
      ...brief(claude, signal),
      tools: turn.dispatcher.tools.map(definitionOf),
      callTools: (calls) => turn.callTools(calls, signal),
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
