// Watches of one area share one search of it. A digest of what that holds tells which of them need measuring at all.

import { crc32 } from 'node:zlib';
import { searchLayer } from '../feeds/layer-source.ts';
import type { RetrievalContext } from '../feeds/source.ts';
import { type Box, centerOf, expand, overlaps, unionOf } from '../geo/box.ts';
import type { Features } from '../geo/features.ts';
import { reaches } from '../hazards/agencies/territory.ts';
import { ALERT } from '../hazards/alert/hazard.ts';
import { CLOSURE_LISTS } from '../hazards/closure/lists.ts';
import { EVACUATION_LISTS } from '../hazards/evacuation/lists.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { HAZARDS } from '../hazards/list.ts';
import { countriesIn, countriesOf } from '../places/countries.ts';
import type { Layer } from '../store/layer.ts';
import type { Memory } from '../store/session.ts';
import type { Watch } from '../store/watch.ts';

/** Heat raises no alert, so it is not asked for. */
export const WATCHED = HAZARDS.filter((hazard) => hazard !== HEAT && hazard !== ALERT);

const CELL_DEGREES = 3;
const FAULTS = ['partial', 'stale', 'unavailable'];
/** All else about a fire or order can change without being news, but for the size of a fire with no outline. */
const TELLING = ['id', 'irwinId', 'name', 'category', 'level', 'order', 'unlistedAt'];

/** Those whose middles share a cell, whose sizes are alike, and which need the same sources. */
export function byArea<T extends { watch: Watch }>(entries: T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const entry of entries) {
    const { box, radiusMiles } = entry.watch;
    const [west, south, east, north] = expand(box, radiusMiles);
    const cell = [...centerOf(box), Math.max(east - west, north - south) / 2].map((degrees) =>
      Math.floor(degrees / CELL_DEGREES),
    );
    const key = `${cell} ${sourcesNeeded(entry.watch)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(entry);
  }
  return [...groups.values()];
}

/** A search has one status, so a neighbour's border would blind a watch, or hide that no source covers it. */
function sourcesNeeded({ box, radiusMiles }: Watch): string {
  if (countriesOf(box).length === 0) return `none at ${box}`;
  const reach = expand(box, radiusMiles);
  const { US, CA } = countriesIn(reach);
  return [US, CA, ...[...EVACUATION_LISTS.lists, ...CLOSURE_LISTS.lists].map((list) => reaches(list, reach))].join();
}

export class Area {
  readonly layers: Layer[];
  readonly #marks: { box: Box; digest: number }[];
  readonly #faults: string;

  static async search(watches: Watch[], context: RetrievalContext): Promise<Area> {
    const box = unionOf(watches.map((watch) => watch.box)) as Box;
    const radiusMiles = watches.reduce((most, watch) => Math.max(most, watch.radiusMiles), 0);
    const around = { place: { name: 'the watched area', box }, radiusMiles };
    return new Area(
      await Promise.all(
        WATCHED.map(async ({ source }) => (await searchLayer(source, { ...around, onlyHazards: true }, context)).layer),
      ),
    );
  }

  constructor(layers: Layer[]) {
    this.layers = layers;
    this.#marks = layers.flatMap(({ features }) =>
      features.indices().map((index) => ({ box: features.box(index), digest: digestOf(features, index) })),
    );
    const fireSources = layers.flatMap(({ type, sources }) => (type === 'wildfires' ? sources : []));
    const failed = layers.flatMap(({ sources }) => sources.filter(({ status }) => FAULTS.includes(status)));
    this.#faults = [lacksOutlines(fireSources), ...failed.map(({ name, status }) => `${name} ${status}`)].join();
  }

  /** Of which sources failed, what lies in a watch's reach, and where and along what it is measured. */
  digestFor(
    { box, radiusMiles, place }: Pick<Watch, 'box' | 'radiusMiles' | 'place'>,
    { heading, trail }: Memory,
  ): string {
    const reach = expand(box, radiusMiles);
    let sum = 0;
    for (const mark of this.#marks) if (overlaps(reach, mark.box)) sum += mark.digest;
    return [this.#faults, sum, place?.point, heading, trail].join(' ');
  }
}

function digestOf(features: Features, index: number): number {
  const names = features.shape(index) === 'Point' ? [...TELLING, 'acres'] : TELLING;
  const fields = names.map((name) => features.properties[index][name]);
  return features.parts(index).reduce((sum, part) => crc32(part, sum), crc32(JSON.stringify(fields)));
}
