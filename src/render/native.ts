// Skia and sharp are native modules, so they stay out of the bundle. Requiring them is also quicker than importing.
import type * as Skia from '@napi-rs/canvas';
import type Sharp from 'sharp';
import { requireUnbundled } from '../base/package.ts';

export type Canvas = Skia.Canvas;
export type Context = Skia.SKRSContext2D;
export type Path = Skia.Path2D;

let loaded: typeof Skia | undefined;

export function skia(): typeof Skia {
  if (loaded) return loaded;
  // Scanning the system's fonts is slow, and would make a map differ from one machine to the next.
  process.env.DISABLE_SYSTEM_FONTS_LOAD ??= '1';
  loaded = requireUnbundled('@napi-rs/canvas') as typeof Skia;
  return loaded;
}

export function sharp(): typeof Sharp {
  return requireUnbundled('sharp');
}

/** False for the context of an SVG or a PDF, which has no pixels to read. */
export function hasPixels(context: Context): boolean {
  return typeof context.canvas?.data === 'function';
}
