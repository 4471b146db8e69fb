import { type LonLat, overlaps } from '../geo/box.ts';
import { mainLine } from '../geo/main-line.ts';
import { Trail } from '../places/trail.ts';
import type { Layer, Subject } from '../store/layer.ts';

export type Heading = 'north' | 'south';
export type Spot = Subject & { point: LonLat };

/** What distances are measured from: a point, a trail, both, or failing those an area. */
export interface Viewpoint {
  spot?: Spot;
  trail?: Trail;
  /** How many lines of the trail's file only branch off it. */
  sideTracks: number;
  area?: Subject;
  radiusMiles: number;
}

export const DEFAULT_RADIUS_MILES = 25;

/** Someone further from a trail than this is not walking it. */
export const ON_TRAIL_MILES = 5;

/** Read from the layers themselves, so that a map and a report of the same layers agree. */
export function viewpointOf(layers: Layer[], { asked, reader }: { asked?: Subject; reader?: Spot } = {}): Viewpoint {
  const subjects = asked ? [asked] : layers.toReversed().flatMap(({ subject }) => subject ?? []);
  const spots = subjects.filter((subject): subject is Spot => subject.point !== undefined);
  const trailLayer = layers.findLast(({ type }) => type === 'trail');
  const line = trailLayer && mainLine(trailLayer.features);
  const trail = line && new Trail(trailLayer.title, line.route, trailLayer.mileposts, trailLayer.startMile);
  // A remembered position counts only where the layers speak of it, and never beats a place that was named.
  const isReaderHere =
    reader &&
    layers.some(({ searched }) => searched && overlaps(searched, reader.box)) &&
    (!trail || trail.route.locateWithin(reader.point, ON_TRAIL_MILES));
  return {
    spot: spots.find(({ isReader }) => isReader) ?? spots[0] ?? (isReaderHere ? reader : undefined),
    trail,
    sideTracks: line?.sideTracks.length ?? 0,
    area: subjects[0],
    radiusMiles: radiusOf(layers),
  };
}

function radiusOf(layers: Layer[]): number {
  const searches = layers.filter(({ radiusMiles }) => radiusMiles);
  return (
    (searches.findLast(({ type }) => type === 'wildfires') ?? searches.at(-1))?.radiusMiles ?? DEFAULT_RADIUS_MILES
  );
}
