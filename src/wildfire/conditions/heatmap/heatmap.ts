import { noFeatures } from '../../../geo/builder.ts';
import { layerSource } from '../../feeds/layer-source.ts';
import { HEAT_SOURCE } from '../../hazards/heat/source.ts';
import { heatmapLook } from './look.ts';

export const HEATMAP = layerSource({
  ...HEAT_SOURCE,
  drawn: undefined,
  // Detections that have left the list are not recalled, as a heatmap could not mark them as such.
  listing: undefined,
  name: 'retrieve_heatmap_layer',
  description: 'Queue the density of satellite heat detections, weighted by radiative power. Best for wide areas.',
  kinds: ['heatmap'],
  help: 'the density of heat detections',
  title: 'Heat density',
  look: heatmapLook(noFeatures()),
  lookOf: heatmapLook,
});
