// The places where a shape's name cannot be taken for a neighbour's: inside it, plainly beside it, or on a leader line.
import type { Pixel, Size } from '../../geo/view.ts';
import type { Rect } from '../scene.ts';
import type { Footprints } from './footprints.ts';
import type { Placer } from './placer.ts';
import { grown, holds, nearestIn, rectAround, stepsAlong } from './rects.ts';

export interface CalloutPlace {
  rect: Rect;
  leader?: [from: Pixel, to: Pixel];
  /** Lower reads better. */
  cost: number;
}

/** The size of a name to place. `em` is its font size, the unit of the distances below. */
export interface NameSize extends Size {
  em: number;
}

const DIRECTIONS = Array.from({ length: 16 }, (_, step): Pixel => {
  const angle = (step * Math.PI) / 8;
  return [Math.cos(angle), Math.sin(angle)];
});
const GAP = 0.3;
/** A name must be this much further from every other shape than from its own. */
const CLEAR_OF_OTHERS = 0.9;
const LEADER_LENGTHS = [1.2, 1.8, 2.6, 3.6, 5, 7, 10];
const COST = {
  beside: 3,
  leader: 8,
  onInk: 1.2,
  leaderEm: 1.6,
  onAnotherShape: 1.3,
  onItsOwnEdge: 0.2,
  leaderOverAnother: 0.8,
};
/** The most places that are tried inside one shape. */
const MOST_INSIDE = 400;

/** One shape among its neighbours. */
export class CalloutSite {
  readonly #footprints: Footprints;
  readonly #own: (rect: Rect) => number;
  readonly #all: (rect: Rect) => number;
  /** The cells of the shape's largest visible piece. A name beside a small island would seem to name only that. */
  readonly #body: number[];
  readonly #symbol?: Pixel;

  /** `seen` are the shape's cells that no title or legend hides, and `all` counts the cells of every shape. */
  constructor(footprints: Footprints, index: number, seen: number[], all: (rect: Rect) => number) {
    this.#footprints = footprints;
    this.#own = footprints.counter(index);
    this.#all = all;
    this.#symbol = footprints.symbols.get(index);
    this.#body = largestPiece(seen, footprints);
  }

  bestPlace(name: NameSize, placer: Placer): CalloutPlace | undefined {
    const inside = this.#cheapest(this.#inside(name), name, placer);
    if (inside && inside.cost < COST.beside) return inside;
    const plain = this.#cheapest([...this.#inside(name), ...this.#beside(name)], name, placer);
    if (plain && plain.cost <= COST.leader) return plain;
    const led = this.#cheapest(this.#onLeaders(name), name, placer);
    return led && !(plain && plain.cost <= led.cost) ? led : plain;
  }

