// A fire's growth as a GIF or WebP: one frame for each outline, all in the view of the last.
import { UserError } from '../base/errors.ts';
import { sharp } from '../render/native.ts';
import { newestFire, rewound } from '../wildfire/conditions/growth/file.ts';
import type { Contents } from './contents.ts';
import type { Drawing, MapOptions } from './draw.ts';

const FRAME_MS = 700;
const LAST_FRAME_MS = 3000;
/** All the frames are held at once. */
const MOST_PIXELS = 100e6;

export async function animate(
  contents: Contents,
  last: Drawing,
  format: 'gif' | 'webp',
  draw: (contents: Contents, options: Partial<MapOptions>) => Promise<Drawing>,
): Promise<Buffer> {
  const growth = contents.layers.find(({ caption }) => caption);
  const { width, height, center, zoom } = last.view;
  if (!growth)
    throw new UserError('bad-usage', "Only a fire's growth can be animated, and this map has none.", {
      hint: 'Add --growth or --with growth, or give -o a name that ends in .jpg or .png.',
    });
  const count = growth.features.count;
  if (count * width * height > MOST_PIXELS)
    throw new UserError('too-large', `${count} frames of that size are too large.`, { hint: 'Use a smaller --size.' });
  // Today's fires, heat and orders would be out of their time in an earlier frame.
  const timeless = contents.layers.filter(({ type, radiusMiles }) => type !== 'wildfires' && radiusMiles === undefined);
  const frames: Buffer[] = [];
  for (let steps = count - 1; steps >= 0; steps--) {
    const then = rewound(growth, steps);
    const layers = timeless.flatMap((layer) => (layer === growth ? [newestFire(then), then] : layer));
    const { canvas } = await draw(
      { ...contents, layers, assessment: undefined },
      { center, zoom, bbox: undefined, leastLegendHeight: last.legendHeight },
    );
    frames.push(Buffer.from(canvas.data()));
  }
  const delay = frames.map((_, at) => (at === count - 1 ? LAST_FRAME_MS : FRAME_MS));
  const image = sharp()(Buffer.concat(frames), {
    raw: { width, height: height * count, channels: 4, pageHeight: height },
    limitInputPixels: false,
  }).removeAlpha();
  return (
    format === 'gif' ? image.gif({ delay, loop: 0, effort: 1, dither: 0 }) : image.webp({ delay, loop: 0, effort: 2 })
  ).toBuffer();
}
