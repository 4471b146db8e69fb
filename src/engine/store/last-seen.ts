// The shapes that each feed's list has recently held. They cannot be fetched again, so they are kept in a record that
// every session shares, and not in the cache.

import { DAY } from '../../base/time.ts';
import type { Box } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import type { Backend } from './backend.ts';
import { digestOf } from './keys.ts';
import { packFeatures, unpackFeatures } from './payload.ts';

/** One shape that a list has held. Its times are by the app's clock. */
export interface Seen {
  id: string;
  /** A hash of its geometry and fields. */
  digest: number;
  box: Box;
  seenAt: number;
  /** When a complete copy of the list was first found to lack this shape. */
  goneAt?: number;
  /** Where the shape is kept: a batch of those that were first seen together, and its index there. */
  batch: string;
  index: number;
}

export interface SeenList {
  seen: Seen[];
  /** For a replay folder: the time of the data that it then held. */
  dataTime?: number;
  /** When the record was found damaged, and begun again. */
  damagedAt?: number;
  writtenAt?: number;
}

/** The batch of a shape that could not be stored. That it was listed is still known. */
export const NOT_KEPT = 'seen-not-kept';

/** A shape that nobody has seen for this long is forgotten, as is a feed's last good copy. */
export const REMEMBERED_FOR = 3 * DAY;
const KEPT_FOR = REMEMBERED_FOR + 2 * DAY;

export class LastSeen {
  readonly #backend: Backend;
  readonly #sweep?: () => Promise<void>;

  /** `sweep` runs before a write, so that a disk full of expired data does not fail it. */
  constructor(backend: Backend, sweep?: () => Promise<void>) {
    this.#backend = backend;
    this.#sweep = sweep;
  }

  async read(list: string, now: number): Promise<SeenList & { version: number }> {
    const { version, text = '{}' } = await this.#backend.records.read(`last-seen:${list}`);
    try {
      const { seen = [], dataTime, damagedAt, writtenAt } = JSON.parse(text);
      if (seen.every(({ box }: Seen) => Array.isArray(box))) return { version, seen, dataTime, damagedAt, writtenAt };
    } catch {
      // It is not JSON, or holds no list.
    }
    return { version, seen: [], damagedAt: now };
  }

  /** False if someone else has written since it was read. `renewed` are the batches that must now last longer. */
  async write(list: string, version: number, record: SeenList, renewed: string[], now: number): Promise<boolean> {
    await this.#sweep?.();
    await Promise.all(renewed.map((batch) => this.#backend.extend(batch, KEPT_FOR)));
    return this.#backend.records.swap(`last-seen:${list}`, version, JSON.stringify(record), Math.round(now + KEPT_FOR));
  }

  /** Stores a batch of shapes, and gives its key. */
  async keep(features: Features): Promise<string> {
    const bytes = packFeatures({ features });
    const key = `seen-${digestOf(bytes)}`;
    await this.#sweep?.();
    await this.#backend.blobs.set(key, bytes, KEPT_FOR);
    return key;
  }

  async load(batch: string): Promise<Features | undefined> {
    const bytes = await this.#backend.blobs.get(batch);
    return bytes && unpackFeatures(bytes, 'What a list last held').features;
  }
}
