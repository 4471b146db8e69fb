// A model that gives recorded answers, and notes where it is asked something other than what they answered.
import type Anthropic from '@anthropic-ai/sdk';
import { sourceFailed } from '../../base/errors.ts';
import { digestOf } from '../../engine/store/keys.ts';
import { withoutKeys } from '../../engine/tools/given-url.ts';
import { type ModelRole, type ModelStep, type Step, stepsOf } from '../../engine/turn/log/logged-turn.ts';
import type { Model } from '../../engine/turn/model/model.ts';

/** A digest of each part of a request. */
export type Fingerprint = Record<'prompt' | 'tools' | 'messages', string>;

export interface RecordedAnswer {
  role: ModelRole;
  /** The request that this answered. If unset, the answer fits any request. */
  asked?: Fingerprint;
  content?: unknown[];
  stop_reason?: string | null;
  /** In place of an answer. */
  error?: string;
}

export interface Playback {
  model: Model;
  /** Once the turn is over: each way in which the recording did not fit it, as a clause. */
  misfits(): string[];
}

const WHO: Record<ModelRole, string> = { reader: 'the reader', main: 'the model', checker: 'the checker' };

/** What changes from run to run, and means nothing: a map's address and picture, and the clock's reading. */
const VOLATILE = /(?<=mapUrl\\":\\")[^\\]+|(?<="data":")[^"]*|(?<=It is )\d{4}-[\d:.T-]+Z/g;

export function fingerprintOf({ system = '', tools = [], messages }: ModelStep['request']): Fingerprint {
  const [prompt, ...notes] = typeof system === 'string' ? [system] : system.map(({ text }) => text);
  const digest = (part: unknown): string =>
    digestOf(
      JSON.stringify(part, (_, each) => (typeof each === 'string' ? withoutKeys(each) : each)).replace(VOLATILE, ''),
    ).slice(0, 12);
  return { prompt: digest(prompt), tools: digest(tools), messages: digest([notes, messages]) };
}

export function answersIn(steps: Step[] | null): RecordedAnswer[] {
  return stepsOf(steps, 'model').map(({ role, request, response, error }) => ({
    role,
    asked: fingerprintOf(request),
    ...(response ? { content: response.content, stop_reason: response.stop_reason } : { error }),
  }));
}

export function playBack(settings: Omit<Model, 'send'>, answers: RecordedAnswer[]): Playback {
  const left = [...answers];
  const misfits: string[] = [];
  const send: Model['send'] = async (role, request) => {
    const at = left.findIndex((answer) => answer.role === role);
    if (at < 0) {
      misfits.push(`${WHO[role]} was asked more often`);
      throw sourceFailed(`No further answer of ${WHO[role]} is recorded.`);
    }
    const [{ asked, content, stop_reason = stopReasonOf(content), error }] = left.splice(at, 1);
    if (asked) misfits.push(...changes(WHO[role], asked, fingerprintOf(request)));
    if (!content) throw sourceFailed(error ?? 'The model gave no answer.');
    // A recorded answer costs nothing, so it has no usage.
    return { type: 'message', role: 'assistant', model: request.model, content, stop_reason } as Anthropic.Message;
  };
  return {
    model: { ...settings, send },
    misfits: () => [...new Set([...misfits, ...left.map(({ role }) => `${WHO[role]} was asked less often`)])],
  };
}

function stopReasonOf(content: unknown[] = []): string {
  return content.some((block) => Object(block).type === 'tool_use') ? 'tool_use' : 'end_turn';
}

function changes(who: string, before: Fingerprint, now: Fingerprint): string[] {
  const clauses: Fingerprint = {
    prompt: `${who}'s prompt has changed`,
    tools: "the tools' definitions have changed",
    messages: `${who} is given other texts, notes or tool results`,
  };
  return (Object.keys(clauses) as (keyof Fingerprint)[])
    .filter((part) => before[part] !== now[part])
    .map((part) => clauses[part]);
}
