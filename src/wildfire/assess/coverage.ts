// How much of a subject the searches covered. A report must claim nothing about the rest.

import type { SourceReport } from '../../base/status.ts';
import { hasAnswered } from '../../base/status.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { type Box, boxAt, encloses, expand, overlaps } from '../../geo/box.ts';
import type { Trail } from '../../places/trails/trail.ts';
import type { LayerDefinition } from '../feeds/layer-source.ts';
import type { Subject } from './subject.ts';

export interface SearchedExtent {
  /** Set when the searches missed the subject's position, trail or area altogether. */
  isMissed: boolean;
  /** Set when they missed the trail, but not the position. */
  isTrailMissed?: boolean;
  /** Set when part of the radius around the subject was not searched. */
  isPartial: boolean;
  /** The trail miles that were searched, unless the whole trail was. */
  trailMiles?: [from: number, to: number];
  /** For a hiker with a heading: how many trail miles ahead were searched. */
  milesAhead?: number;
}

/** The trail is sampled this often to find which miles were searched. */
const STEP_MILES = 0.5;
/** A search may fall this far short of the radius and still count as whole. */
const SLACK_MILES = 0.1;

export function coverageOf(
  { isRequired }: LayerDefinition,
  layers: Layer[],
  subject: Subject,
): { sources: SourceReport[]; extent: SearchedExtent } {
  const answered = layers.filter(({ sources }) => sources.some(hasAnswered));
  const extent = extentOf(answered.length > 0 ? answered : layers, subject);
  const sources = distinctSources(layers).map((source) =>
    extent.isMissed ? searchedElsewhere(source, isRequired) : source,
  );
  return { sources, extent };
}

export function distinctSources(layers: Layer[]): SourceReport[] {
  const sources = layers.flatMap((layer) => layer.sources);
  return [...new Map(sources.map((source) => [`${source.name} ${source.status}`, source])).values()];
}

/** A search of one place says nothing of another. */
function searchedElsewhere(source: SourceReport, isRequired?: boolean): SourceReport {
  const status = isRequired ? 'no-coverage' : 'not-checked';
  return hasAnswered(source) ? { ...source, status, problem: 'That place was not searched.' } : source;
}

export function extentOf(layers: Layer[], subject: Subject): SearchedExtent {
  const { spot, hiker, trail, otherTrails = [], area, radiusMiles } = subject;
  const searches = layers.filter(({ radiusMiles }) => radiusMiles !== undefined);
  // A file by itself is taken to cover everywhere.
  const isEverywhere = searches.length === 0;
  const isSearched = (box: Box): boolean =>
    isEverywhere || searches.some(({ searched }) => searched && overlaps(searched, box));
  const box = spot?.box ?? trail?.route.box ?? area?.box;
  const reach = Math.max(0, radiusMiles - SLACK_MILES);
  const claimed = [...(box ? [box] : []), ...otherTrails.map(({ route }) => route.box)].map((each) =>
    expand(each, reach),
  );
  const isPartial =
    !isEverywhere && claimed.some((each) => !searches.some(({ searched }) => searched && encloses(searched, each)));
  if (!trail) return { isMissed: !!box && !isSearched(box), isPartial };

  const asked = hiker?.stretch ?? [0, trail.route.miles];
  const ground = trail.route.boxBetween(...asked);
  const isAllSearched = isEverywhere || searches.some(({ searched }) => searched && encloses(searched, ground));
  const stretches = isAllSearched ? [asked] : searchedStretches(trail, asked, isSearched);
  const stretch =
    stretches.find(([from, to]) => hiker && from - STEP_MILES <= hiker.mile && hiker.mile <= to + STEP_MILES) ??
    stretches.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0];
  if (!stretch) return { isMissed: true, isTrailMissed: !spot || isSearched(spot.box), isPartial };
  const [from, to] = stretch.map((measured) => trail.toTrailMile(measured));
  const isWhole = stretch[0] === 0 && stretch[1] === trail.route.miles;
  return {
    isMissed: !!spot && !isSearched(spot.box),
    isPartial,
    trailMiles: isWhole ? undefined : [from, to],
    milesAhead: hiker?.direction && Math.abs((hiker.direction > 0 ? to : from) - trail.toTrailMile(hiker.mile)),
  };
}

/** The parts of a stretch of trail that were searched, in measured miles. */
function searchedStretches(
  { route }: Trail,
  [from, to]: [number, number],
  isSearched: (box: Box) => boolean,
): [number, number][] {
  const stretches: [number, number][] = [];
  let current: [number, number] | undefined;
  for (let step = 0; step <= Math.ceil((to - from) / STEP_MILES); step++) {
    const mile = Math.min(to, from + step * STEP_MILES);
    if (!isSearched(boxAt(route.pointAt(mile)))) current = undefined;
    else if (current) current[1] = mile;
    else {
      current = [mile, mile];
      stretches.push(current);
    }
  }
  return stretches;
}
