import { messageOf, SystemError } from '../../base/errors.ts';
import { packagePath } from '../../base/package.ts';
import type { View } from '../../geo/view.ts';
import { openArchive, readTile } from './pmtiles.ts';
import { type PlacedTile, tilesInView } from './tiles.ts';

export type AtlasTile = PlacedTile & { bytes: Buffer };

/**
 * A view's tiles from the deepest level, down to `level`, that has them all: deep levels cover only North America,
 * and a mix of levels would show a seam.
 */
export async function atlasTiles(name: string, view: View, level: number): Promise<AtlasTile[]> {
  const archive = openArchive(packagePath('assets', `${name}.pmtiles`));
  try {
    const { minZoom, maxZoom } = await archive.getHeader();
    for (let z = Math.max(minZoom, Math.min(maxZoom, level)); z >= minZoom; z--) {
      const tiles = await Promise.all(
        tilesInView(view, z).map(async (tile) => ({ ...tile, bytes: await readTile(archive, tile) })),
      );
      if (tiles.every((tile): tile is AtlasTile => tile.bytes !== undefined)) return tiles;
    }
    throw new Error('no level covers the view');
  } catch (cause) {
    throw new SystemError('internal', `The built-in atlas cannot be read: ${messageOf(cause)}`, {
      hint: 'Install RidgeText again, or use --base none.',
      cause,
    });
  }
}
