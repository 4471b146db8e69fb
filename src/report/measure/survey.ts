import { findNearby, type Nearby } from '../../assess/nearby.ts';
import type { Viewpoint } from '../../assess/subject.ts';
import type { Features } from '../../geo/features.ts';
import { isOrders, type Layer } from '../../store/layer.ts';

/** What some layers show, measured. The map and the text are both made from this. */
export interface Survey extends Viewpoint {
  fires: Nearby[];
  heat: Nearby[];
  zones: Nearby[];
  /** Each shape of each closure. */
  closures: Nearby[];
}

export function survey(layers: Layer[], viewpoint: Viewpoint): Survey {
  const featuresOf = (type: string, among = layers): Features[] =>
    among.filter((layer) => layer.type === type).map(({ features }) => features);
  const orders = layers.filter(isOrders);
  let heat: Nearby[] | undefined;
  return {
    ...viewpoint,
    fires: withoutRepeats(findNearby(featuresOf('wildfires'), viewpoint)),
    zones: withoutRepeats(findNearby(featuresOf('evacuations', orders), viewpoint)),
    closures: withoutRepeats(findNearby(featuresOf('closures', orders), viewpoint)),
    get heat() {
      heat ??= withoutRepeats(findNearby(featuresOf('hotspots'), { ...viewpoint, isWalking: false }));
      return heat;
    },
  };
}

/** Two searches that overlap both hold what lies between them. */
function withoutRepeats(found: Nearby[]): Nearby[] {
  const firstSeenIn = new Map<unknown, Features>();
  if (found.every(({ features }) => features === found[0].features)) return found;
  return found.filter(({ features, index }) => {
    const { name, time } = features.properties[index];
    const key = `${name} ${time} ${features.box(index)}`;
    if (!firstSeenIn.has(key)) firstSeenIn.set(key, features);
    return firstSeenIn.get(key) === features;
  });
}
