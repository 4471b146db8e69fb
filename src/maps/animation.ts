// A GIF or WebP: one frame for each state of a map, all in the view of the last. With no states, it is a still.
import { UserError } from '../base/errors.ts';
import { sharp } from '../render/native.ts';
import type { Contents } from './contents.ts';
import type { Drawing, MapOptions } from './draw.ts';

const FRAME_MS = 700;
const LAST_FRAME_MS = 3000;
/** The limit on the pixels of all frames together, which are held in memory at once. */
const MOST_PIXELS = 100e6;

export async function animate(
  states: Contents[] | undefined,
  last: Drawing,
  format: 'gif' | 'webp',
  draw: (contents: Contents, options: Partial<MapOptions>) => Promise<Drawing>,
): Promise<Buffer> {
  const { width, height, center, zoom } = last.view;
  const count = states?.length ?? 1;
  if (count * width * height > MOST_PIXELS)
    throw new UserError('too-large', `${count} frames of that size are too large.`, { hint: 'Use a smaller --size.' });
  const frames: Buffer[] = states ? [] : [last.canvas.data()];
  for (const state of states ?? []) {
    const { canvas } = await draw(state, { center, zoom, bbox: undefined, leastLegendHeight: last.legendHeight });
    frames.push(Buffer.from(canvas.data()));
  }
  const delay = frames.map((_, at) => (at === count - 1 ? LAST_FRAME_MS : FRAME_MS));
  const image = sharp()(Buffer.concat(frames), {
    raw: { width, height: height * count, channels: 4, pageHeight: height },
    limitInputPixels: false,
  }).removeAlpha();
  return (
    format === 'gif'
      ? image.gif({ delay, loop: 0, effort: 1, dither: 0 })
      : image.webp({ delay, loop: 0, effort: 2, quality: states ? 80 : 90, smartSubsample: !states })
  ).toBuffer();
}
