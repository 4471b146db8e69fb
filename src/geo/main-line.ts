import { boxAt, expand, type LonLat } from './box.ts';
import { chainLegs, endOf, type Leg, MEETING_MILES, startOf } from './chain.ts';
import { withoutCopies } from './copies.ts';
import type { Features } from './features.ts';
import { milesBetween } from './measure.ts';
import { Route } from './route.ts';
import { nearestOnRun } from './segment-index.ts';
import { follows, indexTracks, inNumberedOrder, OVERLAP_MILES, type Track, toTrack } from './track.ts';

export interface MainLine {
  route: Route;
  /** The features that it is made of. */
  indices: number[];
  /** The lines that branch off it, and near-copies that may be a different path. */
  sideTracks: Leg[];
  /** How many lines were left out as copies. */
  copies: number;
  /** Whether lines along the same ground were both counted. */
  isRetraced: boolean;
}

/** The line a hiker walks. Undefined when there are no lines. */
export function mainLine(features: Features): MainLine | undefined {
  const { shapes, partStarts } = features.geometry;
  if (shapes.length === 1 && partStarts.length === 2 && features.shape(0) === 'LineString')
    return { route: Route.along(features), indices: [0], sideTracks: [], copies: 0, isRetraced: false };
  const given = features
    .indices('LineString')
    .map((index) => toTrack(index, String(features.properties[index].name ?? ''), features.parts(index)));
  if (given.length === 0) return undefined;
  const { tracks, copies, variants, isRetraced } = withoutCopies(inNumberedOrder(given));
  const ordered = inNumberedOrder(tracks);
  const forksOff = forkTest(tracks);
  const isSide = ordered.map(
    (track, at) => !follows(track, ordered[at - 1]) && !follows(ordered[at + 1], track) && forksOff(track),
  );
  const main = ordered.filter((_, at) => !isSide[at]);
  return {
    route: new Route(chainLegs(main.flatMap(({ leg }) => leg.map((part) => [part]))).flat()),
    indices: main.map(({ index }) => index),
    sideTracks: [...ordered.filter((_, at) => isSide[at]), ...variants].map(({ leg }) => leg),
    copies,
    isRetraced,
  };
}

/** A side track has an end in the middle of a longer one. */
function forkTest(tracks: Track[]): (track: Track) => boolean {
  if (tracks.length === 1) return () => false;
  const { index, trackOf } = indexTracks(tracks);
  const isMidway = (point: LonLat, { leg }: Track): boolean =>
    [startOf(leg), endOf(leg)].every((end) => milesBetween(point, end) > OVERLAP_MILES);

  return (track) =>
    [startOf(track.leg), endOf(track.leg)].some((end) =>
      index.runsIn(expand(boxAt(end), MEETING_MILES)).some((run) => {
        const other = trackOf(run);
        return (
          other.miles > track.miles &&
          nearestOnRun(index.coords, run, end).miles <= MEETING_MILES &&
          isMidway(end, other)
        );
      }),
    );
}
