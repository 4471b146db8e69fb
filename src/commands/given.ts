// What a script names, and its files as layers. It loads no feed or gazetteer, so that a map of files starts quickly.

import type { Layer } from '../engine/store/layer.ts';
import type { Heading } from '../places/hiker.ts';
import type { FileContext } from '../wildfire/files/file-layers.ts';

/** What a script names on the command line. */
export interface Inputs {
  files: string[];
  /** Set when the first file is one fire's outlines, in order. */
  growth?: boolean;
  trail?: string | string[];
  /** A file of points with a `Mile`, which make the trail's miles official. */
  markers?: string;
  /** Files of closed areas, lines and points. */
  closures?: string | string[];
  near?: string;
  radius?: number;
  heading?: Heading;
}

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
    const read = growth && at === 0 ? (await import('../wildfire/conditions/growth/file.ts')).growthOfFile : readFile;
    layers.push(...(await read(path, context)));
  }
  return layers;
}
