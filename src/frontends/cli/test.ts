import { resolve } from 'node:path';
import type { Command } from 'commander';
import { oneLine, plural, truncate, wrap } from '../../base/text.ts';
import type { TestedTurn } from '../workbench/conversation.ts';
import type { FileResult, TestResults } from '../workbench/run-tests.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import type { Output } from './output.ts';
import { shellWord } from './values.ts';

const EXPECTATION_FAILED = 4;

export function addTest(program: Command, terminal: Terminal): void {
  const command = program
    .command('test')
    .description('play conversations from YAML files, and check each reply; exits 4 if one fails')
    .argument('<file...>', 'played against its recording, or with none the keyword responder')
    .option('--live', 'ask the model instead')
    .option('--record', 'ask the model, and keep its answers beside the file')
    .option('--junit <file>', 'write the results as JUnit XML too')
    .addHelpText(
      'after',
      examples(
        'ridgetext test samples/conversation.yaml',
        'ridgetext test samples/conversation.yaml --junit results.xml',
      ),
    );
  onRun(command, terminal, test);
}

async function test(
  { app, output, signal }: Invocation,
  files: string[],
  { junit, ...options }: { live?: boolean; record?: boolean; junit?: string },
): Promise<void> {
  const { runTests } = await import('../workbench/run-tests.ts');
  const onFile = (result: FileResult): unknown => output.isJson || output.line(describeFile(result, output));
  const results = await runTests(app, files, { ...options, signal, onFile });
  if (junit !== undefined) {
    const [{ toJunit }, { writeOutput }] = await Promise.all([
      import('../workbench/junit.ts'),
      import('../../maps/output.ts'),
    ]);
    await writeOutput(resolve(app.config.cwd, junit), Buffer.from(toJunit(results)));
  }
  const summary = await summaryOf(results);
  output.result(results, () => summary);
  if (results.failed > 0) process.exitCode = EXPECTATION_FAILED;
}

function describeFile({ file, answeredBy, model, note, recorded, turns }: FileResult, output: Output): string {
  const { paint, width } = output;
  const by = {
    model: `live, by ${model}`,
    recording: `recorded answers of ${model}`,
    keywords: 'no recording, so by the keyword responder',
  };
  const linesOf = (turn: TestedTurn): string[] =>
    turn.passed
      ? [`  ${paint.green('ok')}    ${truncate(oneLine(turn.say), width - 9)}`]
      : [`  ${paint.red('FAIL')}  ${truncate(oneLine(turn.say), width - 9)}`, ...describeFailure(turn, file, width)];
  return [
    `${paint.bold(oneLine(file))} ${paint.dim(`(${oneLine(note ?? by[answeredBy])})`)}`,
    ...turns.flatMap(linesOf),
    ...(recorded ? [`  Recorded in ${oneLine(recorded)}`] : []),
    '',
  ].join('\n');
}

function describeFailure(
  { failures, parts, line, turnId, session }: TestedTurn,
  file: string,
  width: number,
): string[] {
  const indent = ' '.repeat(18);
  const row = (label: string, text: string): string =>
    `        ${label.padEnd(10)}${wrap(oneLine(text), width - 1, indent).trimStart()}`;
  return [
    ...failures.flatMap(({ check, expected, got }) =>
      check === 'recording' ? [row(check, got)] : [row('expected', `${check}: ${expected}`), row('got', got)],
    ),
    ...(parts.length > 0 ? parts : ['(nothing)']).map((part) => row('sent', part)),
    row('at', `${file}:${line}`),
    ...(turnId ? [`        ${showCommand(turnId, session)}`] : []),
  ];
}

function showCommand(turnId: string, session: string): string {
  return `ridgetext turns show ${turnId} --session ${shellWord(session)}`;
}

async function summaryOf({ passed, failed, files }: TestResults): Promise<string> {
  const { describeDollars } = await import('../workbench/timeline.ts');
  const turns = files.flatMap((file) => file.turns);
  const dollars = turns.reduce((sum, { usage }) => sum + (usage.dollars ?? Number.NaN), 0);
  const counts = `${passed} of ${plural(passed + failed, 'turn')} passed${dollars > 0 ? `, for ${describeDollars(dollars)}` : ''}.`;
  const last = turns.findLast(({ turnId }) => turnId);
  return failed === 0 && last?.turnId
    ? `${counts} To look inside the last:\n  ${showCommand(last.turnId, last.session)}`
    : counts;
}
