import type { Features } from '../../geo/features.ts';
import type { Layer } from '../../store/layer.ts';
import { type Sighting, sight } from './nearby.ts';
import type { Viewpoint } from './viewpoint.ts';

/** What some layers show, measured. The map and the text are both made from this. */
export interface Survey extends Viewpoint {
  fires: Sighting[];
  heat: Sighting[];
}

export function survey(layers: Layer[], viewpoint: Viewpoint): Survey {
  const featuresOf = (type: string): Features[] =>
    layers.filter((layer) => layer.type === type).map(({ features }) => features);
  let heat: Sighting[] | undefined;
  return {
    ...viewpoint,
    fires: withoutRepeats(sight(featuresOf('wildfires'), viewpoint)),
    get heat() {
      heat ??= withoutRepeats(sight(featuresOf('hotspots'), { ...viewpoint, isWalking: false }));
      return heat;
    },
  };
}

/** Two searches that overlap both hold what lies between them. */
function withoutRepeats(sightings: Sighting[]): Sighting[] {
  const firstSeenIn = new Map<unknown, Features>();
  if (sightings.every(({ features }) => features === sightings[0].features)) return sightings;
  return sightings.filter(({ features, index }) => {
    const { name, time } = features.properties[index];
    const key = `${name} ${time} ${features.box(index)}`;
    if (!firstSeenIn.has(key)) firstSeenIn.set(key, features);
    return firstSeenIn.get(key) === features;
  });
}
