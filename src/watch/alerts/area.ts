// Watches of one area share one search of it. Digests of what that holds tell which of them need measuring at all.

import { crc32 } from 'node:zlib';
import type { Hazard } from '../../assess/hazard.ts';
import { searchLayer } from '../../feeds/layer-source.ts';
import type { RetrievalContext } from '../../feeds/source.ts';
import { type Box, centerOf, expand, overlaps, unionOf } from '../../geo/box.ts';
import { reaches } from '../../hazards/agencies/territory.ts';
import { CLOSURE_LISTS } from '../../hazards/closure/lists.ts';
import { EVACUATION_LISTS } from '../../hazards/evacuation/lists.ts';
import { HAZARDS } from '../../hazards/list.ts';
import { countriesIn, countriesOf } from '../../places/countries.ts';
import type { Layer } from '../../store/layer.ts';
import type { Watch } from '../../store/watch.ts';

type Land = Pick<Watch, 'box' | 'radiusMiles'>;

const CELL_DEGREES = 3;
/** A hiker's stretch grows by less than this before it is measured again. */
const MARGIN_MILES = 2;

/** The same for lands whose middles share a cell, whose sizes are alike, and which need the same sources. */
export function areaKeyOf({ box, radiusMiles }: Land): string {
  const reach = expand(box, radiusMiles + MARGIN_MILES);
  const [west, south, east, north] = reach;
  const cell = [...centerOf(box), Math.max(east - west, north - south) / 2].map((each) =>
    Math.floor(each / CELL_DEGREES),
  );
  if (countriesOf(box).length === 0) return `outside at ${box}`;
  // A search has one status, so a neighbour's border would blind a watch, or hide that no source covers it.
  const { US, CA } = countriesIn(reach);
  const lists = [...EVACUATION_LISTS.lists, ...CLOSURE_LISTS.lists].map((list) => reaches(list, reach));
  return [cell, US, CA, lists].join();
}

/** It starts to search at once, for each hazard by itself. */
export class Area {
  readonly searched: Promise<unknown>;
  readonly #answers = new Map<Hazard, { layer: Layer; state: number; marks: { box: Box; digest: number }[] }>();

  constructor(lands: Land[], context: RetrievalContext) {
    const place = { name: 'the watched area', box: unionOf(lands.map(({ box }) => box)) as Box };
    const radiusMiles = lands.reduce((most, land) => Math.max(most, land.radiusMiles), 0) + MARGIN_MILES;
    const search = async (hazard: Hazard): Promise<void> => {
      const { layer } = await searchLayer(hazard.source, { place, radiusMiles, onlyHazards: true }, context);
      const { features, sources, unplaced } = layer;
      const marks = features.indices().map((index) => ({
        box: features.box(index),
        digest: features
          .parts(index)
          .reduce((sum, part) => crc32(part, sum), crc32(JSON.stringify(features.properties[index]))),
      }));
      const state = crc32(JSON.stringify([sources.map(({ name, status }) => [name, status]), unplaced]));
      this.#answers.set(hazard, { layer, state, marks });
    };
    this.searched = Promise.all(HAZARDS.map(search));
  }

  /** Of the hazards that have answered so far. */
  get layers(): Layer[] {
    return HAZARDS.flatMap((hazard) => this.#answers.get(hazard)?.layer ?? []);
  }

  /** By hazard, of how its sources did and of all that it has in reach. */
  digestsFor({ box, radiusMiles }: Land, layers: Layer[]): Record<string, string> {
    const reach = expand(box, radiusMiles + MARGIN_MILES);
    const digests: Record<string, string> = {};
    for (const [{ name }, { layer, state, marks }] of this.#answers)
      if (layers.includes(layer))
        digests[name] =
          `${state} ${marks.reduce((sum, mark) => sum + (overlaps(reach, mark.box) ? mark.digest : 0), 0)}`;
    return digests;
  }
}
