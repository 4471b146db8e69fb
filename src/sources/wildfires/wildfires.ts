import { z } from 'zod';
import { findPlace } from '../../places/find-place.ts';
import type { Layer } from '../../store/layer.ts';
import { truncate } from '../../text.ts';
import { type RetrievalContext, retriever } from '../../tools/tool.ts';
import type { Reading } from '../feeds/feeds.ts';
import { type Around, location, memoryOf, radiusMiles, requireAnswer, searchedLayer, searchOf } from '../search.ts';
import type { Fire } from './fire.ts';
import { WILDFIRE_LOOK, withOutlineZoom } from './look.ts';

export const retrieveWildfireLayer = retriever({
  name: 'retrieve_wildfire_layer',
  description:
    'Queue current fire perimeters, and fires that have no outline yet, around a place. Returns a layer id, never geometry.',
  input: z.strictObject({ location, radiusMiles }),
  layerType: WILDFIRE_LOOK.type,
  async retrieve({ location, radiusMiles }, context) {
    const place = await findPlace(location, context);
    const layer = await wildfiresAround({ place, radiusMiles }, context);
    requireAnswer('fires', place, layer);
    return {
      layer,
      summary: { place: place.name, radiusMiles, largest: largestNames(layer) },
      remember: { ...memoryOf(place), lastRequest: { location, radiusMiles } },
    };
  },
});

export async function wildfiresAround(around: Around, context: RetrievalContext): Promise<Layer> {
  const reading = await context.feeds.fires(searchOf(around, context));
  return {
    ...WILDFIRE_LOOK,
    ...searchedLayer(around, reading, context),
    features: withOutlineZoom(reading.features),
    title: `Fires near ${around.place.name}`,
  };
}

function largestNames({ features }: Reading): string[] {
  const fires = features.properties as Fire[];
  return fires
    .toSorted((a, b) => (b.acres ?? 0) - (a.acres ?? 0))
    .slice(0, 2)
    .map(({ name }) => truncate(name, 24));
}
