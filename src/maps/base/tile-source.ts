import { UserError } from '../../base/errors.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import type { TileSource } from './tiles.ts';
import { tileFolder, tileServer, usgsTiles } from './xyz.ts';

/** The tile source that `name` stands for: `topo`, `satellite`, a URL template, a folder or a PMTiles file. */
export async function tileSource(name: string, services: Services): Promise<TileSource> {
  if (name === 'topo' || name === 'satellite') return usgsTiles(services, name);
  if (!/^https?:\/\//.test(name))
    return /\.pmtiles$/i.test(name) ? (await import('./pmtiles.ts')).pmtilesFile(name) : tileFolder(name);
  const isTemplate = [/\{z\}/, /\{x\}/, /\{-?y\}/].every((slot) => slot.test(name));
  if (isTemplate && URL.canParse(name.replace(/[{}]/g, ''))) return tileServer(services, name);
  throw new UserError('bad-base', 'A tile URL needs {z}, {x} and {y}.', {
    hint: 'For example: https://example.com/tiles/{z}/{x}/{y}.png',
  });
}
