import type { Command } from 'commander';
import { oneLine, wrap } from '../../base/text.ts';
import type { Replayed, TurnRun } from '../workbench/replay.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import type { Output } from './output.ts';
import { shellWord } from './values.ts';

/** `turns replay` and `turns export`. */
export function addReplay(turns: Command, terminal: Terminal): void {
  const chat = 'ridgetext chat --sample "pct mile 2410 nobo"';
  const replay = turns
    .command('replay <turn>')
    .description('run it again on the same data and clock, with no network, and show what differs')
    .option('--live', 'ask the model afresh, to try a --prompt or --model')
    .addHelpText('after', examples(chat, 'ridgetext turns replay last'));
  onRun(replay, terminal, runReplay);
  const exporting = turns
    .command('export <turn...>')
    .description("write them as a file for `ridgetext test`, with the model's answers")
    .requiredOption('-o, --output <file>', 'the YAML file to make')
    .addHelpText('after', examples(chat, 'ridgetext turns export turn-0 -o first.yaml', 'ridgetext test first.yaml'));
  onRun(exporting, terminal, runExport);
}

async function runReplay(
  { app, sessionId, output, signal }: Invocation,
  [id]: string[],
  { live }: { live?: boolean },
): Promise<void> {
  const replayed = await (await import('../workbench/replay.ts')).replayTurn(app, sessionId, id, { live, signal });
  const text = await describe(replayed, output);
  output.result(replayed, () => text);
}

async function describe(
  { turnId, same, samePicture, before, after, notes, loggedAs }: Replayed,
  { paint, width }: Output,
): Promise<string> {
  const [{ diffArrays }, { sentencesOf }, { costLine }] = await Promise.all([
    import('diff'),
    import('../../engine/sms/parts.ts'),
    import('../workbench/timeline.ts'),
  ]);
  const linesOf = ({ responder, status, tools, drafts, parts, error }: TurnRun): string[] => [
    `by ${responder ?? 'nobody'}, ${error ? `failed: ${error.message}` : status}`,
    ...tools.map((call) => `tool ${call}`),
    ...drafts.map((verdict) => `draft ${verdict === 'accepted' ? verdict : `rejected (${verdict})`}`),
    ...parts.flatMap(sentencesOf).map(oneLine),
  ];
  const changes = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) => {
    const [mark, tone] = added ? ['+', paint.green] : removed ? ['-', paint.red] : [' ', paint.dim];
    return value.flatMap((line) => wrap(oneLine(line), width - 3).split('\n')).map((line) => tone(`${mark} ${line}`));
  });
  const pictures = [
    paint.red(`- map ${oneLine(before.maps?.[0] ?? 'none')}`),
    paint.green(`+ map ${oneLine(after.maps?.[0] ?? 'none')}`),
  ];
  const verdict = same
    ? `gives the same parts${samePicture ? ' and the same picture' : ''}.`
    : 'differs: - is before, + is now.';
  return [
    paint.bold(`${turnId} ${verdict}`),
    ...changes,
    ...(samePicture === false ? pictures : []),
    ...notes.map((note) => paint.yellow(wrap(oneLine(note), width))),
    ...(after.usage?.inputTokens ? [`It took ${costLine(after)}; before, ${costLine(before)}.`] : []),
    ...(loggedAs
      ? [`Its steps: ridgetext turns show ${loggedAs.turnId} --session ${shellWord(loggedAs.session)}`]
      : []),
  ].join('\n');
}

async function runExport(
  { app, sessionId, output, signal }: Invocation,
  ids: string[],
  options: { output: string },
): Promise<void> {
  const exported = await (await import('../workbench/export.ts')).exportTurns(app, sessionId, ids, {
    ...options,
    signal,
  });
  output.result(exported, () =>
    [
      ...exported.files.map((file) => `Wrote ${oneLine(file)}`),
      `Run it: ridgetext test ${shellWord(options.output)}`,
    ].join('\n'),
  );
  output.warn(exported.warnings);
}
