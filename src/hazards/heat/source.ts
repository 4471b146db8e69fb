import type { SearchResult } from '../../feeds/feed.ts';
import { type LayerDefinition, layerSource } from '../../feeds/layer-source.ts';
import { skippedField } from '../../feeds/search.ts';
import type { Features } from '../../geo/features.ts';
import { FIRMS } from './firms.ts';
import { HOTSPOT_LOOK } from './look.ts';

export const HEAT_DETECTIONS: LayerDefinition<Features, SearchResult> = {
  name: 'retrieve_hotspot_layer',
  description:
    'Queue recent satellite heat detections around a place. They can show a fire before it has an outline, but are approximate and unconfirmed.',
  kinds: ['hotspots'],
  help: 'satellite heat detections',
  noun: 'heat detections',
  title: 'Heat detections',
  hasHours: true,
  feeds: [FIRMS],
  read: ([{ data, ...outcome }]) => ({ ...outcome, features: data }),
  look: HOTSPOT_LOOK,
  describe: ({ sources }) => skippedField(sources),
};

export const HOTSPOTS = layerSource({ ...HEAT_DETECTIONS, drawn: 'overTrail' });
