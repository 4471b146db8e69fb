import { SourceError, sourceFailed } from '../../errors.ts';
import { isObject, listAt } from '../../formats/geojson.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { countriesIn } from '../../places/countries.ts';
import { statesAround } from '../../places/states.ts';
import type { SourceReport } from '../../status.ts';
import { withFeatures } from '../../store/cache.ts';
import { listOf } from '../../text.ts';
import { DAY, MINUTE } from '../../time.ts';
import { toFeatures } from '../clients/pages.ts';
import { askJson, fallingShort, notCovered, pastCoverage, type SourceName, within } from '../feeds/cached.ts';
import type { Alert, AlertReading, Search, Services } from '../feeds/feeds.ts';
import { countriesOf } from '../wildfires/coverage.ts';
import { nwsRequest, ONLY_THE_US, pathOf, readTime, readWords } from './nws.ts';

export const ALERTS: SourceName = { name: 'NWS alerts', credit: 'NWS' };

const POLICY = { freshFor: 2 * MINUTE, keepFor: DAY };
const ZONE_POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };
const MOST_PAGES = 10;
const MOST_ZONES = 150;
const ZONES_AT_ONCE = 6;
const PROVINCES = /^(AB|BC|MB|NB|NL|NS|NT|NU|ON|PE|QC|SK|YT)$/;

/** An alert has its own outline, or else only the links to its zones. Red Flag Warnings have only zones. */
export interface Issued {
  alert: Alert;
  /** When the message lapses, which says nothing of when the hazard ends. */
  expires: string | null;
  geometry: unknown;
  zones: string[];
}

/** NWS cannot search a box, so this asks for the states around it and keeps the shapes that reach it. */
export async function fetchAlerts(services: Services, { place, box, signal }: Search): Promise<AlertReading> {
  const states = statesAround(box).flatMap(({ code }) => (PROVINCES.test(code) ? [] : code));
  if (states.length === 0 || !countriesOf(place).includes('US'))
    return { ...notCovered(ALERTS, ONLY_THE_US), unplaced: [] };
  const { issued, source } = await activeAlerts(services, { area: states.sort().join() }, signal);
  const nearby = issued.map((each) => ({ ...each, zones: withoutOtherStates(each.zones, states) }));
  const links = nearby.flatMap(({ geometry, zones }) => (geometry ? [] : zones));
  const placed = placeAlerts(nearby, source, await zoneShapes(services, links, signal));
  const { CA, elsewhere } = countriesIn(box);
  return {
    ...placed,
    features: within(placed.features, box),
    searched: box,
    warnings: CA || elsewhere ? [pastCoverage('NWS')] : [],
  };
}

export async function activeAlerts(
  services: Services,
  where: { area: string } | { point: string },
  signal?: AbortSignal,
): Promise<{ issued: Issued[]; source: SourceReport }> {
  const key = `nws-alerts:${Object.values(where)}`;
  const { value = [], source } = await askJson(services, ALERTS, { key, ...POLICY }, async () => {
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

export function readAlerts(body: unknown): Issued[] {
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
export function inForce(issued: Issued[], now: number): Issued[] {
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
export function placeAlerts(
  issued: Issued[],
  source: SourceReport,
  zoneShapes = new Map<string, Features>(),
): Pick<AlertReading, 'features' | 'sources' | 'unplaced'> {
  const builder = new FeaturesBuilder();
  const unplaced: Alert[] = [];
  for (const { alert, geometry, zones } of issued) {
    const shapes = geometry ? [shapeOf(geometry)] : zones.map((zone) => zoneShapes.get(zone));
    if (shapes.length === 0 || shapes.includes(undefined)) unplaced.push(alert);
    for (const shape of shapes.filter((each) => each !== undefined))
      for (const index of shape.indices('Polygon')) builder.copy(shape, index, alert);
  }
  const features = builder.build();
  if (unplaced.length === 0) return { features, unplaced, sources: [source] };
  const events = [...new Set(unplaced.map(({ event }) => event))];
  const named = listOf(events.length > 3 ? [...events.slice(0, 3), 'more'] : events, 'and');
  const problem = `Could not draw all of ${named}, which may apply here. ${source.problem ?? ''}`.trim();
  return { features, unplaced, sources: [fallingShort(source, problem)] };
}

function shapeOf(geometry: unknown): Features | undefined {
  try {
    const shape = toFeatures([{ type: 'Feature', geometry }], 'NWS');
    return shape.indices('Polygon').length > 0 ? shape : undefined;
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

/** By link. A few at a time, and no more once a whole batch has failed: a hiker is waiting. */
async function zoneShapes(services: Services, links: string[], signal?: AbortSignal): Promise<Map<string, Features>> {
  const wanted = [...new Set(links)].slice(0, MOST_ZONES);
  const shapes = new Map<string, Features>();
  for (let at = 0; at < wanted.length; at += ZONES_AT_ONCE) {
    const batch = wanted.slice(at, at + ZONES_AT_ONCE);
    await Promise.all(
      batch.map(async (link) => {
        try {
          shapes.set(link, await zoneShape(services, pathOf(link, 'zones'), signal));
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
        }
      }),
    );
    if (!batch.some((link) => shapes.has(link))) break;
  }
  return shapes;
}

async function zoneShape({ http, cache }: Services, path: string, signal?: AbortSignal): Promise<Features> {
  const { value } = await cache.through(
    `nws:${path}`,
    ZONE_POLICY,
    withFeatures<{ features: Features }>(),
    async () => {
      const body = await http.json({ ...nwsRequest(path), retries: 1, signal });
      const features = shapeOf(isObject(body) && body.geometry);
      if (!features) throw sourceFailed('NWS sent a zone with no shape.');
      return { features };
    },
  );
  return value.features;
}
