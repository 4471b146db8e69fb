import type { View } from '../../geo/view.ts';
import { type Canvas, skia } from '../../render/native.ts';
import type { PlacedImage } from '../../render/scene.ts';
import { type AtlasTile, atlasTiles } from './atlas-tiles.ts';

const TILE_PIXELS = 512;

/** Enlarged more than this, tiles drawn one by one show their seams and their pixels. */
const LARGEST_PLAIN_SCALE = 2;

/** The smoothed picture is this many times smaller than the map. The renderer enlarges it the rest of the way. */
const COARSENESS = 3;

/** Cubic enlarging reads this many pixels past the edge of the view. */
const BORDER_PIXELS = 3;

/** A raster of the atlas, as pictures that cover the view. Below full opacity, `color` shows through. */
export async function atlasImages(name: string, view: View, color: string, opacity: number): Promise<PlacedImage[]> {
  if (opacity <= 0) return [];
  const tiles = await atlasTiles(name, view, Math.floor(view.zoom + 0.2));
  if (tiles.length === 0 || tiles[0].width <= TILE_PIXELS * LARGEST_PLAIN_SCALE) return tiles;

  const { width, height } = view;
  const border = 2 * BORDER_PIXELS * (tiles[0].width / TILE_PIXELS);
  const wider = await atlasTiles(name, { ...view, width: width + border, height: height + border }, tiles[0].z);
  const around = wider.map((tile) => ({ ...tile, left: tile.left - border / 2, top: tile.top - border / 2 }));
  const { canvas: source, ...place } = await stitch(around, view);

  const canvas = skia().createCanvas(Math.ceil(width / COARSENESS), Math.ceil(height / COARSENESS));
  const context = canvas.getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { globalAlpha: opacity, imageSmoothingQuality: 'high' });
  context.scale(canvas.width / width, canvas.height / height);
  context.drawImage(source, place.left, place.top, place.width, place.height);
  return [{ bytes: canvas.toBuffer('image/jpeg', 100), left: 0, top: 0, width, height }];
}

/** The tiles' pixels that the view needs, at their own size, and where on the map they belong. */
async function stitch(tiles: AtlasTile[], view: View): Promise<Omit<PlacedImage, 'bytes'> & { canvas: Canvas }> {
  const scale = tiles[0].width / TILE_PIXELS;
  const snapped = (origin: number): number => origin + (Math.floor(-origin / scale) - BORDER_PIXELS) * scale;
  const [left, top] = [snapped(tiles[0].left), snapped(tiles[0].top)];
  const pixelsFor = (length: number): number => Math.ceil(length / scale) + 2 * BORDER_PIXELS + 1;
  const canvas = skia().createCanvas(pixelsFor(view.width), pixelsFor(view.height));
  const context = canvas.getContext('2d');
  const images = await Promise.all(tiles.map(({ bytes }) => skia().loadImage(bytes)));
  for (const [at, tile] of tiles.entries()) {
    context.drawImage(images[at], Math.round((tile.left - left) / scale), Math.round((tile.top - top) / scale));
  }
  return { canvas, left, top, width: canvas.width * scale, height: canvas.height * scale };
}
