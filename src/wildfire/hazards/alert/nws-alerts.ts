import { crc32 } from 'node:zlib';
import { sourceFailed } from '../../../base/errors.ts';
import type { SourceReport } from '../../../base/status.ts';
import { listOf } from '../../../base/text.ts';
import { DAY, MINUTE } from '../../../base/time.ts';
import { askJson, fallingShort, notCovered, within } from '../../../engine/feeds/cached.ts';
import type { Feed, Fetched, Search, Services, SourceName } from '../../../engine/feeds/feed.ts';
import { parseFile } from '../../../engine/feeds/json-file.ts';
import { searchProbe } from '../../../engine/feeds/probe.ts';
import { isObject, listAt } from '../../../formats/geojson.ts';
import { boxAt, expand } from '../../../geo/box.ts';
import { FeaturesBuilder, noFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { toGeoJson } from '../../../geo/geojson.ts';
import { countriesOf } from '../../../places/countries.ts';
import { statesAround } from '../../../places/states.ts';
import {
  borderWarnings,
  limitsAbroad,
  NWS_SERVER,
  nwsPoint,
  nwsRequest,
  ONLY_THE_US,
  readTime,
  readWords,
  usPointOf,
} from '../../feeds/nws.ts';
import { countyZone } from './county-codes.ts';
import { shapeOf, zoneShapes } from './nws-zones.ts';
import { type Relayed, readRelayed } from './relayed.ts';

export type NwsAlert = Partial<Relayed> & {
  /** Such as "Red Flag Warning". */
  event: string;
  kind: 'fire' | 'warning' | 'advisory';
  onset: string | null;
  ends: string | null;
};

export interface Alerts {
  /** Each feature's properties are an `NwsAlert`. */
  features: Features;
  /** Alerts that may apply, but have no shape, or not all of it. */
  unplaced: NwsAlert[];
}

const NWS_ALERTS: SourceName = { name: 'NWS alerts', credit: 'NWS' };

export const ALERTS_IN_AREA: Feed<Alerts> = {
  ...NWS_ALERTS,
  file: 'alerts.geojson',
  traitsOf: () => ({ agency: 'NWS' }),
  format: {
    empty: () => ({ features: noFeatures(), unplaced: [] }),
    load: async (bytes, label, now) => placeAlerts(inForce(readAlerts(parseFile(bytes, label)), now)),
    save({ features, unplaced }) {
      const shapeless = unplaced.map((properties) => ({ type: 'Feature', geometry: null, properties }));
      const placed = toGeoJson(features);
      return `${JSON.stringify({ ...placed, features: [...placed.features, ...shapeless] })}\n`;
    },
    select: ({ features, unplaced }, { box }) => ({ features: within(features, box), unplaced }),
  },
  probe: searchProbe({ name: 'NWS weather', ...NWS_SERVER }, fetchAlerts),
  limitsOf: (_, search, folder) => limitsAbroad(search, folder),
  fetch: fetchAlerts,
};

/** NWS itself says which alerts apply at a point, so a shape is fetched only for one that names just its county. */
export const ALERTS_AT_POINT: Feed<Alerts> = {
  ...ALERTS_IN_AREA,
  async fetch(services, search) {
    const point = usPointOf(search);
    if (!point) return notCovered(this, ONLY_THE_US);
    const { issued, source } = await activeAlerts(services, { point: nwsPoint(point) }, search.signal);
    const byCounty = issued.filter(({ isByCounty }) => isByCounty);
    const links = byCounty.flatMap(({ zones }) => zones);
    const { features, unplaced } = placeAlerts(byCounty, await zoneShapes(services, links, search.signal)).data;
    const here = [
      ...issued.filter(({ isByCounty }) => !isByCounty).map(({ alert }) => alert),
      ...(within(features, expand(boxAt(point), COUNTY_SLACK_MILES)).properties as NwsAlert[]),
    ];
    const data = { features: noFeatures(), unplaced: [...here, ...unplaced] };
    return { data, sources: [source], warnings: [] };
  },
};

const POLICY = { freshFor: 2 * MINUTE, keepFor: DAY };
const MOST_PAGES = 10;
/** A point this near to a county counts as in it, as its shape is simplified and stops at the shore. */
const COUNTY_SLACK_MILES = 5;
const PROVINCES = /^(AB|BC|MB|NB|NL|NS|NT|NU|ON|PE|QC|SK|YT)$/;

/** An alert has its own outline, or else only the links to its zones. Red Flag Warnings have only zones. */
interface Issued {
  alert: NwsAlert;
  /** When the message lapses, which says nothing of when the hazard ends. */
  expires: string | null;
  geometry: unknown;
  zones: string[];
  /** Set when the alert came with no outline or zones, so that `zones` were made from its county codes. */
  isByCounty?: boolean;
}

/** NWS cannot search a box, so this asks for the states around it and keeps the shapes that reach it. */
async function fetchAlerts(services: Services, { place, box, onlyUrgent, signal }: Search): Promise<Fetched<Alerts>> {
  const states = statesAround(box).flatMap(({ code }) => (PROVINCES.test(code) ? [] : code));
  if (states.length === 0 || !countriesOf(place).includes('US')) return notCovered(ALERTS_IN_AREA, ONLY_THE_US);
  const { issued, source } = await activeAlerts(services, { area: states.sort().join() }, signal);
  const wanted = issued.filter(({ alert }) => !onlyUrgent || isHazardous(alert));
  const nearby = wanted.map((each) => ({ ...each, zones: withoutOtherStates(each.zones, states) }));
  const links = nearby.flatMap(({ geometry, zones }) => (geometry ? [] : zones));
  const { data, lost } = placeAlerts(nearby, await zoneShapes(services, links, signal));
  return {
    data: { ...data, features: within(data.features, box) },
    sources: [lost ? fallingShort(source, lost) : source],
    searched: box,
    warnings: borderWarnings(box),
  };
}

async function activeAlerts(
  services: Services,
  where: { area: string } | { point: string },
  signal?: AbortSignal,
): Promise<{ issued: Issued[]; source: SourceReport }> {
  const key = `nws-alerts:${Object.values(where)}`;
  const { value = [], source } = await askJson(services, NWS_ALERTS, { key, ...POLICY }, async () => {
    const issued: Issued[] = [];
    let query: Record<string, string> = where;
    for (let page = 0; page < MOST_PAGES; page++) {
      const body = await services.http.json({ ...nwsRequest('/alerts/active', query), signal });
      issued.push(...readAlerts(body));
      const cursor = nextCursor(body);
      if (!cursor) return issued;
      query = { ...where, cursor };
    }
    throw sourceFailed('NWS has more alerts than it would send.');
  });
  return { issued: inForce(value, services.now()), source };
}

function nextCursor(body: unknown): string | null {
  if (!isObject(body) || !isObject(body.pagination) || listAt(body.features).length === 0) return null;
  return new URLSearchParams(String(body.pagination.next).split('?')[1]).get('cursor');
}

/** An alert with any other status, or none, is taken for real. */
const NOT_REAL = /^(test|exercise|system|draft)$/i;

function readAlerts(body: unknown): Issued[] {
  if (!isObject(body) || !Array.isArray(body.features)) throw sourceFailed('NWS sent no list of alerts.');
  return body.features.filter(isObject).flatMap(({ geometry, properties }) => {
    const fields = isObject(properties) ? properties : {};
    const { event, status, messageType, onset, ends, expires, affectedZones, geocode } = fields;
    if (NOT_REAL.test(String(status)) || messageType === 'Cancel') return [];
    const ownZones = listAt(affectedZones).map(String);
    const isByCounty = !geometry && ownZones.length === 0;
    const relayed = readRelayed(fields, !isByCounty);
    const name = readWords(event, 40) || 'Alert';
    const kind = kindOf(relayed?.quote ?? '') === 'fire' ? 'fire' : kindOf(name);
    const alert: NwsAlert = { event: name, kind, onset: readTime(onset), ends: readTime(ends), ...relayed };
    const zones = isByCounty ? countyZonesOf(geocode) : ownZones;
    return { alert, expires: readTime(expires), geometry, zones, isByCounty };
  });
}

/**
 * Empty unless every code is a county's: placed by only some of its codes, a message could miss people that it is for.
 */
function countyZonesOf(geocode: unknown): string[] {
  const zones = listAt(isObject(geocode) ? geocode.SAME : undefined).map(countyZone);
  return zones.every((zone) => zone !== undefined) ? [...new Set(zones)] : [];
}

const KINDS: NwsAlert['kind'][] = ['fire', 'warning', 'advisory'];

function kindOf(event: string): NwsAlert['kind'] {
  if (/red flag|\bfire\b|evacuation/i.test(event)) return 'fire';
  return /warning|emergency/i.test(event) ? 'warning' : 'advisory';
}

/** Relayed events that are about a person or a service, and so are no hazard to a place. */
const NOT_HAZARDS = [
  '911 Telephone Outage',
  '911 Telephone Outage Emergency',
  'Administrative Message',
  'Blue Alert',
  'Child Abduction Emergency',
  'Missing and Endangered Persons',
];
const FIRE_WEATHER = ['Red Flag Warning', 'Extreme Fire Danger'];
const ALWAYS_FROM_AUTHORITY = ['Evacuation Immediate', 'Fire Warning'];

/** No field says whether a county's message orders people out, so each is taken to, and is quoted. */
export function isFromAuthority({ event, quote }: NwsAlert): boolean {
  return ALWAYS_FROM_AUTHORITY.includes(event) || (!!quote && !NOT_HAZARDS.includes(event));
}

/** Whether reports include the alert: a message from an authority, or fire weather. */
export function isHazardous(alert: NwsAlert): boolean {
  return isFromAuthority(alert) || FIRE_WEATHER.includes(alert.event);
}

/** The same for all the zones of one alert. */
export function idOfAlert({ event, quote, ends }: NwsAlert): string {
  return `${event} ${quote ? crc32(quote).toString(16) : ends}`;
}

export function gravestFirst(a: NwsAlert, b: NwsAlert): number {
  // A later message may replace an earlier order.
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (b.sent ?? '').localeCompare(a.sent ?? '');
}

/** The alerts that have not ended, gravest first. Some may not have begun. */
function inForce(issued: Issued[], now: number): Issued[] {
  const isOver = (time: string | null): boolean => !!time && Date.parse(time) <= now;
  return issued
    .filter(({ alert, expires }) => !isOver(alert.ends ?? expires))
    .sort((a, b) => gravestFirst(a.alert, b.alert));
}

/** A zone's id starts with its state: WYZ417. */
function withoutOtherStates(zones: string[], states: string[]): string[] {
  const kept = zones.filter((zone) => states.some((state) => zone.split('/').at(-1)?.startsWith(state)));
  return kept.length > 0 ? kept : zones;
}

/** Gives each alert its shapes. One that lacks any is named instead, and makes the source partial. */
function placeAlerts(issued: Issued[], zoneShapes = new Map<string, Features>()): { data: Alerts; lost?: string } {
  const builder = new FeaturesBuilder();
  const unplaced: NwsAlert[] = [];
  for (const { alert, geometry, zones } of issued) {
    const shapes = geometry ? [shapeOf(geometry)] : zones.map((zone) => zoneShapes.get(zone));
    if (shapes.length === 0 || shapes.includes(undefined))
      unplaced.push(alert.quote ? { ...alert, isUnplaced: true } : alert);
    for (const shape of shapes.filter((each) => each !== undefined))
      for (const index of shape.indices('Polygon')) builder.copy(shape, index, alert);
  }
  const data = { features: builder.build(), unplaced };
  if (unplaced.length === 0) return { data };
  const events = [...new Set(unplaced.map(({ event }) => event))];
  const named = listOf(events.length > 3 ? [...events.slice(0, 3), 'more'] : events, 'and');
  return { data, lost: `Could not draw all of ${named}, which may apply here.` };
}
