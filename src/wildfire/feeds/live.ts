import type { Services } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { FoundTrail } from '../../places/lookup.ts';
import { fetchPlaces } from '../../places/services/live-places.ts';
import { fetchOfficialTrail } from '../../places/trails/lines/official.ts';
import { fetchOsmTrail } from '../../places/trails/lines/osm-search.ts';
import { knownTrail, trailsPassing } from '../../places/trails/list.ts';
import { fetchFireList } from '../hazards/fire/fire-list.ts';

/** The live feeds for one turn or command, which loads each long trail only once. */
export function liveFeeds(services: Services): Feeds {
  const official = new Map<string, Promise<FoundTrail>>();
  return {
    onlyUsAndCanada: true,
    fetch: (feed, search) => feed.fetch(services, search),
    fireList: (signal) => fetchFireList(services, signal),
    trail(name, choose, signal, near) {
      const known = knownTrail(name);
      if (!known?.official) return fetchOsmTrail(services, name, { choose, near, signal });
      const found = official.get(known.key) ?? fetchOfficialTrail(services, known, known.official, signal);
      official.set(known.key, found);
      return found;
    },
    places: (query, signal) => fetchPlaces(services, query, signal),
    trailsNear: async (point) => trailsPassing(point).map(({ key }) => key),
  };
}
