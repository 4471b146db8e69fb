// A small picture of one layer, for `layers show` in a terminal.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toNamedError } from '../../base/errors.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { expand } from '../../geo/box.ts';
import { drawMap } from '../../maps/draw.ts';
import { drawingToolsOf } from '../../maps/picture.ts';
import { CANVAS_RENDERER } from '../../render/canvas/render.ts';
import { graphicsOf, previewOf } from '../chat/preview.ts';
import type { Invocation } from './command.ts';

const MOST_COLUMNS = 60;
const MILES_AROUND = 2;

/** It fetches nothing and saves nothing. The layer's facts are already printed, so a failure is only a note. */
export async function previewLayer({ app, output, signal }: Invocation, layer: Layer): Promise<void> {
  const graphics = graphicsOf();
  const bounds = layer.features.bounds();
  // An empty layer gets no preview: it would look like land with no fire, though the search may have failed.
  if (graphics === 'none' || !bounds) return;
  const columns = Math.min(MOST_COLUMNS, process.stdout.columns || MOST_COLUMNS);
  // Blocks are so coarse that lines drawn any larger would be averaged away.
  const width = graphics === 'blocks' ? 240 : 720;
  const options = {
    size: { width, height: (width * 2) / 3 },
    bbox: expand(bounds, MILES_AROUND),
    base: app.base === 'none' ? 'none' : 'atlas',
    bare: true,
    signal,
  };
  let folder: string | undefined;
  try {
    const contents = { layers: [layer], gaps: [], expired: [] };
    const { canvas } = await drawMap(
      contents,
      options,
      await drawingToolsOf({ ...app, renderer: async () => CANVAS_RENDERER }),
    );
    folder = await mkdtemp(join(tmpdir(), 'ridgetext-'));
    const path = join(folder, 'layer.png');
    await writeFile(path, await canvas.encode('png'));
    process.stdout.write(await previewOf(path, columns, graphics));
  } catch (error) {
    signal.throwIfAborted();
    output.note(`No preview. ${toNamedError(error).message}`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
