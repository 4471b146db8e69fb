// `layers move` and `layers style`.

import { type Command, InvalidArgumentError } from 'commander';
import type { Edited } from '../../engine/store/edit.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { loadStyle } from './queue.ts';

export function addLayerEdits(layers: Command, terminal: Terminal): void {
  const move = layers
    .command('move <layer>')
    .description('change its place in the stack')
    .requiredOption('--to <n>', 'its new position; 0 is the bottom', parsePosition)
    .addHelpText(
      'after',
      examples(
        'ridgetext queue trail PCT --sample --session order',
        'ridgetext queue wildfire Cascades --sample --session order',
        'ridgetext layers move wildfires-1 --to 0 --session order',
      ),
    );
  onRun(move, terminal, moveTo);

  const style = layers
    .command('style')
    .description('draw it with your own Mapbox style-spec layers')
    .argument('<layer>')
    .argument('<file>', 'as `queue file --style` takes; - is stdin')
    .addHelpText(
      'after',
      examples(
        'ridgetext queue trail PCT --sample --session look',
        `echo '{"type":"line","paint":{"line-color":"teal"}}' > teal.json`,
        'ridgetext layers style trail-0 teal.json --session look',
      ),
    );
  onRun(style, terminal, restyle);
}

function parsePosition(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a whole number; 0 is the bottom.');
}

async function moveTo(
  { app, sessionId, output }: Invocation,
  [layerId]: string[],
  { to }: { to: number },
): Promise<void> {
  const moved = await (await import('../../engine/store/edit.ts')).moveLayer(app.store, sessionId, layerId, to);
  output.result(moved, () => `Moved ${layerId}. Bottom first: ${moved.layers.join(', ')}.${howToSee(moved)}`);
}

async function restyle(invocation: Invocation, [layerId, path]: string[]): Promise<void> {
  const { app, sessionId, output } = invocation;
  const style = await loadStyle(path, invocation);
  const [{ ownLook }, { replaceLayer }, { restyled }] = await Promise.all([
    import('../../maps/looks.ts'),
    import('../../engine/store/edit.ts'),
    import('../../wildfire/files/restyle.ts'),
  ]);
  const edited = await replaceLayer(app.store, sessionId, layerId, (layer) =>
    restyled(layer, ownLook(layer.title, style)),
  );
  output.result({ ...edited, style }, () => `Restyled ${layerId}.${howToSee(edited)}`);
}

function howToSee({ mapId }: Edited): string {
  return mapId ? `\nThe image of ${mapId} is unchanged. Redraw it: ridgetext render --from ${mapId}` : '';
}
