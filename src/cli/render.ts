import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../errors.ts';
import { type Box, centerOf } from '../geo/box.ts';
import type { Size } from '../geo/view.ts';
import type { MadeMap } from '../maps/studio.ts';
import { oneLine, round } from '../text.ts';
import type { Inputs } from '../tools/inputs.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { numberBetween, parseBox, parseRadius, parseSize } from './values.ts';

interface RenderOptions extends Omit<Inputs, 'files'> {
  output?: string;
  size?: Size;
  center?: string;
  zoom?: number;
  bbox?: Box;
  title?: string;
  bare?: boolean;
  keep?: boolean;
  save?: boolean;
}

export function addRender(program: Command, terminal: Terminal): void {
  const command = program
    .command('render')
    .description('draw the queue, or files and feeds, as one image')
    .argument('[file...]', 'drawn in order; - is stdin')
    .option('--trail <name>', 'draw a trail, a section or a range of miles')
    .option('--near <place>', 'draw the land around a place')
    .option('--fires', 'fetch fires around the trail, the place or the files')
    .option('--radius <miles>', 'how far around to look (default: 25)', parseRadius)
    .option('-o, --output <path>', 'where to write the JPEG (or .png)')
    .option('--size <WxH>', 'in pixels (default: 1080x1080)', parseSize)
    .option('--center <place>', 'the middle pixel')
    .option('--zoom <z>', 'the world is 512 x 2^z pixels wide', numberBetween(0, 22))
    .option('--bbox <W,S,E,N>', 'show this box', parseBox)
    .option('--title <text>', 'replace the title')
    .option('--bare', 'leave out all text and furniture')
    .option('--keep', 'leave the queue as it is')
    .option('--save', 'keep a map of files or feeds in the session')
    .addHelpText(
      'after',
      examples(
        'ridgetext render --sample --trail "PCT Section J" --fires -o map.jpg',
        'ridgetext render samples/perimeters.geojson samples/trails/pct.geojson',
        'ridgetext queue wildfire Cascades --sample && ridgetext render --json',
      ),
    );
  onRun(command, terminal, render);
}

async function render(invocation: Invocation, files: string[], options: RenderOptions): Promise<void> {
  const { output } = invocation;
  const { mapId, path, mapUrl, bytes, view, layerIds, status, warnings } = await makeMap(invocation, files, options);
  const { width, height, zoom } = view;
  const center = { lat: round(view.center[1], 6), lon: round(view.center[0], 6) };
  output.result({ mapId, path, mapUrl, width, height, bytes, center, zoom, layers: layerIds, status, warnings }, () =>
    oneLine(path),
  );
  output.finish({ status, warnings });
}

async function makeMap(
  { app, sessionId, signal }: Invocation,
  files: string[],
  options: RenderOptions,
): Promise<MadeMap> {
  const output = options.output && resolve(options.output);
  if (files.some((file) => resolve(file) === output)) {
    throw new UserError('bad-usage', 'The image would overwrite one of its inputs.', { hint: 'Give -o another name.' });
  }
  const inputs = { ...options, files };
  const isDirect = files.length > 0 || options.trail !== undefined || options.near !== undefined;
  if (!isDirect && options.fires) {
    throw new UserError('bad-usage', '--fires needs somewhere to look.', {
      hint: 'Add a file, --trail NAME or --near PLACE.',
    });
  }
  const center =
    options.center === undefined
      ? undefined
      : centerOf(
          (
            await (
              await import('../lookup/place.ts')
            ).findPlace(options.center, { feeds: await app.feeds(), memory: {}, signal })
          ).box,
        );
  const request = { ...options, center, output, signal };
  if (!isDirect) return (await import('../maps/from-queue.ts')).mapFromQueue(app, sessionId, request);
  const [{ gatherInputs }, { mapFromContents }] = await Promise.all([
    import('../tools/inputs.ts'),
    import('../maps/from-contents.ts'),
  ]);
  return mapFromContents(app, await gatherInputs(app, inputs, signal), request, options.save ? sessionId : undefined);
}
