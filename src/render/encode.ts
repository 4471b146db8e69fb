import { type Canvas, sharp } from './native.ts';

/** Half the smallest carrier limit for MMS, for the default 1080 px square. */
const BUDGET_BYTES = 300_000;
const DEFAULT_PIXELS = 1080 * 1080;

/** Full colour resolution keeps thin red and purple lines sharp, so it is given up only after some quality. */
const STEPS = [
  ...[86, 76].map((quality) => ({ quality, chromaSubsampling: '4:4:4' })),
  ...[76, 64, 50, 36, 22, 10].map((quality) => ({ quality, chromaSubsampling: '4:2:0' })),
];

/** Steps the quality down until the image fits. A larger image gets a larger budget. */
export async function encodeJpeg(canvas: Canvas): Promise<Buffer> {
  const { width, height } = canvas;
  const budget = BUDGET_BYTES * Math.max(1, (width * height) / DEFAULT_PIXELS);
  const pixels = canvas.data();
  let jpeg: Buffer = Buffer.alloc(0);
  for (const step of STEPS) {
    jpeg = await sharp()(pixels, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .jpeg(step)
      .toBuffer();
    if (jpeg.length < budget) break;
  }
  return jpeg;
}
