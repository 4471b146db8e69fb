import type { Command } from 'commander';
import { oneLine } from '../../base/text.ts';
import type { BulletinRequest } from '../../commands/bulletin.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parseRadius, repeatable } from './values.ts';

export function addBulletin(program: Command, terminal: Terminal): void {
  const command = program
    .command('bulletin')
    .description('write a page to post: what changed, a table by trail mile, and maps')
    .argument('<dir>', "a new folder, or an earlier bulletin's")
    .argument('[file...]', 'a trail, perimeters or heat detections')
    .option('--trail <trail>', 'a trail, a section or a range of miles; repeatable', repeatable)
    .option('--sections', 'add a map of each section that has something near it')
    .option('--since <dir>', 'say what has changed since this replay folder was saved')
    .option('--markers <file>', "points with a Mile, which make a file's miles official")
    .option('--closures <file>', 'add your own closed areas, lines or points; repeatable', repeatable)
    .option('--radius <miles>', 'how far around to look (default: 25)', parseRadius)
    .addHelpText('after', examples('ridgetext bulletin site --trail PCT --sections --sample'));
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
