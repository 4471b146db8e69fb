// Icons are drawn by the canvas code and handed to GL as pictures: its own halos cannot be as wide as ours.
import { drawIcon, type Icon } from '../icons.ts';
import { type Canvas, skia } from '../native.ts';
import { PATTERN_NAMES, patternTile } from '../patterns.ts';

export interface Sprite {
  name: string;
  /** In the sprite's own pixels, two to each pixel of the map. */
  side: number;
  /** RGBA, in base64. */
  pixels: string;
  /** Whether the sprite stretches to fit its text. Only a plate may: any other would be misplaced in a tilted view. */
  stretches?: boolean;
}

/** Past this many different icons, the last sprite is reused for the rest. */
const MOST_SPRITES = 500;
const LARGEST_SIDE = 512;

export class Sprites {
  readonly #byLook = new Map<string, Sprite>();

  get all(): Sprite[] {
    return [...this.#byLook.values(), ...PATTERN_NAMES.map((name) => spriteOf(patternTile(name, 2), name))];
  }

  nameOf(icon: Icon): string {
    const look = JSON.stringify(icon);
    if (!this.#byLook.has(look) && this.#byLook.size < MOST_SPRITES)
      this.#byLook.set(look, draw(icon, `icon-${this.#byLook.size}`));
    return this.#byLook.get(look)?.name ?? `icon-${MOST_SPRITES - 1}`;
  }
}

function draw(icon: Icon, name: string): Sprite {
  const side = Math.min(LARGEST_SIDE, 2 * Math.ceil(icon.width + 2 * icon.haloWidth));
  const canvas = skia().createCanvas(side, side);
  const context = canvas.getContext('2d');
  context.scale(2, 2);
  drawIcon(context, icon, side / 4, side / 4);
  return { ...spriteOf(canvas, name), stretches: icon.name === 'plate' };
}

function spriteOf(canvas: Canvas, name: string): Sprite {
  const side = canvas.width;
  return {
    name,
    side,
    pixels: Buffer.from(canvas.getContext('2d').getImageData(0, 0, side, side).data).toString('base64'),
  };
}
