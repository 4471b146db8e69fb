import { concatFeatures } from '../../geo/builder.ts';
import type { Features } from '../../geo/features.ts';
import { mainLine } from '../../geo/main-line.ts';
import { Route } from '../../geo/route.ts';
import { isFile, type Layer } from '../../store/layer.ts';
import { Trail, withMarkers } from '../../trails/trail.ts';

/** The one line that miles are counted along, and the lines that it leaves out. */
export interface MeasuredTrail {
  trail?: Trail;
  milesRise?: Layer['milesRise'];
  /** How many lines only branch off it. */
  sideTracks: number;
  /** Those side tracks. They have no miles, but a fire across one is told. */
  sideRoute?: Route;
  /** The titles of other trails among the layers. */
  unmeasured: string[];
}

const SAME_TRAIL_MILES = 0.25;

/** The last trail. Files are taken together, as the days of one walk. */
export function measuredTrail(trails: Layer[]): MeasuredTrail {
  const last = trails.at(-1);
  const chosen = last && isFile(last) ? trails.filter(isFile) : trails.slice(-1);
  const lines = concatFeatures(withoutCopies(chosen.map(({ features }) => features)));
  const line = mainLine(lines);
  if (!last || !line) return { sideTracks: 0, unmeasured: [] };
  const { route, sideTracks } = line;
  const markers = chosen.findLast((layer) => layer.markers)?.markers;
  const name = nameOf(chosen);
  const trail = markers ? withMarkers(name, route, markers) : new Trail(name, route, last.mileposts, last.startMile);
  const others = trails.filter((layer) => !chosen.includes(layer) && !liesAlong(layer.features, route));
  return {
    trail,
    milesRise: markers ? directionOf(trail.route) : last.milesRise,
    sideTracks: sideTracks.length,
    sideRoute: sideTracks.length > 0 ? new Route(sideTracks.flatMap((index) => lines.parts(index))) : undefined,
    unmeasured: others.map(({ title }) => title),
  };
}

function directionOf(route: Route): Layer['milesRise'] {
  return route.pointAt(route.miles)[1] < route.pointAt(0)[1] ? 'south' : 'north';
}

function withoutCopies(sets: Features[]): Features[] {
  return [...new Map(sets.map((set) => [`${set.bounds()} ${set.geometry.coords.length}`, set])).values()];
}

function nameOf(layers: Layer[]): string {
  const titles = [...new Set(layers.map(({ title }) => title))].sort();
  return titles.length > 2 ? `${titles[0]} to ${titles.at(-1)}` : titles.join(' + ');
}

/** By its ends and its middle. A section of the measured trail is measured with it. */
function liesAlong(features: Features, route: Route): boolean {
  const count = features.geometry.coords.length / 2;
  return [0, count >> 1, count - 1].every((at) => route.locateWithin(features.vertex(at), SAME_TRAIL_MILES));
}
