// UTM, and MGRS, which is the same as the US National Grid.
import mgrs from 'mgrs';
import utm from 'utm';
import type { LonLat } from '../../geo/box.ts';
import { blank, type FoundPair, spanOf } from './span.ts';

/** Eight degrees each, northward from 80°S. */
const BANDS = 'CDEFGHJKLMNPQRSTUVWX';
/** Near the edge of a band, people and maps use either letter. */
const BAND_SLACK_DEGREES = 0.5;

const ZONE = String.raw`(?<![\w.])(?:(?:utm|mgrs|usng):?\s{0,3})?(?:zon[ea]\s?|z)?(?<zone>0?[1-9]|[1-5]\d|60)`;
const GAP = String.raw`[\s,;/]{0,4}`;
const UTM = new RegExp(
  String.raw`${ZONE}(?:\s?(?<band>north|south|[c-hj-np-x])|(?=[\s,]))${GAP}` +
    `${metres('easting', String.raw`0?[1-8]\d{5}`)}${GAP}${metres('northing', String.raw`\d{6,7}`)}(?!\\w)`,
  'gi',
);
const MGRS = new RegExp(
  String.raw`${ZONE}\s?(?<band>[c-hj-np-x])\s{0,2}(?<square>[a-hj-np-z][a-hj-np-v])\s{0,2}` +
    String.raw`(?<digits>${[5, 4, 3, 2].map((count) => String.raw`\d{${count}}[\s,]{0,2}\d{${count}}`).join('|')})(?!\w|\.\d)`,
  'gi',
);

export function findGridReference(text: string): FoundPair | undefined {
  return firstPair(text, UTM, fromUtm) ?? firstPair(text, MGRS, fromMgrs);
}

export function blankGridReferences(text: string): string {
  return blank(blank(text, UTM), MGRS);
}

/** A number of metres, with its axis named before it, after it, or not at all. */
function metres(axis: 'easting' | 'northing', digits: string): string {
  const name = `(?:${axis}|${axis[0]})`;
  return String.raw`(?:${name}[:=]?\s?)?(?<${axis}>${digits}(?:\.\d{1,6})?)(?:\s?m)?(?:\s?${name})?`;
}

type GridParts = Record<string, string | undefined>;

function firstPair(
  text: string,
  pattern: RegExp,
  read: (fields: GridParts) => LonLat | undefined,
): FoundPair | undefined {
  for (const match of text.matchAll(pattern)) {
    const point = read(match.groups ?? {});
    if (point) return { ...spanOf(match), point };
  }
  return undefined;
}

function fromUtm({ zone, band, easting, northing }: GridParts): LonLat | undefined {
  const inHemisphere = (isNorthern: boolean): LonLat | undefined => {
    const { longitude, latitude } = utm.toLatLon(
      Number(easting),
      Number(northing),
      Number(zone),
      undefined,
      isNorthern,
    );
    return latitude >= -80 && latitude <= 84 ? [longitude, latitude] : undefined;
  };
  // With no letter, only a northing of the US or Canada sets this apart from a phone number.
  if (!band) return Number(northing) > 2e6 && Number(zone) <= 22 ? inHemisphere(true) : undefined;
  const letter = band.toUpperCase();
  if (letter === 'N' || letter === 'NORTH') return inHemisphere(true);
  if (letter === 'SOUTH') return inHemisphere(false);

  const point = inHemisphere(letter > 'N');
  if (point && isInBand(point, letter)) return point;
  // "11S" is the band through California if the northing fits it, and otherwise the southern hemisphere.
  return letter === 'S' ? inHemisphere(false) : undefined;
}

function fromMgrs({ zone, band = '', square = '', digits = '' }: GridParts): LonLat | undefined {
  // Each zone uses eight of the column letters. The library would place the others in a distant zone.
  const columns = ['STUVWXYZ', 'ABCDEFGH', 'JKLMNPQR'][Number(zone) % 3];
  if (!columns.includes(square[0].toUpperCase())) return undefined;
  const [lon, lat] = mgrs.toPoint(`${zone}${band}${square}${digits.replace(/\D/g, '')}`);
  return isInBand([lon, lat], band.toUpperCase()) ? [lon, lat] : undefined;
}

function isInBand([, lat]: LonLat, band: string): boolean {
  const south = BANDS.indexOf(band) * 8 - 80;
  const north = south + (band === 'X' ? 12 : 8);
  return lat >= south - BAND_SLACK_DEGREES && lat <= north + BAND_SLACK_DEGREES;
}
