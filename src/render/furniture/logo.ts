// Repaints a base map's logo, which its terms say must be visible. The footer, or a rotated view, would hide it.
import { type Context, skia } from '../native.ts';

/** A base image, and the size in pixels of its bottom left corner, which holds the logo. */
export interface Logo {
  image: Buffer;
  width: number;
  height: number;
}

/** Paints the logo in the bottom left corner of the canvas, unscaled and over everything else. */
export async function paintLogo(context: Context, { image, width, height }: Logo, bottom: number): Promise<void> {
  const source = await skia().loadImage(image);
  context.drawImage(source, 0, source.height - height, width, height, 0, bottom - height, width, height);
}
