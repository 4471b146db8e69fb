// The optional geocoder. Its users must follow https://operations.osmfoundation.org/policies/nominatim/
import { setTimeout as sleep } from 'node:timers/promises';
import { sourceFailed } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { DAY, MINUTE, SECOND } from '../../base/time.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { type Records, updateRecord } from '../../engine/store/backend.ts';
import { asJson } from '../../engine/store/cache.ts';
import { isObject, type JsonObject, listAt } from '../../formats/geojson.ts';
import { type Box, boxAt, expand, type LonLat, union } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { keyOf } from '../gazetteer/spelling.ts';
import type { Geocoded } from '../lookup.ts';
import { inNamedArea, type State, splitState, stateNamed, withArea } from '../states.ts';
import { OSM_CREDIT } from './overpass.ts';

export const NOMINATIM_URL = 'https://nominatim.openstreetmap.org/search';
const POLICY = { source: 'Nominatim', freshFor: 30 * DAY, keepFor: 400 * DAY };

/** The gap between requests: a little over the policy's one second, as one may be slower to leave than the next. */
const SPACING = 1.2 * SECOND;
const LONGEST_WAIT = 10 * SECOND;

/** The box of a peak or a trailhead is only metres wide. */
const PADDING_MILES = 0.5;
/** Anything wider is an area, such as a park, and has no one point to measure from. */
const WIDEST_SPOT_MILES = 10;
/** A lake, its campground and its trailhead are one place. */
const SAME_PLACE_MILES = 3;

interface GeocoderHit {
  name: string;
  point: LonLat;
  box: Box;
  state?: State;
}

/** What the words could name, likeliest first. A state in the words limits the results. */
export async function geocode(services: Services, words: string, signal?: AbortSignal): Promise<Geocoded[]> {
  const { name, state } = splitState(oneLine(words));
  // "Mount Washington" is sent as typed, with no comma, as it may be in New Hampshire.
  const mayBeOneName = !!state && keyOf(words) === keyOf(`${name} ${state.name}`) && !words.includes(',');
  const text = state ? `${name}${mayBeOneName ? '' : ','} ${state.name}` : name;
  const { value } = await services.cache.through(
    `nominatim:${text.toLowerCase()}`,
    POLICY,
    asJson<GeocoderHit[]>(),
    () => searchNominatim(services, text, signal),
  );
  const allowed = value.filter(
    (hit) => !state || hit.state?.code === state.code || (mayBeOneName && keyOf(hit.name) === keyOf(words)),
  );
  const distinct = allowed.filter(
    (hit, at) => !allowed.slice(0, at).some(({ point }) => milesBetween(point, hit.point) < SAME_PLACE_MILES),
  );
  return inNamedArea(
    words,
    distinct.map((hit) => toPlace(hit, distinct.length > 1)),
  );
}

export async function searchNominatim(
  { http, records }: Services,
  text: string,
  signal?: AbortSignal,
): Promise<GeocoderHit[]> {
  if (http.canReach(NOMINATIM_URL, 'NOMINATIM')) await waitForTurn(records, signal);
  const body = await http.json({
    label: 'Nominatim',
    service: 'NOMINATIM',
    url: NOMINATIM_URL,
    query: { q: text, format: 'jsonv2', limit: '10', countrycodes: 'us,ca', 'accept-language': 'en' },
    // A retry would come sooner than the policy allows.
    retries: 0,
    signal,
  });
  if (!Array.isArray(body)) throw sourceFailed('Nominatim sent no list of places.');
  return body.filter(isObject).flatMap(readHit);
}

/** Processes that share the store book their request times in one record. It uses real time, not RIDGETEXT_NOW. */
async function waitForTurn(records: Records, signal?: AbortSignal): Promise<void> {
  const turn = await updateRecord(records, 'turns:nominatim', (text) => {
    const wait = Number(text) + SPACING - Date.now();
    // A booking far ahead means that the clock was set back.
    const isBooked = wait > 0 && wait < MINUTE;
    if (isBooked && wait > LONGEST_WAIT) throw sourceFailed('Too many place names are waiting for Nominatim.');
    const result = Date.now() + (isBooked ? wait : 0);
    return { text: String(result), keepUntil: null, result };
  });
  await sleep(Math.max(0, turn - Date.now()), undefined, { signal });
}

/** Nominatim's numbers are strings, and its box is south, north, west, east. */
function readHit({ name, display_name: address, lat, lon, boundingbox }: JsonObject): GeocoderHit[] {
  const point: LonLat = [Number.parseFloat(String(lon)), Number.parseFloat(String(lat))];
  if (!(Math.abs(point[0]) <= 180 && Math.abs(point[1]) <= 90)) return [];
  const [south, north, west, east] = listAt(boundingbox).map(Number);
  const [first, ...within] = String(address ?? '').split(', ');
  return [
    {
      name: truncate(oneLine(String(name || first)), 50),
      point,
      box: west <= east && south <= north ? [west, south, east, north] : boxAt(point),
      state: within.map(stateNamed).findLast(Boolean),
    },
  ];
}

function toPlace({ name, point, box, state }: GeocoderHit, hasNamesakes: boolean): Geocoded {
  const isSpot = milesBetween([box[0], box[1]], [box[2], box[3]]) < WIDEST_SPOT_MILES;
  return {
    name: hasNamesakes ? withArea(name, boxAt(point), state) : [name, state?.name].filter(Boolean).join(', '),
    box: union(box, expand(boxAt(point), PADDING_MILES)),
    ...(isSpot && { point }),
    credit: OSM_CREDIT,
  };
}
