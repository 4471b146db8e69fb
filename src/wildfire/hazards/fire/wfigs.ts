// US fires, from NIFC's WFIGS service.

import type { SourceTraits } from '../../../base/status.ts';
import { DAY, MINUTE, unlessFuture } from '../../../base/time.ts';
import { ask } from '../../../engine/feeds/cached.ts';
import { queryArcGis } from '../../../engine/feeds/clients/arcgis.ts';
import { arcGisFeed } from '../../../engine/feeds/clients/arcgis-feed.ts';
import type { Feed, Services } from '../../../engine/feeds/feed.ts';
import { concatFeatures, filterFeatures } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import type { SearchResult } from '../../feeds/search.ts';
import { onlyFor } from './coverage.ts';
import { asFires, type Fire } from './fire.ts';

/** NIFC refreshes every five minutes. */
const POLICY = { freshFor: 5 * MINUTE, keepFor: 3 * DAY };

const INCIDENT_LAYER = 'WFIGS_Incident_Locations_Current';

/** Many US fires have no perimeter, so both layers are asked. */
export const PERIMETERS = nifcFeed('perimeters', 'outlines', 'WFIGS_Interagency_Perimeters_Current');
export const INCIDENTS = nifcFeed('incidents', 'incidents', INCIDENT_LAYER);

function nifcFeed(what: string, holds: SourceTraits['holds'], layer: string): Feed {
  const feed = arcGisFeed({
    name: `NIFC ${what}`,
    credit: 'NIFC',
    service: 'WFIGS',
    url: urlOf(layer),
    cache: { key: layer, isVital: true, ...POLICY },
    file: `${what}.geojson`,
  });
  return onlyFor('US', holds, feed);
}

export function urlOf(layer: string): string {
  return `https://services3.arcgis.com/T4QMspbfLg3qTGWY/arcgis/rest/services/${layer}/FeatureServer/0/query`;
}

/** Every US fire's point of origin. Names are matched locally, so that no user's text goes into a query. */
export async function fetchIncidentList(services: Services, signal?: AbortSignal): Promise<SearchResult> {
  const { name, credit } = INCIDENTS;
  const { features, source } = await ask(services, { name, credit }, { key: INCIDENT_LAYER, ...POLICY }, () =>
    queryArcGis(services.http, { label: 'NIFC', service: 'WFIGS', url: urlOf(INCIDENT_LAYER), signal }),
  );
  return { features: asFires(features), sources: [source], warnings: [] };
}

/** One feature for each fire: its outline if it has one, with the newer report of its size, or else its point. */
export function mergeFires(perimeters: Features, incidents: Features, now: number): Features {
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
    const timeOf = ({ reportedAt }: Fire): string => unlessFuture(reportedAt, now) ?? '';
    // If either has no date, one that says it is contained is taken for the older.
    const isReportNewer =
      timeOf(report) && timeOf(outline)
        ? timeOf(report) > timeOf(outline)
        : outline.containedPercent === 100 || (report.containedPercent !== 100 && !!timeOf(report));
    const [newer, older] = isReportNewer ? [report, outline] : [outline, report];
    return {
      ...outline,
      // A prescribed burn that escapes is listed as a wildfire before its outline is.
      category: outline.category === 'prescribed' ? report.category : outline.category,
      acres: newer.acres ?? older.acres,
      // A fire is contained only if its newest report says so.
      containedPercent: newer.containedPercent ?? (older.containedPercent === 100 ? null : older.containedPercent),
      discoveredAt: outline.discoveredAt ?? report.discoveredAt,
    };
  });
  return concatFeatures([outlines, filterFeatures(points, (index) => !outlined.has(points.properties[index]))]);
}
