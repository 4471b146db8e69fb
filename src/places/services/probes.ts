// `doctor` asks each place service for a name that it is sure to have.
import { sourceFailed } from '../../base/errors.ts';
import type { Probe } from '../../engine/feeds/feed.ts';
import type { NamedPlace } from '../named-place.ts';
import { FOREST_TRAILHEADS } from './forest-service.ts';
import { GNIS } from './gnis.ts';
import { PCTA_ROADS, PCTA_TRAILHEADS } from './pcta.ts';
import type { PlaceService } from './service.ts';

export const PLACE_PROBES: Probe[] = [
  probe(GNIS, 'Mount Rainier'),
  probe(FOREST_TRAILHEADS, 'Creek'),
  probe(PCTA_TRAILHEADS, 'Pass'),
  probe(PCTA_ROADS, 'Highway'),
];

function probe(asked: PlaceService, words: string): Probe {
  const { name, service, url } = asked;
  const hasWords = (place: NamedPlace): boolean => place.name.includes(words);
  return {
    name,
    service,
    url,
    async ask(services, signal) {
      const places = await asked.fetch(services, { name: words }, signal);
      if (!places.some(hasWords)) throw sourceFailed(`No name in ${name} has "${words}". Its fields may have changed.`);
    },
  };
}
