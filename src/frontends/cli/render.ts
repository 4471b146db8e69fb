import type { Command } from 'commander';
import { LIMITS } from '../../base/limits.ts';
import { oneLine } from '../../base/text.ts';
import type { RenderRequest } from '../../commands/render.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { runInterruptibly } from './interruptible.ts';
import { commaList, numberBetween, parseBox, parseRadius, parseSize, repeatable } from './values.ts';

export function addRender(program: Command, terminal: Terminal): void {
  const command = program
    .command('render')
    .description('draw the queue, or files and feeds, as one image')
    .argument('[file...]', 'drawn in order; - is stdin')
    .option('--trail <trail>', 'draw a trail, a section or a range of miles; repeatable', repeatable)
    .option('--markers <file>', "points with a Mile, which make a file's miles official")
    .option('--closures <file>', 'add your own closed areas, lines or points; repeatable', repeatable)
    .option('--growth', "the first file is one fire's outlines, in order")
    .option('--batch <file>', 'draw one map for each line of JSON options; - is stdin')
    .option('--near <place>', 'draw the land around a place')
    .option('--fires', 'fetch fires around the trail, the place or the files')
    .option('--hotspots', 'fetch satellite heat detections likewise')
    .option('--with <kinds>', 'fetch any kinds that `queue` takes, such as smoke,alerts', commaList)
    .option('--radius <miles>', 'how far around to look (default: 25)', parseRadius)
    .option('-o, --output <path>', 'where to write the JPEG (or .png; for growth, .gif or .webp)')
    .option('--from <map>', 'redraw a saved map, or "last", with no fetch')
    .option('--without <layer>', 'leave out a layer, by id or type; repeatable', repeatable)
    .option('--only <layer...>', 'draw just these, by id or type, and keep the queue')
    .option('--size <WxH>', 'in pixels (default: 1080x1080)', parseSize)
    .option('--center <place>', 'the middle pixel')
    .option('--zoom <z>', 'the world is 512 x 2^z pixels wide', numberBetween(0, 22))
    .option('--bbox <W,S,E,N>', 'show this box', parseBox)
    .option('--pitch <degrees>', 'tilt the map (gl)', numberBetween(0, LIMITS.pitch))
    .option('--bearing <degrees>', 'the direction at the top (gl)', numberBetween(-360, 360))
    .option('--terrain <tiles>', 'Terrarium heights: a URL, folder or .pmtiles file')
    .option('--title <text>', 'replace the title')
    .option('--bare', 'leave out the title, legend and all other text')
    .option('--keep', 'leave the queue as it is')
    .option('--save', 'keep a map of files or feeds in the session')
    .addHelpText(
      'after',
      examples(
        'ridgetext render --sample --trail "PCT Section J" --fires -o map.jpg',
        'ridgetext render samples/perimeters.geojson samples/trails/pct.geojson',
        'ridgetext render --sample --trail PCT --renderer gl  # needs Chromium',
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
  const map = await runInterruptibly(invocation, 'render', { ...options, files });
  output.result(map, () => oneLine(map.path));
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
