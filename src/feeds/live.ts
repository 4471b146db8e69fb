import { UserError } from '../errors.ts';
import { type Box, encloses, overlaps } from '../geo/box.ts';
import type { Feeds, Reading, Search, Services } from './feeds.ts';
import { fetchHotspots } from './firms.ts';
import { fetchPct } from './pcta.ts';
import { pastCoverage, unanswered } from './source.ts';
import { fetchWfigs, mergeFires, PERIMETERS } from './wfigs.ts';

const UNITED_STATES: Box[] = [
  [-125.5, 24, -66.5, 49],
  [-188, 51, -141, 72],
  [-161, 18, -154, 23],
];

export function liveFeeds(services: Services): Feeds {
  return {
    fires: (search) => liveFires(services, search),
    hotspots: (search, hours) => fetchHotspots(services, search, hours),
    async trail(name, signal) {
      if (name === 'pct') return fetchPct(services, signal);
      throw new UserError('trail-not-found', 'Only the PCT can be fetched by name.', {
        hint: 'Give a GPX file of the trail.',
      });
    },
  };
}

async function liveFires(services: Services, search: Search): Promise<Reading> {
  const outside = unanswered(PERIMETERS, 'no-coverage', 'NIFC covers only the United States.');
  if (!UNITED_STATES.some((box) => overlaps(box, search.place)))
    return { ...outside, sources: [outside.source], warnings: [] };
  const { perimeters, incidents } = await fetchWfigs(services, search);
  return {
    features: mergeFires(perimeters.features, incidents.features),
    sources: [perimeters.source, incidents.source],
    searched: search.box,
    warnings: UNITED_STATES.some((box) => encloses(box, search.box)) ? [] : [pastCoverage('NIFC')],
  };
}
