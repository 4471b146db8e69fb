// Coordinates that a map link spells out.
import { unescape as percentDecode } from 'node:querystring';
import type { LonLat } from '../../geo/box.ts';
import { findDegrees } from './degrees.ts';
import { blank, isFix, spanOf, type TextSpan } from './span.ts';

const LINK_START = String.raw`https?://|\bgeo:(?=-?\d)|(?<![\w.-])(?:[a-z][a-z\d-]{0,30}\.){1,4}[a-z]{2,6}(?:/|\?(?=\w+=))`;
/** A link runs to the next space, except one typed inside "q=47.4, -121.4". */
const LINK = new RegExp(String.raw`(?:${LINK_START})\S*(?:(?<==-?[\d.]{1,20},) -?\d\S*)?`, 'gi');
const MAP_SITE =
  /^geo:|^(?:https?:\/\/)?(?:[\w-]{1,30}\.){0,3}(?:maps\.(?:google|apple|app\.goo)\b|(?:google\.[a-z.]{2,6}|goo\.gl|bing\.com)\/maps|(?:openstreetmap|osm)\.org|(?:caltopo|sartopo|gaiagps)\.com|binged\.it)/i;

const LAT = String.raw`(?<lat>-?\d{1,2}(?:\.\d{1,20})?)`;
const LON = String.raw`(?<lon>-?\d{1,3}(?:\.\d{1,20})?)(?![\d.]?\d)`;
const PAIR = `${LAT}, {0,2}${LON}`;
const ZOOM = String.raw`[\d.]{1,20}`;

/** Pins come before cameras, since a map may have been panned away from its pin. */
const PINS = patterns(
  `!3d${LAT}!4d${LON}`,
  `[?&#]m?lat(?:itude)?=${LAT}&(?:[^&]{1,40}&){0,3}m?(?:lon|lng|longitude)=${LON}`,
  `[?&#]m?(?:lon|lng|longitude)=${LON}&(?:[^&]{1,40}&){0,3}m?lat(?:itude)?=${LAT}`,
  `[?&#](?:q|query|coordinate|destination|daddr|marker|where1)=(?:loc: ?)?${PAIR}`,
  `/(?:place|search)/${PAIR}`,
  String.raw`[?&]sp=point\.${LAT}_${LON}`,
);
const CAMERAS = patterns(
  `(?:^geo:|@|[?&#](?:ll|center)=)${PAIR}`,
  `[#&]map=${ZOOM}/${LAT}/${LON}`,
  `[?&]cp=${LAT}~${LON}`,
  // Gaia alone puts longitude first.
  `[?&]loc=${ZOOM}/${LON}/${LAT}`,
);
/** A search for 47°25'41"N 121°24'49"W is a pin too. */
const SEARCH_IN_MINUTES = /(?:[?&](?:q|query)=|\/(?:place|search)\/)([^/&°]{1,6}°[^/&]{1,60})/;

export interface MapLink extends TextSpan {
  /** Undefined for a short link, or one that only names a place. */
  point?: LonLat;
}

export function mapLinksIn(text: string): MapLink[] {
  return [...text.matchAll(LINK)]
    .filter(([link]) => MAP_SITE.test(link))
    .map((match) => ({ ...spanOf(match), point: pointIn(percentDecode(match[0]).replaceAll('+', ' ')) }));
}

/** The digits in a link's token are nobody's position or mile. */
export function blankLinks(text: string): string {
  return blank(text, LINK);
}

function pointIn(link: string): LonLat | undefined {
  return firstFix(PINS, link) ?? findDegrees(SEARCH_IN_MINUTES.exec(link)?.[1] ?? '')?.point ?? firstFix(CAMERAS, link);
}

function firstFix(candidates: RegExp[], link: string): LonLat | undefined {
  // A Google link lists the places looked at earlier before the one that was shared.
  return candidates
    .map((pattern) => [...link.matchAll(pattern)].at(-1)?.groups)
    .map((found): LonLat => [Number(found?.lon), Number(found?.lat)])
    .find(isFix);
}

function patterns(...sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(source, 'gi'));
}
