import type { Command } from 'commander';
import { oneLine } from '../../base/text.ts';
import { SNAPSHOT_OPTIONS, type SnapshotRequest } from '../../commands/options/snapshot.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { addOptions } from './values.ts';

export function addSnapshot(program: Command, terminal: Terminal): void {
  const command = program
    .command('snapshot')
    .description("save today's feeds as a replay folder for --data")
    .argument('<dir>', 'a new or empty folder');
  addOptions(command, SNAPSHOT_OPTIONS).addHelpText(
    'after',
    examples(
      'ridgetext snapshot today --trail "PCT Washington Section J" --sample',
      'ridgetext render --data today --trail PCT --fires',
    ),
  );
  onRun(command, terminal, snapshot);
}

async function snapshot({ app, output, signal }: Invocation, [dir]: string[], request: SnapshotRequest): Promise<void> {
  const saved = await (await import('../../commands/snapshot.ts')).takeSnapshot(app, dir, request, signal);
  output.result(saved, () => oneLine(saved.path));
  output.finish(saved);
}
