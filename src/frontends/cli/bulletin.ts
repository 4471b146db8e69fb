import type { Command } from 'commander';
import { oneLine } from '../../base/text.ts';
import { BULLETIN_OPTIONS, type BulletinRequest } from '../../commands/options/bulletin.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { addOptions } from './values.ts';

export function addBulletin(program: Command, terminal: Terminal): void {
  const command = program
    .command('bulletin')
    .description('write a page to post: what is gravest, what changed, and maps')
    .argument('<dir>', "a new folder, or an earlier bulletin's");
  addOptions(command, BULLETIN_OPTIONS).addHelpText(
    'after',
    examples('ridgetext bulletin site --trail PCT --sections --sample'),
  );
  onRun(command, terminal, bulletin);
}

async function bulletin(
  { app, settings, output, signal }: Invocation,
  [folder, ...files]: string[],
  options: Omit<BulletinRequest, 'files'>,
): Promise<void> {
  const { writeBulletin } = await import('../../commands/bulletin.ts');
  const written = await writeBulletin(app, { ...options, files, folder, settings }, signal);
  output.result(written, () => oneLine(written.path));
  output.finish(written);
}
