// The main model's part of a turn: the loop, and the check of what it wrote.
import { SourceError } from '../../errors.ts';
import type { Fact } from '../../languages/fact.ts';
import { withoutDeviceText } from '../../places/coordinates/coordinates.ts';
import { Ambiguous } from '../../places/lookup.ts';
import { definitionOf } from '../../tools/registry.ts';
import { type DraftStep, msSince } from '../../turns/logged-turn.ts';
import type { Answer, FireTurn } from '../answer.ts';
import type { Turn } from '../turn.ts';
import { askChecker, type Fault } from './checker.ts';
import type { Claude } from './claude.ts';
import { type Draft, parseDraft, SOS_REF } from './draft.ts';
import { type Loop, runLoop } from './loop.ts';
import type { Model } from './model.ts';
import { FIRE_PROMPT, fireNote, openingMessages } from './prompt.ts';

export interface ModelAccess {
  model: Model;
  turnTimeoutMs: number;
}

type Verdict = Pick<DraftStep, 'rejected' | 'reason'>;

const PASSED: Verdict = { rejected: null, reason: null };
const UNCHECKED: Verdict = { rejected: 'unchecked', reason: 'It could not be checked.' };

const CORRECTIONS: Record<Exclude<Fault, 'none'>, string> = {
  reassures: 'Your own words reassure. Never say or imply that anything is safe, open or nothing to worry about.',
  directs: 'Your own words tell them where to go. Never advise a direction or a route.',
  invents: 'Your own words state something that no fact does. Use refs, and say only what you could not check.',
};

/** Undefined when the model gave nothing that can be sent. A warning on the turn then says why. */
export async function answerByModel(access: ModelAccess, turn: FireTurn): Promise<Answer | 'emergency' | undefined> {
  let draft: Draft | undefined;
  let verdict = UNCHECKED;
  let hasRetried = false;
  const last = await askModel(access, turn, (claude, signal) => ({
    system: FIRE_PROMPT,
    messages: openingMessages(turn, fireNote(turn)),
    stopWord: SOS_REF,
    async review(text) {
      const userTexts = [...turn.session.history, turn].map((exchange) => withoutDeviceText(exchange.text));
      draft = parseDraft(text, new Map(turn.outcomes.flatMap(({ refs }) => [...refs])), userTexts);
      // It stands until a verdict clears it, so a checker that fails or runs out of time clears nothing.
      verdict = UNCHECKED;
      const start = performance.now();
      try {
        verdict = await judge(draft, turn, claude, signal);
      } finally {
        turn.steps.push({ type: 'draft', text, ...verdict, ms: msSince(start) });
      }
      if (!verdict.rejected || hasRetried) return undefined;
      hasRetried = true;
      return `That reply was not sent. ${verdict.reason} Write it again.`;
    },
  }));
  if (last === SOS_REF) return 'emergency';
  if (!draft) return undefined;
  const cited = draft.said.filter((piece) => typeof piece !== 'string');
  if (!verdict.rejected) return { by: 'model', said: draft.said, pending: questionIn(cited, turn) };

  turn.warnings.push({ code: 'draft-rejected', message: `The model's own words were not sent. ${verdict.reason}` });
  const hasFacts = turn.outcomes.some(
    ({ details }) => !details.error && (details.facts.length > 0 || details.layer || details.map),
  );
  return hasFacts || questionIn(cited, turn)
    ? { by: 'model', said: cited, wantsAllFacts: true, pending: questionIn(cited, turn) }
    : undefined;
}

/** A draft of refs alone needs no check. */
async function judge({ said, faults }: Draft, turn: FireTurn, claude: Claude, signal: AbortSignal): Promise<Verdict> {
  if (faults.length > 0) return { rejected: 'malformed', reason: faults.join(' ') };
  if (!said.some((piece) => typeof piece === 'string')) return PASSED;
  const facts = turn.outcomes.flatMap(({ details }) => details.facts);
  const fault = await askChecker(claude, { text: withoutDeviceText(turn.text), said, facts }, signal);
  return fault === 'none' ? PASSED : { rejected: fault, reason: CORRECTIONS[fault] };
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
  const { Claude, tookTooLong } = await import('./claude.ts');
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
