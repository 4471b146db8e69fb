// Reads a trail's layers as its agency publishes them, live or in a replay folder.
import { filterFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import type { MarkerLayer, OfficialLayer } from './known-trail.ts';
import type { Marker } from './trail.ts';

/** Drops the features of other routes. A snapshot has only the trail's own, and lacks the field, so all are kept. */
export function ofThisTrail(features: Features, { only }: Pick<OfficialLayer, 'only'> = {}): Features {
  if (!only) return features;
  return filterFeatures(features, (index) => (features.properties[index][only.field] ?? only.value) === only.value);
}

/** A snapshot calls every trail's mile `Mile`. */
export function markersOf(features: Features, layer?: MarkerLayer): Marker[] {
  const points = ofThisTrail(features, layer);
  return points.indices('Point').flatMap((index): Marker[] => {
    const { [layer?.mileField ?? 'Mile']: own, Mile, mile, MILE } = points.properties[index];
    // A mile that is sent as text may have a thousands comma.
    const official = Number.parseFloat(String(own ?? Mile ?? mile ?? MILE).replace(/,(?=\d{3})/, ''));
    return Number.isFinite(official) ? [[...points.firstVertex(index), official]] : [];
  });
}
