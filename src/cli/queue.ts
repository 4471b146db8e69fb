import { type Command, InvalidArgumentError } from 'commander';
import { oneLine, plural } from '../text.ts';
import type { FileType } from '../tools/file.ts';
import type { Tool } from '../tools/tool.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parseRadius } from './values.ts';

const FILE_TYPES: Record<string, FileType> = {
  trail: 'trail',
  wildfire: 'wildfires',
  wildfires: 'wildfires',
  perimeters: 'wildfires',
  overlay: 'overlay',
};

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

  const wildfire = queue
    .command('wildfire')
    .aliases(['wildfires', 'fires'])
    .description('fire perimeters, and fires with no outline yet')
    .argument('<place...>', 'a name, coordinates, a trail or a trail mile')
    .option('--radius <miles>', 'how far around it to look (default: 25)', parseRadius)
    .addHelpText('after', examples('ridgetext queue wildfire 47.6,-121.2 --radius 10 --sample'));
  onRun<{ radius?: number }>(wildfire, terminal, (invocation, place, { radius }) =>
    queueWith(invocation, 'retrieve_wildfire_layer', { location: place.join(' '), radiusMiles: radius }),
  );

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
    .option('--type <type>', 'trail, perimeters or overlay (default: by content)', parseFileType)
    .addHelpText('after', examples('ridgetext queue file samples/perimeters.geojson --type overlay'));
  onRun<{ type?: FileType }>(file, terminal, async (invocation, [path], options) => {
    const { retrieveFile, retrieveFileLayer } = await import('../tools/file.ts');
    // A person may choose what the model may not.
    const withOptions: Tool = { ...retrieveFileLayer, retrieve: (_, context) => retrieveFile(path, options, context) };
    await queueWith(invocation, withOptions.name, { path }, [withOptions]);
  });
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
  const { Dispatcher } = await import('../tools/dispatch.ts');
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
