// Which shapes lie where, on a coarse grid over the image.
import type { Pixel } from '../../geo/view.ts';
import type { Projected } from '../canvas/projected.ts';
import type { Rect } from '../scene.ts';
import { middleOf } from './rects.ts';

/** The limit on steps along one edge, which can be far longer than the image. Filling covers any cells skipped. */
const MOST_STEPS = 2000;

export class Footprints {
  /** The side of a cell, in pixels. */
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  /** How many shapes lie on each cell. */
  readonly depth: Uint16Array;
  /** Where each shape that is only a symbol stands. */
  readonly symbols = new Map<number, Pixel>();
  readonly #cells = new Map<number, number[]>();
  readonly #lastDrawnBy: Int32Array;

  /** `symbolRadius` is in pixels: a shape smaller than its symbol is taken to be the symbol's disc. */
  constructor(projected: Projected, indices: number[], side: number, symbolRadius: (index: number) => number) {
    const { width, height } = projected.projection.view;
    this.side = side;
    this.columns = Math.ceil(width / side);
    this.rows = Math.ceil(height / side);
    this.depth = new Uint16Array(this.columns * this.rows);
    this.#lastDrawnBy = new Int32Array(this.depth.length).fill(-1);
    for (const index of indices) {
      this.#cells.set(index, []);
      const radius = Math.max(side, symbolRadius(index));
      if (projected.features.shape(index) === 'Point')
        projected.eachVertex(index, (x, y) => this.#addDisc(index, [x, y], radius));
      else if (projected.sizeOf(index) < radius * 2) this.#addDisc(index, middleOf(projected.rectOf(index)), radius);
      else this.#addOutline(index, projected);
    }
  }

  cellsOf(index: number): number[] {
    return this.#cells.get(index) ?? [];
  }

  pixelOf(cell: number): Pixel {
    return [((cell % this.columns) + 0.5) * this.side, (Math.floor(cell / this.columns) + 0.5) * this.side];
  }

  /** A function that counts, in constant time, a shape's cells under a rectangle, or else those of every shape. */
  counter(index?: number): (rect: Rect) => number {
    const { columns, side } = this;
    const lists = index === undefined ? [...this.#cells.values()] : [this.cellsOf(index)];
    let [west, north, east, south] = [columns, this.rows, 0, 0];
    for (const cells of lists) {
      for (const cell of cells) {
        const row = Math.floor(cell / columns);
        west = Math.min(west, cell - row * columns);
        east = Math.max(east, cell - row * columns + 1);
        north = Math.min(north, row);
        south = Math.max(south, row + 1);
      }
    }
    // Each entry ends up as the count of all that lies above and to the left of it.
    const stride = Math.max(0, east - west) + 1;
    const table = new Int32Array(stride * (Math.max(0, south - north) + 1));
    for (const cells of lists)
      for (const cell of cells)
        table[(Math.floor(cell / columns) - north + 1) * stride + (cell % columns) - west + 1]++;
    for (let start = stride; start < table.length; start += stride) {
      for (let at = start + 1, run = 0; at < start + stride; at++) {
        run += table[at];
        table[at] = run + table[at - stride];
      }
    }
    return ({ left, top, right, bottom }) => {
      const from = Math.max(west, Math.floor(left / side)) - west;
      const to = Math.min(east, Math.ceil(right / side)) - west;
      const above = (Math.max(north, Math.floor(top / side)) - north) * stride;
      const below = (Math.min(south, Math.ceil(bottom / side)) - north) * stride;
      if (from >= to || above >= below) return 0;
      return table[below + to] - table[below + from] - table[above + to] + table[above + from];
    };
  }

  #add(index: number, column: number, row: number): void {
    const cell = row * this.columns + column;
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || this.#lastDrawnBy[cell] === index)
      return;
    this.#lastDrawnBy[cell] = index;
    this.depth[cell]++;
    this.cellsOf(index).push(cell);
  }

  #addDisc(index: number, at: Pixel, radius: number): void {
    const x = at[0] / this.side;
    const y = at[1] / this.side;
    const reach = radius / this.side;
    if (x >= 0 && x < this.columns && y >= 0 && y < this.rows) this.symbols.set(index, at);
    for (let row = Math.floor(y - reach); row <= y + reach; row++) {
      for (let column = Math.floor(x - reach); column <= x + reach; column++)
        if ((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2 <= reach ** 2) this.#add(index, column, row);
    }
  }

  /** Adds the cells along a shape's edges, and then those inside it, row by row and even-odd. */
  #addOutline(index: number, projected: Projected): void {
    const { side, columns, rows } = this;
    const crossings: number[][] = [];
    let [x1, y1] = [0, 0];
    const moveTo = (x: number, y: number): void => {
      x1 = x / side;
      y1 = y / side;
    };
    const lineTo = (x: number, y: number): void => {
      const across = x / side - x1;
      const down = y / side - y1;
      const steps = Math.min(MOST_STEPS, Math.ceil(Math.max(Math.abs(across), Math.abs(down))));
      for (let step = 0; step < steps; step++)
        this.#add(index, Math.floor(x1 + (across * step) / steps), Math.floor(y1 + (down * step) / steps));
      const end = Math.min(rows, Math.round(Math.max(y1, y / side)));
      for (let row = Math.max(0, Math.round(Math.min(y1, y / side))); row < end; row++) {
        crossings[row] ??= [];
        crossings[row].push(x1 + (across * (row + 0.5 - y1)) / down);
      }
      moveTo(x, y);
    };
    projected.trace(index, { moveTo, lineTo }, side / 2);
    // So coarse a trace skips tiny rings, so the first vertex of each is added too.
    for (const { start } of projected.features.spans(index)) {
      const [x, y] = projected.toPixel(index, projected.features.vertex(start));
      this.#add(index, Math.floor(x / side), Math.floor(y / side));
    }
    crossings.forEach((edges, row) => {
      edges.sort((a, b) => a - b);
      for (let at = 0; at + 1 < edges.length; at += 2) {
        const end = Math.min(columns, Math.round(edges[at + 1]));
        for (let column = Math.max(0, Math.round(edges[at])); column < end; column++) this.#add(index, column, row);
      }
    });
  }
}
