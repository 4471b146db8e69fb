import { type Canvas, sharp } from './native.ts';

/** Half the smallest carrier limit for MMS, for the default 1080 px square. */
const BUDGET_BYTES = 300_000;
const DEFAULT_PIXELS = 1080 * 1080;

/**
 * Full colour resolution keeps thin red and purple lines sharp, so it is given up only after some quality.
 * Optimised coding saves a few bytes in a hundred and takes three times as long, so only the last steps use it.
 * `share` is a busy map's rough size at a step, as a share of the first step's. Steps that cannot fit are skipped.
 */
const STEPS = [
  { quality: 86, chromaSubsampling: '4:4:4', optimiseCoding: false, share: 1 },
  { quality: 82, chromaSubsampling: '4:4:4', optimiseCoding: false, share: 0.88 },
  { quality: 75, chromaSubsampling: '4:4:4', optimiseCoding: false, share: 0.75 },
  { quality: 76, chromaSubsampling: '4:2:0', share: 0.5 },
  { quality: 64, chromaSubsampling: '4:2:0', share: 0.37 },
  { quality: 50, chromaSubsampling: '4:2:0', share: 0.3 },
  { quality: 36, chromaSubsampling: '4:2:0', share: 0.25 },
  { quality: 22, chromaSubsampling: '4:2:0', share: 0.18 },
  { quality: 10, chromaSubsampling: '4:2:0', share: 0 },
];

/** Steps the quality down until the image fits. A larger image gets a larger budget. */
export async function encodeJpeg(canvas: Canvas): Promise<Buffer> {
  const { width, height } = canvas;
  const budget = BUDGET_BYTES * Math.max(1, (width * height) / DEFAULT_PIXELS);
  const pixels = canvas.data();
  let jpeg: Buffer = Buffer.alloc(0);
  let fullSize = 0;
  for (const { share, ...options } of STEPS) {
    if (fullSize * share >= budget) continue;
    jpeg = await sharp()(pixels, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .jpeg(options)
      .toBuffer();
    if (jpeg.length < budget) break;
    fullSize ||= jpeg.length;
  }
  return jpeg;
}
