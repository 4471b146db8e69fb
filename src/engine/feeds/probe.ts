// A lighter request than a turn's can pass where the turn would fail, so a feed is probed by searching it.
import { sourceFailed } from '../../base/errors.ts';
import { hasFailed, problemsOf, type SourceReport } from '../../base/status.ts';
import { boxAt, expand, type LonLat } from '../../geo/box.ts';
import type { Feed, Probe } from './feed.ts';

/** Snoqualmie Pass. */
export const PROBED_POINT: LonLat = [-121.41, 47.43];
/** Manning Park, where a search reaches both countries. */
export const PROBED_BORDER: LonLat = [-120.78, 49.06];

const PROBED_MILES = 10;

export function searchProbe(
  { point = PROBED_POINT, ...probe }: Omit<Probe, 'ask'> & { point?: LonLat },
  fetch: Feed<unknown>['fetch'],
): Probe {
  const place = boxAt(point);
  return {
    ...probe,
    async ask(services, signal) {
      requireWhole((await fetch(services, { place, box: expand(place, PROBED_MILES), point, signal })).sources);
    },
  };
}

export function requireWhole(sources: SourceReport[]): void {
  if (sources.some(hasFailed)) throw sourceFailed(problemsOf(sources));
}
