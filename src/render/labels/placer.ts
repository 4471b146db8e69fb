import type { Pixel, Size } from '../../geo/view.ts';
import type { Rect } from '../scene.ts';
import { collide, crosses, grown } from './rects.ts';

const CELL = 6;
const EDGE = 4;

/** Hands out room on the image, first come first served. It knows only rectangles. */
export class Placer {
  readonly #size: Size;
  readonly #taken: Rect[];
  /** The "ink": cells that hold something drawn, which labels should avoid covering. */
  readonly #inked: Uint8Array;
  readonly #columns: number;

  constructor(size: Size, keepOut: Rect[] = []) {
    this.#size = size;
    this.#taken = [...keepOut];
    this.#columns = Math.ceil(size.width / CELL);
    this.#inked = new Uint8Array(this.#columns * Math.ceil(size.height / CELL));
  }

  inkPoint(x: number, y: number): void {
    const { width, height } = this.#size;
    if (x >= 0 && x < width && y >= 0 && y < height)
      this.#inked[Math.floor(y / CELL) * this.#columns + Math.floor(x / CELL)] = 1;
  }

  inkLine(x1: number, y1: number, x2: number, y2: number): void {
    const steps = Math.min(2000, Math.ceil(Math.hypot(x2 - x1, y2 - y1) / CELL) || 1);
    for (let step = 0; step <= steps; step++)
      this.inkPoint(x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps);
  }

  /** Wholly on the image, and clear of all that was placed before. */
  isFree(rect: Rect, padding = 0): boolean {
    const { width, height } = this.#size;
    if (rect.left < EDGE || rect.top < EDGE || rect.right > width - EDGE || rect.bottom > height - EDGE) return false;
    const padded = grown(rect, padding);
    return !this.#taken.some((other) => collide(padded, other));
  }

  /** The index of the first free candidate that hides no ink or, if `mayHideInk`, the one that hides least. */
  choose(candidates: Rect[], { padding = 0, mayHideInk = false } = {}): number | undefined {
    let best: number | undefined;
    let least = mayHideInk ? Infinity : 1;
    for (const [at, rect] of candidates.entries()) {
      const hidden = least > 0 && this.isFree(rect, padding) ? this.inkUnder(rect) : Infinity;
      if (hidden < least) [best, least] = [at, hidden];
    }
    return best;
  }

  take(rect: Rect): void {
    this.#taken.push(rect);
  }

  /** Whether a line would run through something that was placed before. */
  blocks(from: Pixel, to: Pixel): boolean {
    return this.#taken.some((other) => crosses(other, from, to));
  }

  inkUnder({ left, top, right, bottom }: Rect): number {
    let cells = 0;
    for (let row = Math.floor(top / CELL); row <= bottom / CELL; row++) {
      for (let column = Math.floor(left / CELL); column <= right / CELL; column++)
        cells += this.#inked[row * this.#columns + column];
    }
    return cells;
  }
}
