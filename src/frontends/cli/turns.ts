import type { Command } from 'commander';
import { oneLine, truncate } from '../../base/text.ts';
import { TURNS_OPTIONS, type TurnsOptions } from '../../commands/options/turns.ts';
import type { TurnSummary } from '../../engine/turn/log/logged-turn.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { addReplay } from './replay.ts';
import { addOptions } from './values.ts';

export function addTurns(program: Command, terminal: Terminal): void {
  const turns = program
    .command('turns')
    .description("list the session's turns, newest last; show, replay or export one");
  addOptions(turns, TURNS_OPTIONS).addHelpText(
    'after',
    examples(
      'ridgetext chat --sample "pct mile 2410 nobo"',
      'ridgetext turns --all --search "Alder Gap" -n 5',
      'ridgetext turns show last',
      'ridgetext turns replay last',
      'ridgetext turns export last -o mile.yaml',
    ),
  );
  onRun(turns, terminal, listTurns);
  const show = turns
    .command('show <turn>')
    .description('what the models were asked and said, each tool call, and who wrote each sentence')
    .option('--full', 'with the prompts and whole tool results')
    .addHelpText('after', examples('ridgetext chat --sample "pct mile 2410 nobo"', 'ridgetext turns show last --full'));
  onRun(show, terminal, showTurn);
  addReplay(turns, terminal);
}

async function listTurns(
  { app, sessionId, output }: Invocation,
  _: string[],
  { all, ...query }: TurnsOptions,
): Promise<void> {
  const { describeDollars, describeMs } = await import('../workbench/timeline.ts');
  const turns = await app.turns.list({ ...query, sessionId: all ? undefined : sessionId });
  const cellsOf = ({ turnId, session, at, responder, status, ms, usage, error }: TurnSummary): string[] => [
    turnId,
    ...(all ? [truncate(session, 24)] : []),
    `${at.slice(5, 10)} ${at.slice(11, 16)}`,
    responder ?? '-',
    error ? 'FAILED' : (status ?? '-'),
    ms === null ? '-' : describeMs(ms),
    usage?.dollars ? describeDollars(usage.dollars) : usage?.dollars === null ? '?' : '-',
  ];
  const heading = ['TURN', ...(all ? ['SESSION'] : []), 'AT (UTC)', 'BY', 'STATUS', 'TOOK', 'COST'];
  output.result(turns, () => {
    if (turns.length === 0)
      return `No turns ${query.search ? 'match' : 'are logged'}${all ? '' : ' in this session; --all looks in every one'}.`;
    const rows = turns.map(cellsOf);
    const used = heading.reduce(
      (sum, name, at) => sum + 2 + rows.reduce((most, row) => Math.max(most, row[at].length), name.length),
      0,
    );
    const room = Math.max(16, output.width - used - 1);
    return output.table(
      [...heading, 'TEXT'],
      rows.map((row, at) => [...row, truncate(oneLine(turns[at].text), room)]),
    );
  });
}

async function showTurn(
  { app, sessionId, output }: Invocation,
  [id]: string[],
  { full }: { full?: boolean },
): Promise<void> {
  const { timelineOf } = await import('../workbench/timeline.ts');
  const turn = await app.turns.get(sessionId, id);
  output.result(turn, () => timelineOf(turn, { width: output.width, paint: output.paint, isFull: full }));
}
