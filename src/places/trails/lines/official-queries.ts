// Asks a trail's agency for the layers that its record names.
import { ignoreNamed, sourceFailed } from '../../../base/errors.ts';
import type { Http } from '../../../base/http.ts';
import { type ArcGisQuery, listServices, queryArcGis } from '../../../engine/feeds/clients/arcgis.ts';
import type { Services } from '../../../engine/feeds/feed.ts';
import type { Features } from '../../../geo/features.ts';
import type { LineLayer, MarkerLayer, OfficialLayer, OfficialLine } from '../known-trail.ts';
import { markersOf, ofThisTrail } from '../official-layers.ts';

interface TrailRequestContext {
  http: Http;
  agency: string;
  signal?: AbortSignal;
}

const YEARS_TRIED = 2;
/** A newer year's markers are used only if they span this share of the trail. */
const NEARLY_ALL = 0.98;

export function layerName({ service, layer }: OfficialLayer): string {
  return layer ? `${service}/${layer}` : service;
}

/** The marker layer in the trail's record, unless a setting names another. */
export function markerLayerOf({ markerLayers }: Services, key: string, { markers }: OfficialLine): MarkerLayer {
  return Object.hasOwn(markerLayers, key) ? { ...markers, ...markerLayers[key], yearly: undefined } : markers;
}

export function queryLine(request: TrailRequestContext, line: LineLayer): Promise<Features> {
  return queryLayer(request, line, { fields: line.fields });
}

/** The newest year's markers that span the whole trail: a new layer may be published before it is filled. */
export async function queryMarkers(request: TrailRequestContext, markers: MarkerLayer, length = 0): Promise<Features> {
  const { http, agency, signal } = request;
  const { root, service, mileField, only, yearly } = markers;
  const yearOf = (name: string): number => Number(yearly?.exec(name)?.[1] ?? 0);
  const listed =
    yearly && (await listServices(http, { label: agency, service: agency, url: root, signal }).catch(ignoreNamed));
  const newer = (listed ?? []).filter((name) => yearOf(name) > yearOf(service)).sort((a, b) => yearOf(b) - yearOf(a));
  const fields = only ? `${mileField},${only.field}` : mileField;
  // A few markers have no location: nine of PCTA's 5,320 in 2026.
  const query = (name: string): Promise<Features> =>
    queryLayer(request, { ...markers, service: name }, { fields, allowsUnplaced: true });
  for (const name of newer.slice(0, YEARS_TRIED)) {
    const features = await query(name).catch(ignoreNamed);
    const miles = features ? markersOf(features, markers).map(([, , mile]) => mile) : [];
    if (features && miles.length > 0 && Math.max(...miles) - Math.min(...miles) >= length * NEARLY_ALL) return features;
  }
  return query(service);
}

async function queryLayer(
  { http, agency, signal }: TrailRequestContext,
  { root, service, layer = 0, only, orderBy }: OfficialLayer,
  options: Pick<ArcGisQuery, 'allowsUnplaced' | 'fields'>,
): Promise<Features> {
  const url = `${root}/${service}/FeatureServer/${layer}/query`;
  const where = only && `${only.field}='${only.value}'`;
  const sent = await queryArcGis(http, { label: agency, service: agency, url, where, orderBy, signal, ...options });
  const features = ofThisTrail(sent, { only });
  if (features.count === 0) throw sourceFailed(`${agency} sent an empty layer for ${service}.`);
  return features;
}
