// The fires that Canada's agencies report, as points. Only this list can support "no fires listed" in Canada.
import { sourceFailed } from '../../../base/errors.ts';
import { toIso } from '../../../base/time.ts';
import { ask, Incomplete, type ServiceAnswer, within } from '../../../engine/feeds/cached.ts';
import { readPages, toFeatures } from '../../../engine/feeds/clients/pages.ts';
import { wfsPages } from '../../../engine/feeds/clients/wfs.ts';
import type { Fetched, Search, Services, SourceName } from '../../../engine/feeds/feed.ts';
import { GEOJSON_FILE } from '../../../engine/feeds/geojson-file.ts';
import { parseFile } from '../../../engine/feeds/json-file.ts';
import { PROBED_BORDER, searchProbe } from '../../../engine/feeds/probe.ts';
import { cleanName } from '../../../formats/collector.ts';
import { isObject, type JsonObject } from '../../../formats/geojson.ts';
import { expand } from '../../../geo/box.ts';
import { filterFeatures } from '../../../geo/builder.ts';
import type { Features, Properties } from '../../../geo/features.ts';
import { onlyFor } from './coverage.ts';
import { CWFIS_CREDIT, CWFIS_POLICY, hectaresToAcres, withProblemPrefix } from './cwfis.ts';
import { type Fire, type StageOfControl, toIsoTime, toNonNegative, UNNAMED_FIRE } from './fire.ts';

const LIST: SourceName = { name: 'CWFIS incidents', credit: CWFIS_CREDIT };
const SERVER = { service: 'CWFIF', url: 'https://geoserver.cwfif.nrcan.gc.ca/geoserver/wfs' };

/** A fire's point is where it began, which may be this far outside a search that its outline reaches. */
const LONGEST_RUN_MILES = 60;

/** From May to September, some fire is always burning in Canada. */
const FIRE_MONTHS = [4, 5, 6, 7, 8];

const STAGES = new Map<unknown, StageOfControl>([
  ['OC', 'out-of-control'],
  ['BH', 'being-held'],
  ['UC', 'under-control'],
]);
const EXTINGUISHED = 'EX';

export const CANADIAN_INCIDENTS = onlyFor('CA', 'incidents', {
  ...LIST,
  file: 'cwfis-incidents.geojson',
  format: { ...GEOJSON_FILE, load, select: firesAround },
  probe: searchProbe({ name: LIST.name, ...SERVER, point: PROBED_BORDER }, fetchIncidents),
  fetch: fetchIncidents,
});

async function fetchIncidents(services: Services, search: Search): Promise<Fetched> {
  const { features, source } = await fetchCanadianList(services, search);
  return { data: firesAround(features, search), sources: [source], searched: search.box, warnings: [] };
}

function firesAround(fires: Features, { box }: Search): Features {
  return within(fires, expand(box, LONGEST_RUN_MILES));
}

/** Fetches all of Canada's fires, which are some hundreds of points. */
export async function fetchCanadianList(
  services: Services,
  { signal, isVital = true }: { signal?: AbortSignal; isVital?: boolean },
): Promise<ServiceAnswer> {
  const now = services.now();
  const query = {
    version: '2.0.0',
    typeNames: 'public:cwfif_national_activefires',
    // The layer holds every past version of every fire.
    CQL_FILTER: `record_start <= '${toIso(now)}' AND record_end > '${toIso(now)}'`,
    // The layer has no primary key, and the server refuses a second page unless it is sorted.
    sortBy: 'id',
  };
  async function* pages(): AsyncGenerator<unknown[]> {
    for await (const page of wfsPages(services.http, { label: 'CWFIS', ...SERVER, query, signal }))
      yield activePoints(page, now);
  }
  const { features, source } = await ask(services, LIST, { key: 'cwfif', ...CWFIS_POLICY, isVital }, async () => {
    const fires = await readPages(pages(), { label: 'CWFIS' });
    if (fires.count === 0 && FIRE_MONTHS.includes(new Date(now).getUTCMonth()))
      throw sourceFailed('CWFIS sent no fires for all of Canada, in fire season.');
    return fires;
  });
  return { features: newestVersions(features), source: withProblemPrefix(source, 'Canada was not checked') };
}

async function load(bytes: Buffer, label: string, now: number): Promise<{ data: Features; lost?: string }> {
  const body = parseFile(bytes, label);
  if (!isObject(body) || !Array.isArray(body.features)) throw sourceFailed(`${label} holds no list of features.`);
  try {
    return { data: newestVersions(toFeatures(activePoints(body.features, now), label)) };
  } catch (error) {
    if (!(error instanceof Incomplete)) throw error;
    return { data: newestVersions(error.features), lost: error.message };
  }
}

function activePoints(records: unknown[], now: number): unknown[] {
  const isPast = (time: unknown): boolean => (toIsoTime(time) ?? 'never') <= toIso(now);
  return records.flatMap((record) => {
    if (!isObject(record) || !isObject(record.properties)) return [record];
    const { record_end, stage_of_control_status } = record.properties;
    if (isPast(record_end) || stage_of_control_status === EXTINGUISHED) return [];
    return [{ ...record, geometry: pointIn(record.properties) ?? record.geometry }];
  });
}

/** The point from a record's fields, as its geometry is stored in projected metres. */
function pointIn({ longitude, latitude }: JsonObject): JsonObject | undefined {
  const coordinates = [longitude, latitude].map((degrees) => Number.parseFloat(String(degrees)));
  return coordinates.every(Number.isFinite) ? { type: 'Point', coordinates } : undefined;
}

function newestVersions(fires: Features): Features {
  const startOf = (index: number): string => toIsoTime(fires.properties[index].record_start) ?? '';
  const keyOf = (index: number): unknown => fires.properties[index].national_fire_id || index;
  const oldestFirst = fires.indices().sort((a, b) => startOf(a).localeCompare(startOf(b)));
  const newest = new Map(oldestFirst.map((index) => [keyOf(index), index]));
  return filterFeatures(fires, (index) => newest.get(keyOf(index)) === index);
}

export function asCanadianIncidents(points: Features): Features {
  return points.withProperties((properties) => ({ ...properties, agency: 'CWFIS', ...readIncident(properties) }));
}

function readIncident(fields: Properties): Fire {
  const reportedAt = toIsoTime(fields.status_date) ?? toIsoTime(fields.situation_report_date) ?? null;
  const contained = toNonNegative(fields.percent_contained) ?? Infinity;
  const agency = cleanName(fields.agency_code)?.toUpperCase();
  const stageOfControl = STAGES.get(fields.stage_of_control_status);
  return {
    // The list has no names, only the numbers that agencies publish their fires by: "2026-K51234", "NIP_FIRE_109".
    name:
      cleanName(
        String(fields.agency_fire_id ?? '')
          .replace(/^20\d\d[-_]/, '')
          .replace(/(_FIRE)?_/g, '-'),
      ) ?? UNNAMED_FIRE,
    id: cleanName(fields.national_fire_id) ?? null,
    irwinId: null,
    category: Number(fields.fire_was_prescribed) === 1 ? 'prescribed' : 'wildfire',
    acres: hectaresToAcres(fields.fire_size),
    containedPercent: contained <= 100 ? contained : null,
    ...(stageOfControl && { stageOfControl }),
    mappedAt: reportedAt,
    discoveredAt: null,
    reportedAt,
    // PC is Parks Canada, and not a province.
    state: agency && agency !== 'PC' ? agency : null,
  };
}
