import { knownTrail, trailsPassing } from '../../trails/list.ts';
import { fetchOfficialTrail } from '../trail-lines/official.ts';
import { fetchOsmTrail } from '../trail-lines/osm-search.ts';
import { fetchIncidentList } from '../wildfires/wfigs.ts';
import type { Services } from './feed.ts';
import type { Feeds } from './feeds.ts';

export function liveFeeds(services: Services): Feeds {
  return {
    onlyUsAndCanada: true,
    fetch: (feed, search) => feed.fetch(services, search),
    fireList: (signal) => fetchIncidentList(services, signal),
    trail(name, choose, signal, near) {
      const known = knownTrail(name);
      return known?.official
        ? fetchOfficialTrail(services, known, known.official, signal)
        : fetchOsmTrail(services, name, { choose, near, signal });
    },
    trailsNear: async (point) => trailsPassing(point).map(({ key }) => key),
  };
}
