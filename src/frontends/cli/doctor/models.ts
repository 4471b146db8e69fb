// Only a real request shows that a gateway or a local server can do what a turn needs. These cost about a cent.

import { sourceFailed } from '../../../base/errors.ts';
import { definitionOf } from '../../../engine/tools/tool.ts';
import { type Model, tookTooLong } from '../../../engine/turn/model/model.ts';
import { describeMs } from '../../workbench/timeline.ts';
import type { Invocation } from '../command.ts';
import type { CheckResult, DoctorCheck } from './check.ts';

/** Sends test requests, and says in words what the model did and how long it took. */
type Trial = (model: Model, invocation: Invocation) => Promise<string>;

export const MODEL_CHECKS: DoctorCheck[] = [
  modelCheck('Model', 'RIDGETEXT_MODEL', 'main', tryMain),
  modelCheck('Small model', 'RIDGETEXT_SMALL_MODEL', 'small', trySmall),
];

function modelCheck(name: string, setting: string, which: 'main' | 'small', trial: Trial): DoctorCheck {
  async function run(invocation: Invocation): Promise<CheckResult> {
    const { model, config } = invocation.app;
    if (!config.keys.anthropic) return { status: 'unset', detail: 'no key, so the keyword responder answers' };
    if (!model) return { status: 'skipped', detail: 'offline, so the keyword responder answers' };
    if (!model[which]) return { status: 'unset', detail: 'turned off' };
    return { status: 'ok', detail: `${model[which]} ${await trial(model, invocation)}` };
  }
  return { name, run, hint: `Check ${setting}, ANTHROPIC_API_KEY, any ANTHROPIC_BASE_URL and your connection.` };
}

async function timeOf(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return describeMs(Math.round(performance.now() - start));
}

async function tryMain(model: Model, { app, signal }: Invocation): Promise<string> {
  const [{ Claude }, { TRIAL_TEXT }, { prompt, tools }] = await Promise.all([
    import('../../../engine/turn/model/claude.ts'),
    import('../../../engine/turn/model/trial.ts'),
    app.assistant(),
  ]);
  const request = {
    system: prompt,
    note: 'Position: unknown.',
    tools: tools.map(definitionOf),
    messages: [{ role: 'user' as const, content: TRIAL_TEXT }],
  };
  const deadline = AbortSignal.timeout(app.turnTimeoutMs);
  const ask = (): Promise<unknown> =>
    new Claude(model, [])
      .ask(request, AbortSignal.any([signal, deadline]))
      .catch((error) => Promise.reject(deadline.aborted ? sourceFailed(tookTooLong('main')) : error));
  return `answered in ${await timeOf(ask)}`;
}

async function trySmall(model: Model, { app, signal }: Invocation): Promise<string> {
  const { tryChecker, tryReader } = await import('../../../engine/turn/model/trial.ts');
  const assistant = await app.assistant();
  const [reading, check] = await Promise.all(
    [tryReader, tryChecker].map((send) => timeOf(() => send(assistant, model, signal, app.turnTimeoutMs))),
  );
  return `read a text in ${reading}, and checked a draft in ${check}`;
}
