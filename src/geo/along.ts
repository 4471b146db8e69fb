// Finds whether a track follows other tracks all the way, which may make it a copy of them.
import { boxAt, centerOf, expand, type LonLat, turnsToward } from './box.ts';
import { endOf, startOf } from './chain.ts';
import { vertexOf } from './features.ts';
import { milesBetween } from './measure.ts';
import { Route } from './route.ts';
import { nearestOnRun } from './segment-index.ts';
import { indexTracks, OVERLAP_MILES, type Track } from './track.ts';

export interface Along {
  /** The track that it follows most. */
  original: Track;
  isReversed: boolean;
  /** Whether only its vertices lie on the other tracks, and it cuts the corners between them. */
  isCoarse: boolean;
  /** Whether its vertices lie exactly on the other tracks, as a copy's do and a second recording's do not. */
  sharesPoints: boolean;
  /** Whether any of its points lies off the others. */
  strays(): boolean;
}

interface TrackHit {
  track: Track;
  /** A fractional vertex index, which rises along the track. */
  position: number;
  milesOff: number;
}

/** Lines this close follow the same path: a planned line and a recording of it differ by this much. */
const SAME_WAY_MILES = 0.1;
const SAME_POINT_MILES = 0.001;
const SAMPLES = 64;

function verticesOf({ leg }: Track): LonLat[] {
  return leg.flatMap((part) => Array.from({ length: part.length / 2 }, (_, at) => vertexOf(part, at)));
}

/** Returns a function that says how one of these tracks follows the others that `counts` allows, if it does. */
export function alongFinder(tracks: Track[]): (track: Track, counts: (other: Track) => boolean) => Along | undefined {
  const { index, trackOf } = indexTracks(tracks);

  return (track, counts) => {
    const hitAt = ([lon, lat]: LonLat, miles: number): TrackHit | undefined => {
      const point: LonLat = [lon + turnsToward(lon, centerOf(index.box)[0]), lat];
      let best: TrackHit | undefined;
      for (const run of index.runsIn(expand(boxAt(point), miles))) {
        const other = trackOf(run);
        const near = other !== track && counts(other) && nearestOnRun(index.coords, run, point);
        if (near && near.miles <= (best?.milesOff ?? miles))
          best = { track: other, position: near.vertex + near.fraction, milesOff: near.miles };
      }
      return best;
    };
    // A short track gets a tighter tolerance, as all of a short link between two legs is near one or the other.
    const tolerance = Math.min(SAME_WAY_MILES, track.miles / 20);
    const hitsOf = (points: LonLat[]): TrackHit[] => points.flatMap((point) => hitAt(point, tolerance) ?? []);
    const ends = [startOf(track.leg), endOf(track.leg)];
    if (!ends.every((end) => hitAt(end, Math.min(OVERLAP_MILES, track.miles / 10)))) return undefined;

    const route = new Route(track.leg);
    const evenly = hitsOf(
      Array.from({ length: SAMPLES }, (_, at) => route.pointAt((route.miles * at) / (SAMPLES - 1))),
    );
    const vertices = verticesOf(track);
    const some = vertices.filter((_, at) => at % Math.ceil(vertices.length / SAMPLES) === 0);
    const atVertices = hitsOf(some);
    const isCoarse = evenly.length < SAMPLES * 0.9;
    const hits = isCoarse ? atVertices : evenly;
    if (hits.length === 0) return undefined;
    const followed = [...new Set(hits.map((hit) => hit.track))];
    const [onOriginal] = followed
      .map((other) => hits.filter((hit) => hit.track === other))
      .sort((a, b) => b.length - a.length);
    const progress = onOriginal
      .slice(1)
      .reduce((sum, hit, at) => sum + Math.sign(hit.position - onOriginal[at].position), 0);

    if (isCoarse) {
      // Ends prove little, as every leg has its ends on other legs.
      const inner = some.filter((point) => ends.every((end) => milesBetween(point, end) > 2 * tolerance));
      const isProven =
        inner.length > 0 ? hitsOf(inner).length >= inner.length * 0.8 : followed.length === 1 && progress > 0;
      if (!isProven) return undefined;
    }
    // An out-and-back lies along the one-way line too, but is more than a copy of it.
    if (track.miles > 1.25 * followed.reduce((sum, { miles }) => sum + miles, 0)) return undefined;
    return {
      original: onOriginal[0].track,
      isReversed: progress < 0,
      isCoarse,
      sharesPoints: atVertices.filter(({ milesOff }) => milesOff < SAME_POINT_MILES).length >= some.length * 0.9,
      strays: () => vertices.some((point) => !hitAt(point, SAME_WAY_MILES)),
    };
  };
}
