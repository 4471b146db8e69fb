// A base map's own logo, which its terms say must be seen. It lies in a corner that the footer, or a turned view, hides.
import { type Context, skia } from '../native.ts';

/** The bottom left corner of an image, in pixels. */
export interface Logo {
  image: Buffer;
  width: number;
  height: number;
}

/** In the same corner of the canvas, unscaled and over everything else. */
export async function paintLogo(context: Context, { image, width, height }: Logo, bottom: number): Promise<void> {
  const source = await skia().loadImage(image);
  context.drawImage(source, 0, source.height - height, width, height, 0, bottom - height, width, height);
}
