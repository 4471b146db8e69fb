import { DAY } from '../../base/time.ts';
import { askJson, snapOutwards } from '../../engine/feeds/cached.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import type { Box } from '../../geo/box.ts';
import type { FoundPlaces, NamedPlace } from '../named-place.ts';

/** What one service is asked: for a name, already reduced to letters, digits, spaces and hyphens, or for an area. */
export type Wanted = { name: string } | { box: Box };

export interface PlaceService {
  name: string;
  credit: string;
  /** As in RIDGETEXT_URL_<service>. */
  service: string;
  url: string;
  /** Set for a short list, which is fetched whole whatever is wanted. */
  isSmall?: boolean;
  /** May return extra places, which the caller filters out. */
  fetch(services: Services, wanted: Wanted, signal?: AbortSignal): Promise<NamedPlace[]>;
}

const POLICY = { freshFor: 30 * DAY, keepFor: 400 * DAY };

/** Asks through the cache. Offline, a service with nothing cached is "not-checked", which is not a failure. */
export async function askService(
  services: Services,
  asked: PlaceService,
  wanted: Wanted,
  signal?: AbortSignal,
): Promise<FoundPlaces> {
  const { name, credit, url, service, isSmall } = asked;
  const sent = 'box' in wanted ? { box: snapOutwards(wanted.box) } : wanted;
  const key = `${name}:${isSmall ? '' : JSON.stringify(sent)}`.toLowerCase();
  const { value, source } = await askJson(services, { name, credit }, { key, ...POLICY }, () =>
    asked.fetch(services, sent, signal),
  );
  const isLeftOut = !value && !services.http.canReach(url, service);
  return {
    places: (value ?? []).map((place) => ({ ...place, credit })),
    sources: [isLeftOut ? { ...source, status: 'not-checked' } : source],
  };
}
