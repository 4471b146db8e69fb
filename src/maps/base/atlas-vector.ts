import { VectorTile, type VectorTileFeature } from '@mapbox/vector-tile';
import { PbfReader } from 'pbf';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { type Features, type Properties, SHAPES } from '../../geo/features.ts';
import type { View } from '../../geo/view.ts';
import { type AtlasTile, atlasTiles } from './atlas-tiles.ts';

/** A stroke this far outside the view can still reach into it. */
const BORDER_PIXELS = 8;

/** Smaller polygons are skipped: they are lakes too small to make out, and there are thousands of them. */
const SMALLEST_POLYGON_PIXELS = 6;

/** The vector tiles of one view. A layer is decoded only when it is asked for. */
export class AtlasVectors {
  readonly #view: View;
  readonly #tiles: (AtlasTile & { layers: VectorTile['layers']; isRepeated: boolean })[];

  static async load(view: View): Promise<AtlasVectors> {
    return new AtlasVectors(view, await atlasTiles('atlas', view, Math.floor(view.zoom)));
  }

  private constructor(view: View, tiles: AtlasTile[]) {
    this.#view = view;
    // The renderer repeats the world by itself, so each tile is read once.
    const copies = (tile: AtlasTile): AtlasTile[] => tiles.filter(({ x, y }) => x === tile.x && y === tile.y);
    this.#tiles = tiles
      .filter((tile) => copies(tile)[0] === tile)
      .map((tile) => {
        const { layers } = new VectorTile(new PbfReader(tile.bytes));
        return { ...tile, layers, isRepeated: copies(tile).length > 1 };
      });
  }

  features(name: string, keep: (properties: Properties) => boolean = () => true): Features {
    const builder = new FeaturesBuilder();
    for (const tile of this.#tiles) {
      const layer = tile.layers[name];
      for (let index = 0; index < (layer?.length ?? 0); index++) {
        const feature = layer.feature(index);
        if (!keep(feature.properties) || !(tile.isRepeated || this.#isSeen(feature, tile))) continue;
        builder.add(SHAPES[feature.type - 1], partsOf(feature, tile), feature.properties);
      }
    }
    return builder.build();
  }

  #isSeen(feature: VectorTileFeature, { left, top, width }: AtlasTile): boolean {
    const box = feature.bbox();
    const scale = width / feature.extent;
    const size = Math.max(box[2] - box[0], box[3] - box[1]) * scale;
    if (SHAPES[feature.type - 1] === 'Polygon' && size < SMALLEST_POLYGON_PIXELS) return false;
    return (
      left + box[2] * scale > -BORDER_PIXELS &&
      top + box[3] * scale > -BORDER_PIXELS &&
      left + box[0] * scale < this.#view.width + BORDER_PIXELS &&
      top + box[1] * scale < this.#view.height + BORDER_PIXELS
    );
  }
}

function partsOf(feature: VectorTileFeature, { z, x, y }: AtlasTile): number[][] {
  const { extent } = feature;
  const across = 2 ** z;
  return feature.loadGeometry().map((points) => {
    const part: number[] = [];
    for (const point of points) {
      const lon = ((x + point.x / extent) / across - 0.5) * 360;
      const north = (1 - (2 * (y + point.y / extent)) / across) * Math.PI;
      part.push(lon, (Math.atan(Math.sinh(north)) * 180) / Math.PI);
    }
    return part;
  });
}
