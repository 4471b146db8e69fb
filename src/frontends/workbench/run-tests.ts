// `ridgetext test`: plays each file against its recording, the live model or the keyword responder.

import { relative } from 'node:path';
import type { App } from '../../app/app.ts';
import { toolsOf } from '../../app/tools.ts';
import { sourceFailed, UserError } from '../../base/errors.ts';
import { appFor, playConversation, type RecordedTurn, type Responder, type TestedTurn } from './conversation.ts';
import { type RecordingFile, readRecording, writeRecording } from './recording-file.ts';
import { liveModel } from './replay.ts';
import { readTestFile, type TestFile } from './test-file.ts';

export interface TestOptions {
  live?: boolean;
  record?: boolean;
  signal?: AbortSignal;
  onFile?(result: FileResult): void;
}

export interface FileResult {
  file: string;
  answeredBy: 'model' | 'recording' | 'keywords';
  model: string | null;
  /** The `note` in the file's recording. */
  note: string | null;
  /** The recording that --record wrote. */
  recorded: string | null;
  turns: (TestedTurn & { conversation: string | null })[];
}

export interface TestResults {
  passed: number;
  failed: number;
  files: FileResult[];
}

export async function runTests(app: App, paths: string[], options: TestOptions): Promise<TestResults> {
  const isLive = options.live || options.record;
  // Every file is read first: a slip in the last must not come after the others have been paid for.
  const tests: { file: TestFile; recording?: RecordingFile }[] = [];
  for (const path of paths) {
    const file = await readTestFile(path, app.config.cwd);
    await checkToolsIn(file, app);
    tests.push({ file, recording: isLive ? undefined : await readRecording(file.path) });
  }
  const files: FileResult[] = [];
  for (const { file, recording } of tests) {
    files.push(await runFile(app, file, recording, options));
    options.onFile?.(files[files.length - 1]);
  }
  const turns = files.flatMap((file) => file.turns);
  const passed = turns.filter((turn) => turn.passed).length;
  return { passed, failed: turns.length - passed, files };
}

/** A misspelt name in `notTools` would always pass. */
async function checkToolsIn({ shown, conversations }: TestFile, app: App): Promise<void> {
  const apps = await Promise.all(conversations.map((conversation) => appFor(conversation, app)));
  const known = apps.flatMap((each) => toolsOf(each, 'all').map(({ name }) => name));
  const expectations = conversations.flatMap(({ always, turns }) => [...always, ...turns.map(({ expect }) => expect)]);
  const unknown = expectations
    .flatMap((each) => [...(each?.tools ?? []), ...(each?.notTools ?? [])])
    .find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError('bad-test', `${shown}: there is no tool called ${unknown}.`, {
      hint: '`ridgetext tools` lists them. For one of your own, add --source.',
    });
}

async function runFile(
  app: App,
  { shown, path, conversations }: TestFile,
  recording: RecordingFile | undefined,
  { live, record, signal }: TestOptions,
): Promise<FileResult> {
  const model = live || record ? liveModel(app, record ? '--record' : '--live') : undefined;
  const turns: FileResult['turns'] = [];
  const recordedTurns: RecordedTurn[][] = [];
  const name = relative(app.config.cwd, path).replace(/\.ya?ml$/i, '');
  for (const [at, conversation] of conversations.entries()) {
    const session = `test:${name}${conversations.length > 1 ? `:${at + 1}` : ''}`;
    const responder: Responder = {
      live: model,
      recorded: recording && {
        main: recording.model,
        small: recording.smallModel,
        turns: recording.conversations[at] ?? [],
      },
    };
    const { results, recorded } = await playConversation(app, session, conversation, responder, signal);
    turns.push(...results.map((result) => ({ conversation: conversation.name ?? null, ...result })));
    recordedTurns.push(recorded);
  }
  const outage = recordedTurns
    .flat()
    .flatMap(({ answers }) => answers)
    .find(({ error }) => error)?.error;
  // In a model outage the keyword responder answers instead, and the test might wrongly pass.
  if (model && outage)
    throw sourceFailed(`${outage} ${shown} was not ${record ? 'recorded' : 'tested'}.`, 'Run it again.');
  const recorded =
    record &&
    (await writeRecording(path, { model: model?.main, smallModel: model?.small, conversations: recordedTurns }));
  return {
    file: shown,
    answeredBy: model ? 'model' : recording ? 'recording' : 'keywords',
    model: model?.main ?? recording?.model ?? null,
    note: recording?.note ?? null,
    recorded: recorded || null,
    turns,
  };
}
