import type { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { RENDER_OPTIONS, type RenderRequest } from '../../commands/options/render.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { runInterruptibly } from './interruptible.ts';
import { writeToStdout } from './output.ts';
import { addOptions } from './values.ts';

export function addRender(program: Command, terminal: Terminal): void {
  const command = program.command('render').description('draw the queue, or files and feeds, as one image');
  addOptions(command, RENDER_OPTIONS).addHelpText(
    'after',
    examples(
      'ridgetext render --sample --trail "PCT Section J" --fires -o map.jpg',
      'ridgetext render samples/perimeters.geojson samples/trails/pct.geojson',
      'ridgetext render --sample --trail PCT --renderer gl  # needs Chromium',
      'ridgetext render samples/perimeters.geojson --color-by acres -o map.pdf',
      'ridgetext render --sample --trail PCT --fires -o - --format png > map.png',
      'ridgetext render samples/growth.geojson --growth -o growth.gif',
      `echo '{"zoom":9}' | ridgetext render samples/perimeters.geojson --batch -`,
      'ridgetext queue wildfire Cascades --sample && ridgetext render --json',
      'ridgetext queue trail PCT --sample && ridgetext render --only trail',
    ),
  );
  onRun(command, terminal, render);
}

async function render(
  invocation: Invocation,
  files: string[],
  { batch, ...options }: Omit<RenderRequest, 'files'> & { batch?: string },
): Promise<void> {
  const { output } = invocation;
  if (batch !== undefined) return renderEach(invocation, batch, { ...options, files });
  const isText = options.format === 'svg' || options.format === 'json';
  if (options.output === '-' && (output.isJson || (process.stdout.isTTY && !isText)))
    throw new UserError(
      'bad-usage',
      output.isJson
        ? '-o - and --json both write to stdout.'
        : 'A terminal cannot show an image that is written to it.',
      {
        hint: output.isJson
          ? 'Give -o the name of a file, or leave out --json.'
          : 'Pipe it to a program, or give -o the name of a file.',
      },
    );
  const map = await runInterruptibly(invocation, 'render', { ...options, files });
  if (map.image) writeToStdout(map.image);
  else output.result(map, () => oneLine(map.path));
  output.finish(map);
}

/** From the least grave exit code to the gravest. */
const SEVERITY = [0, 3, 2, 1];

async function renderEach(
  { app, sessionId, settings, output, signal }: Invocation,
  path: string,
  defaults: RenderRequest,
): Promise<void> {
  const { renderBatch } = await import('../../commands/batch.ts');
  let worst = 0;
  for await (const result of renderBatch(app, { path, defaults, sessionId, settings }, signal)) {
    output.json(result);
    const code = 'error' in result ? output.failWithoutStdout(result.error) : result.status === 'ok' ? 0 : 3;
    worst = Math.max(worst, SEVERITY.indexOf(code));
    process.exitCode = SEVERITY[worst];
  }
}
