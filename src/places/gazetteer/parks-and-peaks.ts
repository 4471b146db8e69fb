// Parks and peaks that hikers name, and that the gazetteer would take for some village: Yosemite is one in Kentucky.
// Model-written from memory, and good to a few miles.
import { type Box, boxAt, expand, type LonLat, overlaps } from '../../geo/box.ts';
import { closestSpellings, keyOf, spellingsOf } from './spelling.ts';

export interface ParkOrPeak {
  name: string;
  box: Box;
  /** Unset for a park, which is an area. */
  point?: LonLat;
}

/** Name, states, latitude and longitude; for a park, the miles from its middle to its edge. */
const PARKS = `Acadia|ME|44.34|-68.25|10; Arches|UT|38.72|-109.57|10; Badlands|SD|43.75|-102.4|28; Banff|AB|51.5|-116|55;
  Big Bend|TX|29.3|-103.25|32; Bryce Canyon|UT|37.58|-112.18|11; Canyonlands|UT|38.23|-109.9|21;
  Capitol Reef|UT|38.05|-111.15|33; Crater Lake|OR|42.93|-122.13|11; Death Valley|CA NV|36.48|-117.13|58;
  Denali|AK|63.3|-151|68; Everglades|FL|25.37|-80.88|37; Glacier|MT|48.68|-113.8|32; Grand Canyon|AZ|36.2|-112.4|45;
  Grand Teton|WY|43.81|-110.7|20; Great Basin|NV|38.95|-114.26|10; Great Smoky Mountains|TN NC|35.6|-83.51|28;
  Jasper|AB|52.85|-118|65; Joshua Tree|CA|33.9|-115.85|35; Kings Canyon|CA|36.92|-118.6|23; Lassen|CA|40.49|-121.42|9;
  Mesa Verde|CO|37.24|-108.46|8; North Cascades|WA|48.7|-121.15|24; Olympic|WA|47.8|-123.6|27; Pinnacles|CA|36.49|-121.18|6;
  Redwood|CA|41.45|-124.03|27; Rocky Mountain|CO|40.35|-105.7|14; Sequoia|CA|36.5|-118.57|19;
  Shenandoah|VA|38.48|-78.48|30; Yellowstone|WY MT ID|44.6|-110.5|34; Yosemite|CA|37.84|-119.55|24; Zion|UT|37.3|-113.03|13`;

const PEAKS = `Mount Adams|WA|46.2|-121.49; Mount Baker|WA|48.78|-121.81; Glacier Peak|WA|48.11|-121.11;
  Mount Rainier|WA|46.85|-121.76; Mount Saint Helens|WA|46.19|-122.19; Mount Stuart|WA|47.48|-120.9;
  Mount Hood|OR|45.37|-121.7; Mount Jefferson|OR|44.67|-121.8; Mount Washington|OR|44.33|-121.84;
  Three Sisters|OR|44.15|-121.78; Mount Thielsen|OR|43.15|-122.07; Mount McLoughlin|OR|42.44|-122.32;
  Mount Shasta|CA|41.41|-122.19; Lassen Peak|CA|40.49|-121.51; Half Dome|CA|37.75|-119.53; Mount Whitney|CA|36.58|-118.29;
  Mount Baden-Powell|CA|34.36|-117.76; Mount San Jacinto|CA|33.81|-116.68; Longs Peak|CO|40.25|-105.62;
  Mount Elbert|CO|39.12|-106.45; Pikes Peak|CO|38.84|-105.04; Mount Washington|NH|44.27|-71.3; Mount Katahdin|ME|45.9|-68.92;
  Springer Mountain|GA|34.63|-84.19; Mount Mitchell|NC|35.76|-82.27`;

/** Each is better known as a town, a range or an everyday word, and names the park only with "National Park". */
const SHARED_NAMES = /^(Banff|Jasper|Joshua Tree|North Cascades|Glacier|Redwood|Shenandoah|Big Bend|Great Basin)$/;
const KNOWN_WITHOUT_MOUNT = /^Mount (?=(Rainier|Shasta|Whitney|Katahdin|Thielsen)$)/;

interface NamedParkOrPeak {
  keys: string[];
  states: string[];
  place: ParkOrPeak;
}

let rows: NamedParkOrPeak[] | undefined;

function toRow(text: string): NamedParkOrPeak {
  const [name, states, ...figures] = text.trim().split('|');
  const [lat, lon, miles] = figures.map(Number);
  const point: LonLat = [lon, lat];
  const asPark = ['National Park', 'NP', 'Park'].map((kind) => `${name} ${kind}`);
  const names = miles
    ? [...asPark, ...(SHARED_NAMES.test(name) ? [] : [name])]
    : [name, name.replace(KNOWN_WITHOUT_MOUNT, ''), ...asPark.slice(0, 2)];
  const place = miles
    ? { name: asPark[0], box: expand(boxAt(point), miles) }
    : { name: `${name}, ${states}`, point, box: boxAt(point) };
  return { keys: names.map(keyOf), states: states.split(' '), place };
}

export function peaksIn(box: Box): { name: string; point: LonLat }[] {
  return PEAKS.split(';')
    .map((text) => toRow(text).place)
    .flatMap(({ name, point }) => (point && overlaps(box, boxAt(point)) ? { name: name.split(',')[0], point } : []));
}

export function parksAndPeaksNamed(words: string): ParkOrPeak[] {
  return firstFound(words, (key, among) => among.filter(({ keys }) => keys.includes(key)));
}

export function parksAndPeaksMisspelt(words: string): ParkOrPeak[] {
  return firstFound(words, (key, among) => {
    const spellings = among.flatMap((row) => row.keys.map((known) => ({ row, known })));
    return [...new Set(closestSpellings(key, spellings, ({ known }) => known).map(({ row }) => row))];
  });
}

function firstFound(words: string, pick: (key: string, among: NamedParkOrPeak[]) => NamedParkOrPeak[]): ParkOrPeak[] {
  rows ??= `${PARKS};${PEAKS}`.split(';').map(toRow);
  const all = rows;
  const found = spellingsOf(words).map(({ key, region }) =>
    pick(
      key,
      all.filter(({ states }) => !region || states.includes(region)),
    ),
  );
  return found.find((each) => each.length > 0)?.map(({ place }) => place) ?? [];
}
