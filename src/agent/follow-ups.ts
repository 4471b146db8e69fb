import { describePoint } from '../places/coordinates.ts';
import type { SavedMap, Session } from '../store/session.ts';
import type { ToolCall } from '../tools/dispatch.ts';

/** A change to the last map, and what to say about it. */
export interface FollowUp {
  calls: ToolCall[];
  says: string;
}

const LAYER_WORDS: [type: string, words: RegExp, tool: string][] = [
  ['heatmap', /heat ?map|density/, 'retrieve_heatmap_layer'],
  ['hotspots', /hot ?spots?|heat|detections/, 'retrieve_hotspot_layer'],
  ['smoke', /smoke/, 'retrieve_smoke_layer'],
  ['alerts', /alerts?|warnings?|red flags?/, 'retrieve_alert_layer'],
  ['wildfires', /(wild)?fires?|perimeters?/, 'retrieve_wildfire_layer'],
];
const STYLES: [style: string, words: RegExp][] = [
  ['satellite', /^(satellite|sat view|imagery|aerial)/],
  ['topo', /^(topo|terrain)/],
  ['atlas', /^(atlas|plain)/],
];

/** Reads "zoom in", "satellite", "add hotspots" or "lose the trail". The map's own layers are reused, never fetched again. */
export function readFollowUp(text: string, { maps, memory }: Session): FollowUp | undefined {
  const words = text
    .toLowerCase()
    .replace(/^\W*(?:(?:ok|now|please|pls|can you|and)\W+)*/, '')
    .replace(/[\s,]*(?:please|pls)?[.?!\s]*$/, '');
  const last = maps.at(-1);
  const change = readChange(words, last, memory.lastRequest ?? {});
  if (!change) return undefined;
  if (!last)
    return {
      calls: [],
      says: 'There is no map to change: none was made, or it has expired. Text "fires near" and a place.',
    };
  return {
    calls: [...(change.add ? [change.add] : []), { name: 'generate_map', input: { from: last.mapId, ...change.map } }],
    says: change.says,
  };
}

function readChange(
  words: string,
  last: SavedMap | undefined,
  asked: { location?: string; trailName?: string; radiusMiles?: number },
): { map?: object; add?: ToolCall; says: string } | undefined {
  const zoom = /^zoom (way |a lot |right )?(in|out)\b|^(closer|wider)$/.exec(words);
  if (zoom) {
    const isIn = zoom[2] === 'in' || zoom[3] === 'closer';
    const level = (last?.view.zoom ?? 0) + (isIn ? 1 : -1) * (zoom[1] ? 2.5 : 1);
    return {
      map: { zoom: Number(Math.max(0, Math.min(18, level)).toFixed(2)) },
      says: isIn ? 'Zoomed in.' : 'Zoomed out. Shaded land was not searched.',
    };
  }
  const style = STYLES.find(([, pattern]) =>
    pattern.test(words.replace(/^(?:show|use|switch to|on|in|add)(?: me)?(?: the)? /, '')),
  )?.[0];
  if (style && words.split(' ').length <= 4)
    return {
      map: { style },
      says: style === 'satellite' ? 'Same map on imagery, which is not current.' : 'Same layers, new background.',
    };

  const [, verb, thing] = /^(add|lose|remove|drop|hide|without) (?:the |an? )?(.+)$/.exec(words) ?? [];
  const layer = thing && LAYER_WORDS.find(([, pattern]) => new RegExp(`^(?:${pattern.source})\\b`).test(thing));
  if (verb === 'add') {
    const location = asked.location ?? asked.trailName ?? describePoint(last?.view.center ?? [0, 0]);
    if (layer)
      return {
        add: {
          name: layer[2],
          input: { location, radiusMiles: asked.radiusMiles },
        },
        says: `Added ${layer[0]}.`,
      };
    return {
      add: {
        name: 'retrieve_trail_layer',
        input: { trailName: thing === 'trail' ? (asked.trailName ?? 'PCT') : thing },
      },
      says: 'Added the trail.',
    };
  }
  const type = layer ? layer[0] : /^(trail|pct|route)\b/.test(thing ?? '') && 'trail';
  return type
    ? {
        map: { without: [type] },
        says: `Removed the ${type}.${type === 'wildfires' ? ' This map no longer shows where they are.' : ''}`,
      }
    : undefined;
}
