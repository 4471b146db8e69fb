import { type Box, type LonLat, overlaps } from '../geo/box.ts';
import { mainLine } from '../geo/main-line.ts';
import { Trail } from '../places/trail.ts';
import type { Layer, Subject } from '../store/layer.ts';

export type Heading = 'north' | 'south';

/** What distances are measured from: a point, a trail, both, or failing those an area. */
export interface Viewpoint {
  spot?: Subject & { point: LonLat };
  trail?: Trail;
  /** How many lines of the trail's file only branch off it. */
  sideTracks: number;
  area?: { name: string; box: Box };
  radiusMiles: number;
}

export const DEFAULT_RADIUS_MILES = 25;

/** Read from the layers themselves, so that a map and a report of the same layers agree. */
export function viewpointOf(layers: Layer[], { asked, reader }: { asked?: Subject; reader?: Subject } = {}): Viewpoint {
  const subjects = [...(asked ? [asked] : []), ...layers.toReversed().flatMap(({ subject }) => subject ?? [])];
  // A remembered position counts only where the layers speak of it.
  const isNearby = reader && layers.some(({ searched }) => searched && overlaps(searched, reader.box));
  const spots = [...subjects, ...(isNearby ? [reader] : [])].filter(
    (subject): subject is Subject & { point: LonLat } => subject.point !== undefined,
  );
  const trailLayer = layers.findLast(({ type }) => type === 'trail');
  const line = trailLayer && mainLine(trailLayer.features);
  return {
    spot: spots.find(({ isReader }) => isReader) ?? spots[0],
    trail: trailLayer && line && new Trail(trailLayer.title, line.route, trailLayer.mileposts),
    sideTracks: line?.sideTracks.length ?? 0,
    area: subjects[0],
    radiusMiles: layers.findLast((layer) => layer.radiusMiles)?.radiusMiles ?? DEFAULT_RADIUS_MILES,
  };
}
