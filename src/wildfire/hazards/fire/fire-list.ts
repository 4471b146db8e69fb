import type { Services } from '../../../engine/feeds/feed.ts';
import { concatFeatures } from '../../../geo/builder.ts';
import type { SearchResult } from '../../feeds/search.ts';
import { asCanadianIncidents, fetchCanadianList } from './cwfif.ts';
import { fetchIncidentList } from './wfigs.ts';

/** Both countries' fires, for finding one by its name. */
export async function fetchFireList(services: Services, signal?: AbortSignal): Promise<SearchResult> {
  const [us, canada] = await Promise.all([
    fetchIncidentList(services, signal),
    fetchCanadianList(services, { signal, isVital: false }),
  ]);
  return {
    ...us,
    features: concatFeatures([us.features, asCanadianIncidents(canada.features)]),
    sources: [...us.sources, { ...canada.source, country: 'CA' }],
  };
}
