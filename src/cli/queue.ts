import { type Command, InvalidArgumentError } from 'commander';
import type { FileType } from '../sources/user/file-layers.ts';
import type { StyleLayer } from '../store/layer.ts';
import { oneLine, plural } from '../text.ts';
import type { Tool } from '../tools/tool.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { numberBetween, parseRadius } from './values.ts';

const FILE_TYPES: Record<string, FileType> = {
  trail: 'trail',
  wildfire: 'wildfires',
  wildfires: 'wildfires',
  perimeters: 'wildfires',
  hotspots: 'hotspots',
  heatmap: 'heatmap',
  overlay: 'overlay',
};

const SEARCHES = [
  {
    names: ['wildfire', 'wildfires'],
    description: 'fire perimeters, and fires with no outline yet',
    tool: 'retrieve_wildfire_layer',
  },
  { names: ['hotspots'], description: 'satellite heat detections', tool: 'retrieve_hotspot_layer', hasHours: true },
  { names: ['heatmap'], description: 'their density', tool: 'retrieve_heatmap_layer', hasHours: true },
  { names: ['smoke'], description: 'smoke plumes seen by satellite', tool: 'retrieve_smoke_layer' },
  { names: ['alerts'], description: 'Red Flag and other weather warnings', tool: 'retrieve_alert_layer' },
];

export function addQueue(program: Command, terminal: Terminal): void {
  const queue = program
    .command('queue')
    .description('add a layer to the top of the queue')
    .addHelpText(
      'after',
      examples(
        'ridgetext queue wildfire Cascades --sample',
        'ridgetext queue trail "PCT Washington Section J" --sample',
        'ridgetext queue file samples/trails/pct.geojson',
      ),
    );

  for (const {
    names: [name, ...aliases],
    description,
    tool,
    hasHours,
  } of SEARCHES) {
    const search = queue
      .command(name)
      .aliases(aliases)
      .description(description)
      .argument('<place...>', 'a name, coordinates, a trail or a trail mile')
      .option('--radius <miles>', 'how far around it to look (default: 25)', parseRadius);
    if (hasHours) search.option('--hours <hours>', 'how far back to look (default: 48)', numberBetween(1, 168));
    search.addHelpText('after', examples(`ridgetext queue ${name} 47.6,-121.2 --radius 10 --sample`));
    onRun<{ radius?: number; hours?: number }>(search, terminal, (invocation, place, { radius, ...rest }) =>
      queueWith(invocation, tool, { location: place.join(' '), radiusMiles: radius, ...rest }),
    );
  }

  const satellite = queue
    .command('satellite')
    .description('imagery, beneath all other layers')
    .addHelpText('after', examples('ridgetext queue satellite'));
  onRun(satellite, terminal, (invocation) => queueWith(invocation, 'retrieve_satellite_base', {}));

  const trail = queue
    .command('trail')
    .description('a trail, a section or a range of miles')
    .argument('<name...>')
    .addHelpText('after', examples('ridgetext queue trail "PCT miles 2410-2440" --sample'));
  onRun(trail, terminal, (invocation, name) =>
    queueWith(invocation, 'retrieve_trail_layer', { trailName: name.join(' ') }),
  );

  const file = queue
    .command('file')
    .description('a file of your own')
    .argument('<path>', 'or - for stdin')
    .option('--type <type>', 'trail, perimeters, hotspots, heatmap or overlay (default: by content)', parseFileType)
    .option('--style <file>', 'draw it with your own Mapbox style-spec layers')
    .addHelpText('after', examples('ridgetext queue file samples/perimeters.geojson --type overlay'));
  onRun<{ type?: FileType; style?: string }>(file, terminal, async (invocation, [path], { type, style: stylePath }) => {
    const style = stylePath === undefined ? undefined : await readStyle(stylePath, invocation);
    const { retrieveFile, retrieveFileLayer } = await import('../tools/retrieve-file.ts');
    // A person may choose what the model may not.
    const withOptions: Tool = {
      ...retrieveFileLayer,
      retrieve: (_, context) => retrieveFile(path, { type, style }, context),
    };
    await queueWith(invocation, withOptions.name, { path }, [withOptions]);
  });
}

async function readStyle(path: string, { app }: Invocation): Promise<StyleLayer[]> {
  const style = await (await import('../sources/user/style.ts')).readUserStyle(path, { cwd: app.files.cwd });
  if (app.config.renderer === 'canvas') (await import('../render/canvas/subset.ts')).checkCanvasCanDraw(style);
  return style;
}

function parseFileType(text: string): FileType {
  if (Object.hasOwn(FILE_TYPES, text)) return FILE_TYPES[text];
  throw new InvalidArgumentError(`Choose from ${Object.keys(FILE_TYPES).join(', ')}.`);
}

async function queueWith(
  { app, sessionId, output, signal }: Invocation,
  name: string,
  input: object,
  only?: Tool[],
): Promise<void> {
  const { Dispatcher } = await import('../tools/dispatch/dispatch.ts');
  const tools = only ?? (await import('../tools/registry.ts')).MAP_TOOLS;
  const { result, details } = await new Dispatcher(app, { sessionId, tools, isTyped: true }).call(
    { name, input },
    signal,
  );
  if (details.error) throw details.error;
  const { warnings, layer } = details;
  const summary = [layer?.title, plural(Number(result.featureCount), 'feature'), result.data]
    .filter(Boolean)
    .join(', ');
  output.result(
    { ...result, ...(warnings.length > 0 && { warnings }) },
    () => `Queued ${output.paint.bold(result.layerId)}: ${oneLine(summary)}`,
  );
  output.finish(details);
}
