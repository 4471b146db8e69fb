import { z } from 'zod';
import { retriever } from '../../engine/tools/tool.ts';
import { noFeatures } from '../../geo/builder.ts';

export const retrieveSatelliteBase = retriever({
  name: 'retrieve_satellite_base',
  description:
    'Queue satellite imagery as the background, beneath all other layers. It is not current, and shows no fire or smoke.',
  input: z.strictObject({}),
  // The imagery depends on the view, so only the wish for it is stored.
  isLocal: true,
  retrieve: async (_, { now }) => ({
    layer: {
      type: 'satellite',
      title: 'Satellite imagery',
      base: 'satellite',
      features: noFeatures(),
      style: [],
      legend: [],
      sources: [],
      warnings: [],
      retrievedAt: now(),
    },
    summary: { note: 'Imagery is not current' },
  }),
});
