import { concatFeatures, filterFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { DAY, MINUTE } from '../../time.ts';
import { queryArcGis } from '../clients/arcgis.ts';
import { type Answer, ask, askOfArea, type SourceName, snapOutwards, within } from '../feeds/cached.ts';
import type { Reading, Search, Services } from '../feeds/feeds.ts';
import { asFires, type Fire } from './fire.ts';

export const WFIGS_ROOT = 'https://services3.arcgis.com/T4QMspbfLg3qTGWY/arcgis/rest/services';

/** NIFC refreshes every five minutes. */
const POLICY = { freshFor: 5 * MINUTE, keepFor: 3 * DAY };

export const PERIMETERS: SourceName = { name: 'NIFC perimeters', credit: 'NIFC' };
export const INCIDENTS: SourceName = { name: 'NIFC incidents', credit: 'NIFC' };

const INCIDENT_LAYER = 'WFIGS_Incident_Locations_Current';

/** US fires. Many have no perimeter, so both layers are asked. */
export async function fetchWfigs(
  services: Services,
  { box, signal }: Search,
): Promise<{ perimeters: Answer; incidents: Answer }> {
  async function layer(source: SourceName, name: string): Promise<Answer> {
    const answer = await askLayer(services, source, name, { box: snapOutwards(box), signal });
    return { ...answer, features: within(answer.features, box) };
  }
  const [perimeters, incidents] = await Promise.all([
    layer(PERIMETERS, 'WFIGS_Interagency_Perimeters_Current'),
    layer(INCIDENTS, INCIDENT_LAYER),
  ]);
  return { perimeters, incidents };
}

/** The nation's points of origin. Names are matched here, so that no user's text goes into a query. */
export async function fetchIncidentList(services: Services, signal?: AbortSignal): Promise<Reading> {
  const { features, source } = await askLayer(services, INCIDENTS, INCIDENT_LAYER, { signal });
  return { features: asFires(features), sources: [source], warnings: [] };
}

function askLayer(services: Services, source: SourceName, name: string, search: Partial<Search>): Promise<Answer> {
  const url = `${WFIGS_ROOT}/${name}/FeatureServer/0/query`;
  const fetch = (): Promise<Features> =>
    queryArcGis(services.http, { label: 'NIFC', service: 'WFIGS', url, ...search });
  const policy = { key: name, ...POLICY };
  return search.box
    ? askOfArea(services, source, { ...policy, area: search.box }, fetch)
    : ask(services, source, policy, fetch);
}

/** One feature for each fire: its outline if it has one, with the newer report of its size, or else its point. */
export function mergeFires(perimeters: Features, incidents: Features): Features {
  const keysOf = (fire: unknown): string[] => [(fire as Fire).irwinId, (fire as Fire).id].filter((key) => key !== null);
  const points = asFires(incidents);
  const reports = new Map(points.properties.flatMap((fire) => keysOf(fire).map((key) => [key, fire as Fire])));
  const outlined = new Set<unknown>();

  const outlines = asFires(perimeters).withProperties((properties) => {
    const outline = properties as Fire;
    const report = keysOf(outline)
      .map((key) => reports.get(key))
      .find(Boolean);
    if (!report) return outline;
    outlined.add(report);
    const [newer, older] =
      (report.reportedAt ?? '') > (outline.reportedAt ?? '') ? [report, outline] : [outline, report];
    return {
      ...outline,
      acres: newer.acres ?? older.acres,
      containedPercent: newer.containedPercent ?? older.containedPercent,
      discoveredAt: outline.discoveredAt ?? report.discoveredAt,
    };
  });
  return concatFeatures([outlines, filterFeatures(points, (index) => !outlined.has(points.properties[index]))]);
}
