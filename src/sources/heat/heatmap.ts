import { retriever } from '../../tools/tool.ts';
import { heatmapLook } from './heatmap-look.ts';
import { heatSearch, retrieveHeat } from './hotspots.ts';

export const retrieveHeatmapLayer = retriever({
  name: 'retrieve_heatmap_layer',
  description: 'Queue the density of satellite heat detections, weighted by radiative power. Best for wide areas.',
  input: heatSearch,
  layerType: 'heatmap',
  async retrieve(input, context) {
    const retrieved = await retrieveHeat(input, context);
    const { features, title } = retrieved.layer;
    return {
      ...retrieved,
      layer: { ...retrieved.layer, ...heatmapLook(features), title: title.replace('detections', 'density') },
    };
  },
});
