import { z } from 'zod';
import { findPlace } from '../../places/find-place.ts';
import { HEAT_HOURS } from '../../report/measure/viewpoint.ts';
import type { Layer } from '../../store/layer.ts';
import { type RetrievalContext, type Retrieved, retriever } from '../../tools/tool.ts';
import {
  type Around,
  location,
  memoryOf,
  radiusMiles,
  requireAnswerUnlessSkipped,
  searchedLayer,
  searchOf,
  skippedField,
  withSkipsNamed,
} from '../search.ts';
import { HOTSPOT_LOOK } from './hotspot-look.ts';

export const heatSearch = z.strictObject({
  location,
  radiusMiles,
  hours: z.number().positive().max(168).default(HEAT_HOURS),
});

export const retrieveHotspotLayer = retriever({
  name: 'retrieve_hotspot_layer',
  description:
    'Queue recent satellite heat detections around a place. They can show a fire before it has an outline, but are approximate and unconfirmed.',
  input: heatSearch,
  layerType: HOTSPOT_LOOK.type,
  retrieve: retrieveHeat,
});

export async function retrieveHeat(
  { location, radiusMiles, hours }: z.infer<typeof heatSearch>,
  context: RetrievalContext,
): Promise<Retrieved> {
  const place = await findPlace(location, context);
  const layer = await hotspotsAround({ place, radiusMiles }, context, hours);
  requireAnswerUnlessSkipped('heat detections', place, layer);
  return {
    layer,
    summary: { place: place.name, radiusMiles, hours, ...skippedField(layer.sources) },
    remember: memoryOf(place),
  };
}

export async function hotspotsAround(around: Around, context: RetrievalContext, hours = HEAT_HOURS): Promise<Layer> {
  const reading = await context.feeds.hotspots(searchOf(around, context), hours);
  return {
    ...HOTSPOT_LOOK,
    ...searchedLayer(around, withSkipsNamed(reading), context),
    hours,
    title: `Heat detections near ${around.place.name}`,
  };
}
