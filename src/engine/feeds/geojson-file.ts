import { readFeatures } from '../../formats/read.ts';
import { noFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { within } from './cached.ts';
import type { FileFormat } from './feed.ts';

/** How most feeds are kept in a replay folder. */
export const GEOJSON_FILE: FileFormat<Features> = {
  empty: noFeatures,
  async load(bytes, label) {
    const { features, warnings, isIncomplete } = await readFeatures(bytes, label);
    return { data: features, lost: isIncomplete ? warnings[0].message : undefined };
  },
  save: (features) => `${JSON.stringify(toGeoJson(features))}\n`,
  select: (features, { box }) => within(features, box),
};
