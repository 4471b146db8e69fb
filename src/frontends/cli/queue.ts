import { parseArgs } from 'node:util';
import { type Command, InvalidArgumentError } from 'commander';
import type { OwnParts } from '../../app/app.ts';
import { LIMITS } from '../../base/limits.ts';
import { oneLine, plural } from '../../base/text.ts';
import { numberBetween, RADIUS } from '../../commands/options/kinds.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import type { Tool } from '../../engine/tools/tool.ts';
import type { FileType } from '../../wildfire/files/file-layers.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parserOf } from './values.ts';

type QueuedType = FileType | 'closures';

const FILE_TYPES: Record<string, QueuedType> = {
  trail: 'trail',
  wildfire: 'wildfires',
  wildfires: 'wildfires',
  perimeters: 'wildfires',
  hotspots: 'hotspots',
  heatmap: 'heatmap',
  closures: 'closures',
  overlay: 'overlay',
};

export function addQueue(program: Command): void {
  program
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
}

export async function addQueueKinds(program: Command, terminal: Terminal, args: string[]): Promise<void> {
  const queue = program.commands.find((command) => command.name() === 'queue') as Command;
  await addSources(queue, terminal, args);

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
    .option(
      '--type <type>',
      'trail, perimeters, hotspots, heatmap, closures or overlay (default: by content)',
      parseFileType,
    )
    .option('--markers <file>', 'points with a Mile, which make its miles official')
    .option('--style <file>', 'draw it with your own Mapbox style-spec layers')
    .addHelpText('after', examples('ridgetext queue file samples/perimeters.geojson --type overlay'));
  onRun<{ type?: QueuedType; style?: string; markers?: string }>(
    file,
    terminal,
    async (invocation, [path], { type, style: stylePath, markers }) => {
      const style = stylePath === undefined ? undefined : await loadStyle(stylePath, invocation);
      const { retrieveFile, retrieveFileLayer } = await import('../../wildfire/tools/retrieve-file.ts');
      // The command takes --type, --style and --markers, which the model's tool does not.
      const withOptions: Tool = {
        ...retrieveFileLayer,
        retrieve: (_, context) => retrieveFile(path, { type, style, markers }, context),
      };
      await queueWith(invocation, withOptions.name, { path }, [withOptions]);
    },
  );
}

/** A subcommand for each source that can be drawn, the user's own included. */
async function addSources(queue: Command, terminal: Terminal, args: string[]): Promise<void> {
  const [{ availableSources }, { hasLayer }] = await Promise.all([
    import('../../app/tools.ts'),
    import('../../toolkit/source.ts'),
  ]);
  for (const source of availableSources(await ownPartsIn(args)).filter(hasLayer)) {
    const [kind, ...aliases] = source.kinds;
    // A user's source whose kind clashes with a built-in subcommand gets none, but still has its tool.
    const taken = ['file', ...queue.commands.flatMap((command) => [command.name(), ...command.aliases()])];
    if (taken.includes(kind)) continue;
    const search = queue
      .command(kind)
      .aliases(aliases)
      .description(source.help)
      .argument(
        source.input.safeParse({}).success ? '[place...]' : '<place...>',
        'a name, coordinates, a trail or a trail mile',
      )
      .option('--radius <miles>', 'how far around it to look (default: 25)', parserOf(RADIUS));
    if (source.hasHours)
      search.option(
        '--hours <hours>',
        'how far back to look (default: 48)',
        parserOf(numberBetween(1, LIMITS.hoursBack)),
      );
    search.addHelpText('after', examples(`ridgetext queue ${kind} 47.6,-121.2 --radius 10 --sample`));
    onRun<{ radius?: number; hours?: number }>(search, terminal, (invocation, place, { radius, ...rest }) => {
      const input = source.inputFor({ location: place.join(' ') || undefined, radiusMiles: radius, ...rest });
      return queueWith(invocation, source.name, input, [source]);
    });
  }
}

async function ownPartsIn(args: string[]): Promise<OwnParts> {
  const options = { source: { type: 'string', multiple: true }, assistant: { type: 'string' } } as const;
  const { source, assistant } = parseArgs({ args, strict: false, options }).values;
  const [{ ownFilesOf }, { readOwnParts }] = await Promise.all([
    import('../../app/config.ts'),
    import('../../app/app.ts'),
  ]);
  const given = {
    source: source?.filter((file) => typeof file === 'string'),
    assistant: typeof assistant === 'string' ? assistant : undefined,
  };
  // 'gl' accepts any style. The real renderer is checked against the sources' styles when the app opens.
  return readOwnParts({ ...ownFilesOf(given, process.env), cwd: process.cwd(), renderer: 'gl' });
}

export async function loadStyle(path: string, { app }: Invocation): Promise<StyleLayer[]> {
  return (await import('../../commands/styling.ts')).readStyle(path, app);
}

function parseFileType(text: string): QueuedType {
  if (Object.hasOwn(FILE_TYPES, text)) return FILE_TYPES[text];
  throw new InvalidArgumentError(`Choose from ${Object.keys(FILE_TYPES).join(', ')}.`);
}

async function queueWith(
  { app, sessionId, output, signal }: Invocation,
  name: string,
  input: unknown,
  only?: Tool[],
): Promise<void> {
  const { Dispatcher } = await import('../../engine/tools/dispatch.ts');
  const tools = only ?? (await import('../../wildfire/tools/list.ts')).WILDFIRE_TOOLS;
  const { result, details } = await new Dispatcher(app, { sessionId, tools, isDirectCall: true }).call(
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
