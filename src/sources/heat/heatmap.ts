import { noFeatures } from '../../geo/builder.ts';
import { layerSource } from '../layer-source.ts';
import { heatmapLook } from './heatmap-look.ts';
import { HEAT_DETECTIONS } from './hotspots.ts';

export const HEATMAP = layerSource({
  ...HEAT_DETECTIONS,
  name: 'retrieve_heatmap_layer',
  description: 'Queue the density of satellite heat detections, weighted by radiative power. Best for wide areas.',
  kinds: ['heatmap'],
  help: 'the density of heat detections',
  title: 'Heat density',
  look: heatmapLook(noFeatures()),
  lookOf: heatmapLook,
});
