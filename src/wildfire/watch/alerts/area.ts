// Watches of one area share one search of it.

import type { Layer } from '../../../engine/store/layer.ts';
import type { RetrievalContext } from '../../../engine/tools/tool.ts';
import { type Box, centerOf, expand, unionOf } from '../../../geo/box.ts';
import { countriesIn, countriesOf } from '../../../places/countries.ts';
import { searchLayer } from '../../feeds/layer-source.ts';
import { reaches } from '../../hazards/agencies/territory.ts';
import { CLOSURE_LISTS } from '../../hazards/closure/lists.ts';
import { EVACUATION_LISTS } from '../../hazards/evacuation/lists.ts';
import { HAZARDS } from '../../hazards/list.ts';
import type { Watch } from '../stored.ts';

type Land = Pick<Watch, 'box' | 'radiusMiles'>;

/** Watches in one cell share one search. */
const CELL_DEGREES = 3;
/** Added to the search radius, to cover how far a hiker's stretch can grow before it is measured again. */
const MARGIN_MILES = 2;

/**
 * Watches with one key share a search: their middles share a grid cell, their sizes are alike, and they need the same
 * sources.
 */
export function areaKeyOf({ box, radiusMiles }: Land): string {
  const reach = expand(box, radiusMiles + MARGIN_MILES);
  const [west, south, east, north] = reach;
  const cell = [...centerOf(box), Math.max(east - west, north - south) / 2].map((each) =>
    Math.floor(each / CELL_DEGREES),
  );
  if (countriesOf(box).length === 0) return `outside at ${box}`;
  // A search has one status. Shared across a border, it would report an outage to a watch that has none, or hide that
  // no source covers it.
  const { US, CA } = countriesIn(reach);
  const lists = [...EVACUATION_LISTS.lists, ...CLOSURE_LISTS.lists].map((list) => reaches(list, reach));
  return [cell, US, CA, lists].join();
}

export interface AreaSearch {
  /** The layers of the hazards that have answered so far. */
  layers(): Layer[];
  done: Promise<unknown>;
}

/** Each hazard is searched for by itself. */
export function searchArea(lands: Land[], context: RetrievalContext): AreaSearch {
  const place = { name: 'the watched area', box: unionOf(lands.map(({ box }) => box)) as Box };
  const radiusMiles = lands.reduce((most, land) => Math.max(most, land.radiusMiles), 0) + MARGIN_MILES;
  const answers: Layer[] = [];
  const searches = HAZARDS.map(async ({ source }, at) => {
    answers[at] = (await searchLayer(source, { place, radiusMiles, onlyUrgent: true }, context)).layer;
  });
  return { layers: () => answers.filter(Boolean), done: Promise.all(searches) };
}
