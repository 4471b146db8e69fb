import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { App } from '../app.ts';
import { UserError } from '../errors.ts';
import type { Box } from '../geo/box.ts';
import type { Size } from '../geo/view.ts';
import type { Contents } from '../maps/contents.ts';
import type { MadeMap } from '../maps/studio.ts';
import { oneLine } from '../text.ts';
import type { Inputs } from '../tools/inputs.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { describeMap } from './maps.ts';
import { numberBetween, parseBox, parseRadius, parseSize, repeatable } from './values.ts';

interface RenderOptions extends Omit<Inputs, 'files'> {
  output?: string;
  from?: string;
  without?: string[];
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
    .option('--hotspots', 'fetch satellite heat detections likewise')
    .option('--radius <miles>', 'how far around to look (default: 25)', parseRadius)
    .option('-o, --output <path>', 'where to write the JPEG (or .png)')
    .option('--from <map>', 'redraw a saved map, or "last", with no fetch')
    .option('--without <layer>', 'leave out a layer, by id or type; repeatable', repeatable)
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
  const map = await makeMap(invocation, files, options);
  const { layerIds, status, warnings } = map;
  invocation.output.result({ ...describeMap(map), layers: layerIds, status, warnings }, () => oneLine(map.path));
  invocation.output.finish(map);
}

async function makeMap(
  { app, sessionId, signal }: Invocation,
  files: string[],
  options: RenderOptions,
): Promise<MadeMap> {
  const isDirect = files.length > 0 || options.trail !== undefined || options.near !== undefined;
  const output = options.output && resolve(options.output);
  const refuse = (message: string, hint: string): never => {
    throw new UserError('bad-usage', message, { hint });
  };
  if (options.output !== undefined && /(^|[/\\])$/.test(options.output))
    refuse('-o needs the name of a file.', 'Give -o a file name, such as map.jpg.');
  if (files.some((file) => resolve(file) === output))
    refuse('The image would overwrite one of its inputs.', 'Give -o another name.');
  if (!isDirect && (options.fires || options.hotspots))
    refuse('--fires and --hotspots need somewhere to look.', 'Add a file, --trail NAME or --near PLACE.');
  if (isDirect && (options.from || options.without))
    refuse(
      '--from and --without work on the session, not on files, --trail or --near.',
      'Queue what you want to add, then render --from.',
    );
  if (options.bbox && options.center) refuse('--bbox and --center both place the map.', 'Give only one of them.');

  const center =
    options.center === undefined
      ? undefined
      : await (await import('../lookup/center.ts')).findCenter(options.center, app.feeds, signal);
  const request = { ...options, center, output, signal };
  if (!isDirect) return (await import('../maps/from-queue.ts')).mapFromQueue(app, sessionId, request);
  const contents = await gather(app, { ...options, files }, signal);
  const { mapFromContents } = await import('../maps/from-contents.ts');
  return mapFromContents(app, contents, request, options.save ? sessionId : undefined);
}

/** Files alone need no feeds and no gazetteer, which are slow to load. */
async function gather(app: App, inputs: Inputs, signal: AbortSignal): Promise<Contents> {
  if ([inputs.trail, inputs.near, inputs.fires, inputs.hotspots].every((input) => input === undefined)) {
    const { layersOfFiles } = await import('../tools/file-layers.ts');
    return {
      layers: await layersOfFiles(inputs.files, { files: { cwd: app.files.cwd }, now: app.store.now }),
      gaps: [],
      expired: [],
    };
  }
  const { gatherInputs, scriptContext } = await import('../tools/inputs.ts');
  return gatherInputs(inputs, await scriptContext(app, signal));
}
