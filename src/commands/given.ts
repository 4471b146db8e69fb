// Reads a command's files as layers. It loads no feed or gazetteer, so that a map of files starts quickly.

import type { Layer } from '../engine/store/layer.ts';
import type { FileContext } from '../wildfire/files/file-layers.ts';
import type { RenderRequest } from './options/render.ts';
import type { ReportRequest } from './options/report.ts';

/** The options that name what a map or a report is of. */
export type Inputs = Pick<RenderRequest, 'files' | 'growth' | 'trail' | 'markers' | 'closures' | 'near' | 'radius'> &
  Pick<ReportRequest, 'heading'>;

export type ReadFile = (path: string, context: FileContext) => Promise<Layer[]>;

export const readLayers: ReadFile = async (path, context) =>
  (await import('../wildfire/files/file-layers.ts')).fileLayers(path, {}, context);

export async function givenLayers(
  { files, growth }: Inputs,
  context: FileContext,
  readFile = readLayers,
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const [at, path] of files.entries()) {
    if (typeof path !== 'string') {
      layers.push(
        ...(await (await import('../wildfire/files/file-layers.ts')).objectLayers(path, `files[${at}]`, context)),
      );
      continue;
    }
    const read = growth && at === 0 ? (await import('../wildfire/conditions/growth/file.ts')).growthOfFile : readFile;
    layers.push(...(await read(path, context)));
  }
  return layers;
}
