// The keyword responder's changes to the last map. Its layers are reused, never fetched again.

import { Fact, fixedFact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import type { Session } from '../../../engine/store/session.ts';
import type { ToolCall } from '../../../engine/tools/dispatch.ts';
import { describePoint } from '../../../places/coordinates/coordinates.ts';
import { initialsOf } from '../../../places/trails/known-trail.ts';
import { DEFAULT_TRAIL } from '../../../places/trails/list.ts';
import { ABOUT_FIRES, type ParsedText } from '../../read/grammar/parse.ts';
import { is, type Term } from '../../read/grammar/terms.ts';

export interface FollowUp {
  calls: ToolCall[];
  says: Fact;
}

const ZOOM_STEPS = { zoomIn: 1, zoomFarIn: 2.5, zoomOut: -1, zoomFarOut: -2.5 };
const CLOSEST_ZOOM = 18;
const STYLES = ['satellite', 'topo', 'atlas'] as const;

const LAYERS: { type: string; tool: string; words: Term['kind'][] }[] = [
  { type: 'heatmap', tool: 'retrieve_heatmap_layer', words: ['heatmap'] },
  { type: 'hotspots', tool: 'retrieve_hotspot_layer', words: ['heat'] },
  { type: 'smoke', tool: 'retrieve_smoke_layer', words: ['smoke'] },
  { type: 'evacuations', tool: 'retrieve_evacuation_layer', words: ['evacuations'] },
  { type: 'closures', tool: 'retrieve_closure_layer', words: ['closures'] },
  { type: 'alerts', tool: 'retrieve_alert_layer', words: ['alerts', 'weather'] },
  { type: 'wildfires', tool: 'retrieve_wildfire_layer', words: ['fires', 'fireAfterName', 'fireBeforeName'] },
  { type: 'trail', tool: 'retrieve_trail_layer', words: ['trail', 'knownTrail', 'trailPart', 'otherTrail'] },
];

/** "zoom in", "satellite", "add hotspots" or "lose the trail". A text that names a place asks for a new map. */
export function followUpIn(request: ParsedText, { maps, memory }: Session): FollowUp | undefined {
  const { terms, says, locations, trailName } = request;
  if (locations.length > 0) return undefined;
  const last = maps.at(-1);
  const change = (input: object, say: (words: Words) => string, ...first: ToolCall[]): FollowUp =>
    last
      ? {
          calls: [...first, { name: 'generate_map', input: { from: last.mapId, ...input } }],
          says: new Fact('answer', say),
        }
      : { calls: [], says: fixedFact('answer', 'noMap') };

  const at = terms.findIndex((term) => is(term, 'add', 'remove'));
  const thing = at < 0 ? undefined : terms.slice(at + 1).find((term) => !is(term, 'the', 'filler'));
  const layer = LAYERS.find(({ words }) => is(thing, ...words));
  if (layer && is(terms[at], 'remove'))
    return change({ without: [layer.type] }, (words) =>
      layer.type === 'wildfires' ? words.firesRemoved : words.layerRemoved,
    );
  if (layer) {
    const asked = memory.lastRequest ?? {};
    const input =
      layer.type === 'trail'
        ? { trailName: trailName ?? asked.trailName ?? memory.trail ?? initialsOf(DEFAULT_TRAIL) }
        : {
            location: asked.location ?? asked.trailName ?? describePoint(last?.view.center ?? [0, 0]),
            radiusMiles: asked.radiusMiles,
          };
    return change({}, (words) => words.layerAdded, { name: layer.tool, input });
  }
  if (says(...ABOUT_FIRES) && !request.isWhole) return undefined;
  const [, step] = Object.entries(ZOOM_STEPS).find(([meaning]) => terms.some(({ kind }) => kind === meaning)) ?? [];
  if (step && !(step > 0 && says(...ABOUT_FIRES))) {
    const zoom = Number(Math.max(0, Math.min(CLOSEST_ZOOM, (last?.view.zoom ?? 0) + step)).toFixed(2));
    return change({ zoom }, (words) => (step > 0 ? words.zoomedIn : words.zoomedOut));
  }
  const style = STYLES.find((name) => says(name));
  return style && !says(...ABOUT_FIRES) && !trailName ? change({ style }, (words) => words.newBackground) : undefined;
}
