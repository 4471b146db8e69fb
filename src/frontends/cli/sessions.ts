import type { Command } from 'commander';
import { oneLine, truncate } from '../../base/text.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';

export function addSessions(program: Command, terminal: Terminal): void {
  const sessions = program
    .command('sessions')
    .description('list sessions, or erase one')
    .addHelpText(
      'after',
      examples(
        'ridgetext chat --sample --session hiker "pct mile 2410 nobo"',
        'ridgetext sessions',
        'ridgetext sessions rm hiker',
      ),
    );
  onRun(sessions, terminal, list);
  onRun(
    sessions.command('rm <session>').description('erase its texts, position, turns, layers and maps'),
    terminal,
    erase,
  );
}

async function list({ app, output }: Invocation): Promise<void> {
  const sessions = await (await import('./all-sessions.ts')).describeSessions(app);
  const rows = sessions.map(({ session, lastAt, turns, layers, maps, optedOut }) => [
    truncate(session, 40),
    lastAt?.slice(0, 16).replace('T', ' ') ?? '-',
    turns,
    layers,
    maps,
    optedOut ? 'sent STOP' : '',
  ]);
  output.result(sessions, () =>
    rows.length > 0
      ? output.table(['SESSION', 'LAST TURN (UTC)', 'TURNS', 'LAYERS', 'MAPS', ''], rows)
      : 'There are no sessions.',
  );
}

async function erase({ app, output }: Invocation, [session]: string[]): Promise<void> {
  const { optedOut } = await (await import('./all-sessions.ts')).eraseEverywhere(app, session);
  const but = optedOut ? ', but for its STOP, so that it is never texted again' : '';
  output.result({ removed: session, optedOut }, () => `Erased ${oneLine(session)}${but}.`);
}
