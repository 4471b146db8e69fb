// The PCT's trailheads and road crossings. Their own miles are years old, so only their positions are read.
import { decodeHTML } from 'entities/decode';
import { sourceFailed } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { queryArcGis } from '../../engine/feeds/clients/arcgis.ts';
import type { Box } from '../../geo/box.ts';
import type { Properties } from '../../geo/features.ts';
import type { NamedPlace } from '../named-place.ts';
import { pointsOf, textIn, tidyName } from './fields.ts';
import type { PlaceService } from './service.ts';

const ROOT = 'https://services5.arcgis.com/ZldHa25efPFpMmfB/arcgis/rest/services';

export const PCT_KEY = 'pct';
export const AROUND_PCT: Box = [-123.5, 32.5, -116, 49.2];

const NUMBERED_ROAD =
  /\b(?:(?:Forest|County|State) )?(?:Highway|Hwy|Interstate|Route|Road|Rd|US|SR|FR)[ -]?\d[\dA-Z]*\b/;
const NAMED_ROAD = /\b(?:[A-Z][\w'-]* ){1,4}(?:Road|Rd|Highway|Hwy|Drive|Truck Trail)\b/;
/** Words that open a note about a road. They have a capital, but are no part of the road's name. */
const OPENING = /^(?:(?:The|Cross|Follow|Join|Depart|Paved|Unpaved|Gravel|Dirt|Jeep|Narrow|Abandoned|Old unpaved) )+/i;

export const PCTA_TRAILHEADS = layer('trailheads', 'Trailheads_Current/FeatureServer/0', (fields) => ({
  kind: 'trailhead',
  name: tidyName(
    textIn(fields, /^(trail_?head|th)_?name$/i, /^name$/i, /^(trailhead|title|label)$/i, /name$/i) ?? 'Unnamed',
  ),
}));

export const PCTA_ROADS = layer('road crossings', 'Halfmile_Point_2018/FeatureServer/8', (fields) => ({
  kind: 'road',
  trail: PCT_KEY,
  name: roadIn(noteIn(fields)),
}));

function layer(what: string, path: string, read: (fields: Properties) => Omit<NamedPlace, 'points'>): PlaceService {
  const request = { service: 'PCTA', url: `${ROOT}/${path}/query` };
  return {
    ...request,
    name: `PCTA ${what}`,
    credit: 'PCTA',
    isSmall: true,
    async fetch({ http }, _, signal) {
      // One page holds it all, and sorting by a field that it may lack would fail the query.
      const features = await queryArcGis(http, {
        ...request,
        label: 'PCTA',
        orderBy: '',
        allowsUnplaced: true,
        signal,
      });
      const places = features
        .indices('Point')
        .map((at) => ({ ...read(features.properties[at]), points: pointsOf(features, at) }));
      if (places.length === 0) throw sourceFailed(`PCTA sent no ${what}.`);
      return places;
    },
  };
}

/** A layer that came from KML has its note in `Snippet`, or as HTML in `PopupInfo`. A name of one word is a code. */
function noteIn(fields: Properties): string {
  const note = textIn(fields, /desc/i, /^(comment|cmt|note)s?$/i, /^snippet$/i, /^popup_?info$/i);
  const name = textIn(fields, /name$/i) ?? '';
  return note ? oneLine(decodeHTML(note.replace(/<[^>]*>/g, ' '))) : name.includes(' ') ? name : '';
}

/** A crossing has a code such as RD1650, and a note. The note gives directions, so only the road's name is kept. */
function roadIn(note: string): string {
  // Later clauses are about where the road leads.
  const [clause] = note.replace(OPENING, '').split(/[,.;]| (?:to|toward|near) /);
  const name = (NUMBERED_ROAD.exec(clause) ?? NAMED_ROAD.exec(clause))?.[0];
  if (name) return tidyName(name.replace(/^Hwy ?/, 'Highway '));
  if (/\b(unpaved|gravel|dirt|jeep)\b/i.test(note)) return 'unpaved road';
  return /\bpaved\b/i.test(note) ? 'paved road' : 'road';
}
