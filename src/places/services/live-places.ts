// Which services are asked for which places.

import { hasAnswered, type SourceReport } from '../../base/status.ts';
import { fallingShort, unanswered } from '../../engine/feeds/cached.ts';
import type { Services } from '../../engine/feeds/feed.ts';
import { type Box, overlaps } from '../../geo/box.ts';
import { countriesIn } from '../countries.ts';
import { spelledOut } from '../gazetteer/spelling.ts';
import { type FoundPlaces, matching, type PlaceQuery, TRAILHEAD_ENDING } from '../named-place.ts';
import { FOREST_TRAILHEADS } from './forest-service.ts';
import { GNIS } from './gnis.ts';
import { AROUND_PCT, PCT_KEY, PCTA_ROADS, PCTA_TRAILHEADS } from './pcta.ts';
import { askService, type PlaceService, type Wanted } from './service.ts';

const ROAD = /^(highway|interstate|route|(forest |county )?road) \d|\b(road|highway|crossing)$/i;

export async function fetchPlaces(services: Services, query: PlaceQuery, signal?: AbortSignal): Promise<FoundPlaces> {
  const asked =
    'names' in query
      ? query.names.map(spelledOut).flatMap(servicesForName)
      : servicesForArea(query).map((service): [PlaceService, Wanted] => [service, { box: query.box }]);
  const answers = await Promise.all(asked.map(([service, wanted]) => askService(services, service, wanted, signal)));
  const sources = answers.flatMap((answer) => answer.sources);
  return {
    places: matching(
      answers.flatMap((answer) => answer.places),
      query,
    ),
    sources: 'box' in query ? withCoverage(sources, query) : sources,
  };
}

function servicesForName(name: string): [PlaceService, Wanted][] {
  const asked = TRAILHEAD_ENDING.test(name)
    ? [PCTA_TRAILHEADS, FOREST_TRAILHEADS]
    : [ROAD.test(name) ? PCTA_ROADS : GNIS];
  const stem = name.replace(TRAILHEAD_ENDING, '').replace(/ mouth$/i, '');
  return stem.length < 3 ? [] : asked.map((service) => [service, { name: stem }]);
}

type AreaQuery = Extract<PlaceQuery, { box: Box }>;

function servicesForArea({ box, kind, trail }: AreaQuery): PlaceService[] {
  const [isUs, isByPct] = [countriesIn(box).US, overlaps(AROUND_PCT, box)];
  return [
    isUs && !kind && GNIS,
    isByPct && (!kind || (kind === 'road' && trail === PCT_KEY)) && PCTA_ROADS,
    isByPct && kind !== 'road' && PCTA_TRAILHEADS,
    isUs && kind !== 'road' && FOREST_TRAILHEADS,
  ].filter((service) => !!service);
}

/** An empty list must not read as "there are none" where nobody lists them. */
function withCoverage(sources: SourceReport[], { kind, trail }: AreaQuery): SourceReport[] {
  const problem =
    kind === 'road'
      ? 'Road crossings are listed only for the PCT.'
      : 'Trailheads are listed only on the PCT and in US national forests.';
  if (sources.length === 0) return kind ? [unanswered({ name: 'Place names' }, 'no-coverage', problem).source] : [];
  if (!kind || trail === PCT_KEY) return sources;
  return sources.map((source) => (hasAnswered(source) ? fallingShort(source, problem) : source));
}
