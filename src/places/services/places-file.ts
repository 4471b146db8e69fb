// places.geojson, in a replay folder. `snapshot` writes it, and so may a user, by hand.

import { hasAnswered } from '../../base/status.ts';
import { fallingShort } from '../../engine/feeds/cached.ts';
import type { SavedFile } from '../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../engine/feeds/geojson-file.ts';
import { type Box, centerOf, encloses, overlaps } from '../../geo/box.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import {
  type FoundPlaces,
  isOfKind,
  matching,
  type NamedPlace,
  type PlaceQuery,
  TRAILHEAD_ENDING,
} from '../named-place.ts';
import { pointsOf, textIn, tidyName } from './fields.ts';

export const PLACES_FILE: SavedFile<NamedPlace[]> = {
  name: 'Place names',
  file: 'places.geojson',
  format: {
    empty: () => [],
    async load(bytes, label, now) {
      const { data: features, lost } = await GEOJSON_FILE.load(bytes, label, now);
      const data = features.indices().flatMap((index) => readPlace(features, index));
      const isNameless = features.count > 0 && data.length === 0;
      return { data, lost: isNameless ? `Nothing in ${label} has a "name".` : lost };
    },
    save(places) {
      const builder = new FeaturesBuilder();
      for (const { points, ...fields } of places) builder.add('Point', [points.flat()], fields);
      return GEOJSON_FILE.save(builder.build());
    },
  },
};

/** A line stands for a creek, and an outline for its middle. */
function readPlace(features: Features, index: number): NamedPlace[] {
  const fields = features.properties[index];
  const name = textIn(fields, /^name$/i, /^(gaz|site|feature)_name$/i, /^(title|label)$/i);
  const points = features.shape(index) === 'Polygon' ? [centerOf(features.box(index))] : pointsOf(features, index);
  if (!name || points.length === 0) return [];
  const kind = textIn(fields, /^kind$/i, /^(gaz_featureclass|feature_class|site_type)$/i);
  return [
    {
      name: tidyName(name),
      kind: TRAILHEAD_ENDING.test(kind ?? name)
        ? 'trailhead'
        : kind?.toLowerCase().replace(/^road\W*_?crossing$/, 'road'),
      points,
      isMouth: fields.isMouth === true || undefined,
      state: textIn(fields, /^state(_alpha)?$/i)
        ?.match(/^[a-z]{2}$/i)?.[0]
        .toUpperCase(),
      trail: textIn(fields, /^trail$/i)?.toLowerCase(),
      credit: textIn(fields, /^credit$/i),
    },
  ];
}

/** Answers from a folder's places, and says where they do not reach. */
export function searchSavedPlaces(
  { places, sources: [source] }: FoundPlaces,
  query: PlaceQuery,
  covers: Box,
): FoundPlaces {
  const found = { places: matching(places, query), sources: [source] };
  if ('names' in query || !query.kind || !hasAnswered(source)) return found;
  const what = query.kind === 'road' ? 'road crossings' : 'trailheads';
  if (!overlaps(covers, query.box) || !places.some((place) => isOfKind(place, query)))
    return {
      places: [],
      sources: [{ ...source, status: 'no-coverage', problem: `This data lists no ${what} for that trail.` }],
    };
  if (encloses(covers, query.box)) return found;
  return { ...found, sources: [fallingShort(source, `This data lists ${what} for only part of that stretch.`)] };
}
