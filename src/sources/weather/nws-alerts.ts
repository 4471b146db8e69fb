import { sourceFailed } from '../../errors.ts';
import { isObject, listAt } from '../../formats/geojson.ts';
import { FeaturesBuilder, noFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { statesAround } from '../../places/states.ts';
import type { SourceReport } from '../../status.ts';
import { listOf } from '../../text.ts';
import { DAY, MINUTE } from '../../time.ts';
import { geoJsonProbe } from '../clients/pages.ts';
import { askJson, fallingShort, notCovered, within } from '../feeds/cached.ts';
import type { Feed, Fetched, Search, Services, SourceName } from '../feeds/feed.ts';
import { parseFile } from '../feeds/json-file.ts';
import { countriesOf } from '../wildfires/coverage.ts';
import {
  borderWarnings,
  limitsAbroad,
  nwsPoint,
  nwsRequest,
  ONLY_THE_US,
  PROBED_POINT,
  readTime,
  readWords,
  usPointOf,
} from './nws.ts';
import { shapeOf, zoneShapes } from './nws-zones.ts';

export type Alert = {
  /** Such as "Red Flag Warning". */
  event: string;
  kind: 'fire' | 'warning' | 'advisory';
  onset: string | null;
  ends: string | null;
};

export interface Alerts {
  /** Each feature's properties are an Alert. */
  features: Features;
  /** Alerts that may apply, but have no shape, or not all of it. */
  unplaced: Alert[];
}

const NWS_ALERTS: SourceName = { name: 'NWS alerts', credit: 'NWS' };

export const ALERTS_IN_AREA: Feed<Alerts> = {
  ...NWS_ALERTS,
  file: 'alerts.geojson',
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
  probe: geoJsonProbe('NWS weather', nwsRequest('/alerts/active', { point: nwsPoint(PROBED_POINT) })),
  limitsOf: (_, search, folder) => limitsAbroad(search, folder),
  fetch: fetchAlerts,
};

/** NWS says which alerts are in force at a point, so none of them needs its shape. */
export const ALERTS_AT_POINT: Feed<Alerts> = {
  ...ALERTS_IN_AREA,
  async fetch(services, search) {
    const point = usPointOf(search);
    if (!point) return notCovered(this, ONLY_THE_US);
    const { issued, source } = await activeAlerts(services, { point: nwsPoint(point) }, search.signal);
    const data = { features: noFeatures(), unplaced: issued.map(({ alert }) => alert) };
    return { data, sources: [source], warnings: [] };
  },
};

const POLICY = { freshFor: 2 * MINUTE, keepFor: DAY };
const MOST_PAGES = 10;
const PROVINCES = /^(AB|BC|MB|NB|NL|NS|NT|NU|ON|PE|QC|SK|YT)$/;

/** An alert has its own outline, or else only the links to its zones. Red Flag Warnings have only zones. */
interface Issued {
  alert: Alert;
  /** When the message lapses, which says nothing of when the hazard ends. */
  expires: string | null;
  geometry: unknown;
  zones: string[];
}

/** NWS cannot search a box, so this asks for the states around it and keeps the shapes that reach it. */
async function fetchAlerts(services: Services, { place, box, signal }: Search): Promise<Fetched<Alerts>> {
  const states = statesAround(box).flatMap(({ code }) => (PROVINCES.test(code) ? [] : code));
  if (states.length === 0 || !countriesOf(place).includes('US')) return notCovered(ALERTS_IN_AREA, ONLY_THE_US);
  const { issued, source } = await activeAlerts(services, { area: states.sort().join() }, signal);
  const nearby = issued.map((each) => ({ ...each, zones: withoutOtherStates(each.zones, states) }));
  const links = nearby.flatMap(({ geometry, zones }) => (geometry ? [] : zones));
  const { data, lost } = placeAlerts(nearby, await zoneShapes(services, links, signal));
  return {
    data: { ...data, features: within(data.features, box) },
    sources: [lost ? fallingShort(source, `${lost} ${source.problem ?? ''}`.trim()) : source],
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

function readAlerts(body: unknown): Issued[] {
  if (!isObject(body) || !Array.isArray(body.features)) throw sourceFailed('NWS sent no list of alerts.');
  return body.features.filter(isObject).flatMap(({ geometry, properties }) => {
    const {
      event,
      status = 'Actual',
      messageType,
      onset,
      ends,
      expires,
      affectedZones,
    } = isObject(properties) ? properties : ({} as Record<string, unknown>);
    if (status !== 'Actual' || messageType === 'Cancel') return [];
    const name = readWords(event, 40) || 'Alert';
    const alert = { event: name, kind: kindOf(name), onset: readTime(onset), ends: readTime(ends) };
    return { alert, expires: readTime(expires), geometry, zones: listAt(affectedZones).map(String) };
  });
}

const KINDS: Alert['kind'][] = ['fire', 'warning', 'advisory'];

function kindOf(event: string): Alert['kind'] {
  if (/red flag|\bfire\b|evacuation/i.test(event)) return 'fire';
  return /warning|emergency/i.test(event) ? 'warning' : 'advisory';
}

export function gravestFirst(a: Alert, b: Alert): number {
  return KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);
}

/** Those that have not ended, some of which may not have begun. */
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
  const unplaced: Alert[] = [];
  for (const { alert, geometry, zones } of issued) {
    const shapes = geometry ? [shapeOf(geometry)] : zones.map((zone) => zoneShapes.get(zone));
    if (shapes.length === 0 || shapes.includes(undefined)) unplaced.push(alert);
    for (const shape of shapes.filter((each) => each !== undefined))
      for (const index of shape.indices('Polygon')) builder.copy(shape, index, alert);
  }
  const data = { features: builder.build(), unplaced };
  if (unplaced.length === 0) return { data };
  const events = [...new Set(unplaced.map(({ event }) => event))];
  const named = listOf(events.length > 3 ? [...events.slice(0, 3), 'more'] : events, 'and');
  return { data, lost: `Could not draw all of ${named}, which may apply here.` };
}