  #inside({ width, height, em }: NameSize): CalloutPlace[] {
    const { side } = this.#footprints;
    if (this.#body.length * side ** 2 < width * height) return [];
    const every = Math.ceil(this.#body.length / MOST_INSIDE);
    const pixels = this.#body.filter((_, at) => at % every === 0).map((cell) => this.#footprints.pixelOf(cell));
    const [x, y] = [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
    const reach = Math.sqrt(this.#body.length) * side;
    return pixels
      .map((at) => ({ rect: rectAround(...at, width, height), cost: Math.hypot(at[0] - x, at[1] - y) / reach }))
      .filter(({ rect }) => this.#own(rect) * side ** 2 >= width * height)
      .filter(({ rect }) => this.#others(grown(rect, CLEAR_OF_OTHERS * em)) === 0);
  }

  #beside(name: NameSize): CalloutPlace[] {
    const gap = GAP * name.em + this.#footprints.side / 2;
    return DIRECTIONS.map((direction) => ({
      rect: rectBeyond(this.#furthest(this.#body, direction), direction, gap, name),
      // Level with a shape, or else square above or below it, reads better than at a corner.
      cost: COST.beside + Math.abs(direction[1]) / 2 + 4 * Math.abs(direction[0] * direction[1]),
    })).filter(({ rect }) => this.#others(grown(rect, gap + CLEAR_OF_OTHERS * name.em)) === 0);
  }

  #onLeaders(name: NameSize): CalloutPlace[] {
    const targets = this.#targets();
    // A shape that fills the image has no room beyond its furthest points.
    const middle = this.#footprints.pixelOf(targets[targets.length >> 1]);
    const ways = DIRECTIONS.flatMap((direction) =>
      (this.#symbol ? [this.#symbol] : [this.#furthest(targets, direction), middle]).map((to) => ({ direction, to })),
    );
    return ways.flatMap(({ direction, to }) => {
      return LEADER_LENGTHS.flatMap((ems): CalloutPlace[] => {
        const rect = rectBeyond(to, direction, ems * name.em, name);
        if (holds(rect, to)) return [];
        const from = nearestIn(rect, to);
        const cost =
          COST.leader +
          COST.leaderEm * ems +
          COST.onAnotherShape * (this.#others(rect) + this.#others(grown(rect, GAP * name.em)) / 2) +
          COST.onItsOwnEdge * this.#own(rect);
        return [{ rect, leader: [from, to], cost }];
      });
    });
  }

  /** The free place of least cost. Costs that are slow to compute are added only for places that could still win. */
  #cheapest(places: CalloutPlace[], { em }: NameSize, placer: Placer): CalloutPlace | undefined {
    let best: CalloutPlace | undefined;
    for (const place of places.sort((a, b) => a.cost - b.cost)) {
      const { rect, leader } = place;
      if (best && place.cost >= best.cost) break;
      if (!placer.isFree(rect, em / 6) || (leader && placer.blocks(...leader))) continue;
      const steps = leader ? stepsAlong(...leader, this.#footprints.side) : [];
      const crossed = steps.filter(([x, y]) => this.#others(rectAround(x, y, 1, 1)) > 0).length;
      const cost = place.cost + COST.onInk * placer.inkUnder(rect) + COST.leaderOverAnother * crossed;
      if (!best || cost < best.cost) best = { ...place, cost };
    }
    return best;
  }

  #others(rect: Rect): number {
    return this.#all(rect) - this.#own(rect);
  }

  /** The cells where a leader line may end: well inside the shape, and shared with the fewest other shapes. */
  #targets(): number[] {
    const { depth, columns } = this.#footprints;
    function peeled(cells: number[]): number[] {
      const kept = new Set(cells);
      const inner = cells.filter((cell) => [1, -1, columns, -columns].every((step) => kept.has(cell + step)));
      return inner.length > 0 ? inner : cells;
    }
    const core = peeled(this.#body);
    const least = core.reduce((fewest, cell) => Math.min(fewest, depth[cell]), Infinity);
    return peeled(core.filter((cell) => depth[cell] === least));
  }

  /** Of cells that reach about as far in a direction, the one most in line with the middle. */
  #furthest(cells: number[], [across, down]: Pixel): Pixel {
    const { columns } = this.#footprints;
    let [sumX, sumY] = [0, 0];
    for (const cell of cells) {
      sumX += cell % columns;
      sumY += Math.floor(cell / columns);
    }
    let [best, most] = [cells[0], -Infinity];
    for (const cell of cells) {
      const x = (cell % columns) - sumX / cells.length;
      const y = Math.floor(cell / columns) - sumY / cells.length;
      const reach = x * across + y * down - 0.3 * Math.abs(x * down - y * across);
      if (reach <= most) continue;
      best = cell;
      most = reach;
    }
    return this.#footprints.pixelOf(best);
  }
}

/** The rectangle whose nearest side or corner is `gap` from a point, in a direction. */
function rectBeyond([x, y]: Pixel, [across, down]: Pixel, gap: number, { width, height }: Size): Rect {
  const longer = Math.max(Math.abs(across), Math.abs(down));
  return rectAround(
    x + across * gap + ((across / longer) * width) / 2,
    y + down * gap + ((down / longer) * height) / 2,
    width,
    height,
  );
}

function largestPiece(cells: number[], { columns, depth }: Footprints): number[] {
  const isLeft = new Uint8Array(depth.length);
  for (const cell of cells) isLeft[cell] = 1;
  const steps = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  let largest: number[] = [];
  for (const start of cells) {
    if (!isLeft[start]) continue;
    isLeft[start] = 0;
    const piece = [start];
    for (const cell of piece) {
      for (const step of steps) {
        const next = cell + step;
        if (!isLeft[next] || Math.abs((next % columns) - (cell % columns)) > 1) continue;
        isLeft[next] = 0;
        piece.push(next);
      }
    }
    if (piece.length > largest.length) largest = piece;
  }
  return largest;
}
