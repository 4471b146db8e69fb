import { isFile, type Layer } from '../../engine/store/layer.ts';
import type { LonLat } from '../../geo/box.ts';
import { concatFeatures } from '../../geo/builder.ts';
import type { Features, Geometry } from '../../geo/features.ts';
import { mainLine } from '../../geo/main-line.ts';
import { onRecentGeometry } from '../../geo/recent-geometry.ts';
import { Route } from '../../geo/route.ts';
import { Trail, withMarkers } from '../../places/trails/trail.ts';
import { liesAlong, walksIn } from './walks.ts';

/** The one line that miles are counted along, and the lines that it leaves out. */
export interface MeasuredTrail {
  trail?: Trail;
  milesRise?: Layer['milesRise'];
  /** How many lines only branch off the main one. */
  sideTracks: number;
  /** Those side tracks, and the other trails. They add no miles, but a fire across one is told. */
  sideRoute?: Route;
  /** Trails that do not meet the main one. Each has miles of its own. */
  otherTrails?: Trail[];
  /** How many lines were left out as copies. */
  copies?: number;
  /** Whether lines along the same ground were both counted. */
  isRetraced?: boolean;
  /** The titles of the trail layers that were not measured. */
  unmeasured: string[];
}

/**
 * Chooses the trail to measure along: the last layer, with any that were given with it. Files that meet are joined as
 * the days of one walk. Of several walks, the main one is the nearest to the position, or else the first.
 */
export function measuredTrail(trails: Layer[], position?: LonLat): MeasuredTrail {
  const last = trails.at(-1);
  const isWanted = (layer: Layer): boolean => isFile(layer) || !!layer.hasCompany;
  const chosen = last && isWanted(last) ? trails.filter(isWanted) : trails.slice(-1);
  // A named trail's miles hold only for its own line, so it is never joined to another.
  const apart = chosen.filter((layer) => !isFile(layer)).map((layer) => [layer]);
  const walks = [...apart, ...walksIn(chosen.filter(isFile))].flatMap((layers) => {
    const line = mainLineOf(concatFeatures(layers.map(({ features }) => features)));
    return line ? [{ ...line, layers, name: nameOf(layers.map(({ title }) => title)) }] : [];
  });
  if (walks.length === 0) return { sideTracks: 0, unmeasured: [] };
  if (position) walks.sort((a, b) => a.route.locate(position).milesOff - b.route.locate(position).milesOff);

  const markers = chosen.findLast((layer) => layer.markers)?.markers;
  const [trail, ...otherTrails] = walks.map(({ name, layers, route }) => {
    // Apps give every track the same name.
    const isShared = walks.filter((walk) => walk.name === name).length > 1;
    const title = isShared ? nameOf(layers.map(({ sources }) => sources[0].name)) : name;
    const { mileposts, startMile, wholeName } = layers[layers.length - 1];
    // Markers that lie beside another walk give this one no mileposts, so it keeps its measured miles.
    const measured = markers ? withMarkers(title, route, markers) : new Trail(title, route, mileposts, startMile);
    return Object.assign(measured, { wholeName });
  });
  const sideTracks = walks.flatMap((walk) => walk.sideTracks);
  const sideLines = [...sideTracks.flat(), ...otherTrails.flatMap(({ route }) => route.line.parts(0))];
  // A section of a measured trail is measured with it.
  const isMeasured = (layer: Layer): boolean =>
    chosen.includes(layer) || walks.some(({ route }) => liesAlong(layer.features, route));
  return {
    trail,
    otherTrails,
    milesRise: markers ? overallHeading(trail.route) : walks[0].layers.at(-1)?.milesRise,
    sideTracks: sideTracks.length,
    sideRoute: sideLines.length > 0 ? new Route(sideLines) : undefined,
    copies: walks.reduce((sum, { copies }) => sum + copies, 0),
    isRetraced: walks.some(({ isRetraced }) => isRetraced),
    unmeasured: trails.filter((layer) => !isMeasured(layer)).map(({ title }) => title),
  };
}

const loneLines = new WeakMap<Geometry, ReturnType<typeof mainLine>>();

/** Cached: a long trail is measured from many times, and working out its miles and index is most of the cost. */
function mainLineOf(features: Features): ReturnType<typeof mainLine> {
  // The cache's key is the geometry, but which of several lines is the main one depends on their names too.
  if (features.count !== 1) return mainLine(features);
  const { geometry } = onRecentGeometry(features);
  if (!loneLines.has(geometry)) loneLines.set(geometry, mainLine(features));
  return loneLines.get(geometry);
}

function overallHeading(route: Route): Layer['milesRise'] {
  return route.pointAt(route.miles)[1] < route.pointAt(0)[1] ? 'south' : 'north';
}

function nameOf(names: string[]): string {
  const titles = [...new Set(names)].sort();
  return titles.length > 2 ? `${titles[0]} to ${titles.at(-1)}` : titles.join(' + ');
}
