import { type LonLat, overlaps } from '../geo/box.ts';
import { concatFeatures } from '../geo/builder.ts';
import type { Features } from '../geo/features.ts';
import { mainLine } from '../geo/main-line.ts';
import { Route } from '../geo/route.ts';
import { Trail } from '../places/trail.ts';
import { isFile, type Layer, type Subject } from '../store/layer.ts';

export type Heading = 'north' | 'south';
export type Spot = Subject & { point: LonLat };

/** What distances are measured from: a point, a trail, both, or failing those an area. */
export interface Viewpoint {
  spot?: Spot;
  trail?: Trail;
  /** How many lines of the trail's file only branch off it. */
  sideTracks: number;
  /** The titles of other trails among the layers. */
  unmeasured: string[];
  /** Those side tracks. They have no miles, but a fire across one is told. */
  sideRoute?: Route;
  /** With neither point nor trail: the waypoints and shapes that were given. */
  places?: Features;
  area?: Subject;
  radiusMiles: number;
}

export const DEFAULT_RADIUS_MILES = 25;

/** How far back a report looks for heat. */
export const HEAT_HOURS = 48;

/** Someone further from a trail than this is not walking it. */
export const ON_TRAIL_MILES = 5;

const SAME_TRAIL_MILES = 0.25;

/** Read from the layers themselves, so that a map and a report of the same layers agree. */
export function viewpointOf(layers: Layer[], { asked, reader }: { asked?: Subject; reader?: Spot } = {}): Viewpoint {
  const subjects = asked ? [asked] : layers.toReversed().flatMap(({ subject }) => subject ?? []);
  const spots = subjects.filter((subject): subject is Spot => subject.point !== undefined);
  const { trail, ...besides } = measuredTrail(layers.filter(({ type }) => type === 'trail'));
  // A remembered position counts only where the layers speak of it, and never beats a place that was named.
  const isReaderHere =
    reader &&
    layers.some(({ searched }) => searched && overlaps(searched, reader.box)) &&
    (!trail || trail.route.locateWithin(reader.point, ON_TRAIL_MILES));
  return {
    spot: spots.find(({ isReader }) => isReader) ?? spots[0] ?? (isReaderHere ? reader : undefined),
    trail,
    ...besides,
    area: subjects[0],
    radiusMiles: radiusOf(layers),
  };
}

/** The last trail. Files are taken together, as the days of one walk. */
function measuredTrail(trails: Layer[]): Pick<Viewpoint, 'trail' | 'sideTracks' | 'sideRoute' | 'unmeasured'> {
  const last = trails.at(-1);
  if (!last) return { sideTracks: 0, unmeasured: [] };
  const identity = ({ features }: Layer): string => `${features.bounds()} ${features.geometry.coords.length}`;
  const walked = isFile(last)
    ? [...new Map(trails.filter(isFile).map((layer) => [identity(layer), layer])).values()]
    : [last];
  const lines = concatFeatures(walked.map(({ features }) => features));
  const line = mainLine(lines);
  const sideParts = line?.sideTracks.flatMap((index) => lines.parts(index)) ?? [];
  const titles = [...new Set(walked.map(({ title }) => title))].sort();
  const name = titles.length > 2 ? `${titles[0]} to ${titles.at(-1)}` : titles.join(' + ');
  const isOfFiles = (layer: Layer): boolean => isFile(last) && isFile(layer);
  // A section of the measured trail was measured with it.
  const liesAlong = ({ features }: Layer): boolean =>
    [0, features.geometry.coords.length / 4, features.geometry.coords.length / 2 - 1].every((at) =>
      line?.route.locateWithin(features.vertex(Math.floor(at)), SAME_TRAIL_MILES),
    );
  const unmeasured = trails
    .filter((layer) => layer !== last && !isOfFiles(layer) && !liesAlong(layer))
    .map(({ title }) => title);
  return {
    unmeasured,
    sideRoute: sideParts.length > 0 ? new Route(sideParts) : undefined,
    trail: line && new Trail(name, line.route, last.mileposts, last.startMile),
    sideTracks: line?.sideTracks.length ?? 0,
  };
}

function radiusOf(layers: Layer[]): number {
  const searches = layers.filter(({ radiusMiles }) => radiusMiles);
  return (
    (searches.findLast(({ type }) => type === 'wildfires') ?? searches.at(-1))?.radiusMiles ?? DEFAULT_RADIUS_MILES
  );
}
