// Draws maps on every core. Layers are read once, here, and each is sent once to each thread that needs it.

import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { AppOptions, Config } from '../app/config.ts';
import { threadStart } from '../app/threads.ts';
import { type Failure, fromFailure, SystemError, toFailure } from '../base/errors.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { MadeMap } from '../engine/store/map-files.ts';
import { packFeatures } from '../engine/store/payload.ts';
import type { Workspace } from '../engine/tools/tool.ts';
import type { Features } from '../geo/features.ts';
import type { Contents } from '../maps/contents.ts';
import { mapFromContents } from '../maps/from-contents.ts';
import type { MapRequest } from '../maps/picture.ts';

/** Features go by their number. `fresh` brings those that the thread has not had. */
export interface DrawTask {
  id: number;
  contents: Omit<Contents, 'layers'> & { layers: (Omit<Layer, 'features'> & { features: number })[] };
  fresh: [number, Uint8Array][];
  request: Omit<MapRequest, 'signal'>;
}

export type DrawResult = { id: number; map: MadeMap } | { id: number; failure: Failure };

interface Hand {
  draw(contents: Contents, request: MapRequest): Promise<MadeMap>;
  busy: number;
  close?(): Promise<unknown>;
}

/** One is encoded while the next is drawn. */
const AT_ONCE = 2;
/** Each holds its own copy of the layers and of Skia. */
const MOST_THREADS = 8;
/** A thread takes about as long to start as this many maps do to draw. */
const MAPS_WORTH_A_THREAD = 4;

export class Easel {
  readonly #hands: Hand[];
  readonly #waiting: (() => void)[] = [];

  /** `count` is how many maps there will be. */
  constructor(app: Workspace & { config: Config }, options: AppOptions, count: number) {
    // A browser uses every core by itself.
    const cores = app.config.renderer === 'gl' ? 1 : Math.min(availableParallelism(), MOST_THREADS);
    const others = Math.min(cores - 1, Math.floor(count / MAPS_WORTH_A_THREAD));
    this.#hands = [
      ...Array.from({ length: others }, () => threadHand(app.config, options)),
      { busy: 0, draw: (contents, request) => mapFromContents(app, contents, request) },
    ];
  }

  get capacity(): number {
    return this.#hands.length * AT_ONCE;
  }

  async draw(contents: Contents, request: MapRequest): Promise<MadeMap> {
    const idlest = (): Hand => this.#hands.reduce((best, hand) => (hand.busy < best.busy ? hand : best));
    while (idlest().busy >= AT_ONCE) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    request.signal?.throwIfAborted();
    const hand = idlest();
    hand.busy++;
    try {
      return await hand.draw(contents, request);
    } finally {
      hand.busy--;
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#hands.map((hand) => hand.close?.()));
  }
}

function threadHand(config: Config, options: AppOptions): Hand {
  const { filename, workerData } = threadStart('draw-thread', config, { options });
  const thread = new Worker(filename, { workerData });
  const numbers = new WeakMap<Features, number>();
  const pending = new Map<number, (result: DrawResult) => void>();
  let count = 0;
  const hand: Hand = {
    busy: 0,
    close: () => thread.terminate(),
    async draw(contents, { signal: _, ...request }) {
      const fresh: DrawTask['fresh'] = [];
      const layers = contents.layers.map(({ features, ...rest }) => {
        if (!numbers.has(features))
          fresh.push([numbers.set(features, count++).get(features) as number, packFeatures({ features })]);
        return { ...rest, features: numbers.get(features) as number };
      });
      const task: DrawTask = { id: count++, contents: { ...contents, layers }, fresh, request };
      const result = await new Promise<DrawResult>((resolve) => {
        pending.set(task.id, resolve);
        thread.postMessage(task);
      });
      pending.delete(task.id);
      if ('failure' in result) throw fromFailure(result.failure);
      return result.map;
    },
  };
  thread.on('message', (result: DrawResult) => pending.get(result.id)?.(result));
  thread.on('error', () => undefined);
  thread.on('exit', () => {
    // It takes no more, and its own maps fail alone.
    hand.busy = Infinity;
    const error = new SystemError('render-failed', 'The thread that was drawing this map ended.', {
      hint: 'Run it again, by itself.',
    });
    for (const [id, settle] of pending) settle({ id, failure: toFailure(error) });
  });
  return hand;
}
