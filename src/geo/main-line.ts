import { boxAt, expand, type LonLat } from './box.ts';
import { chainLegs, endOf, type Leg, MEETING_MILES, startOf } from './chain.ts';
import { type Features, lengthOf } from './features.ts';
import { milesBetween } from './measure.ts';
import { lastAtMost, Route } from './route.ts';
import { nearestOnRun, SegmentIndex } from './segment-index.ts';

interface Track {
  /** Which feature it is. */
  index: number;
  leg: Leg;
  miles: number;
}

/** One day's track often overlaps the last day's by a little. That is no fork. */
const OVERLAP_MILES = 0.25;

/** The line a hiker walks, and the features that only branch off it. Undefined when there are no lines. */
export function mainLine(features: Features): { route: Route; sideTracks: number[] } | undefined {
  const tracks = features.indices('LineString').map((index): Track => {
    const leg = features.parts(index);
    return { index, leg, miles: leg.reduce((miles, part) => miles + lengthOf(part), 0) };
  });
  if (tracks.length === 0) return undefined;
  const ordered = inNumberedOrder(tracks, features);
  const forksOff = forkTest(tracks, features);
  const isSide = ordered.map(
    (track, at) => !follows(track, ordered[at - 1]) && !follows(ordered[at + 1], track) && forksOff(track),
  );
  const legs = ordered.filter((_, at) => !isSide[at]).flatMap((track) => track.leg.map((part) => [part]));
  return {
    route: new Route(chainLegs(legs).flat()),
    sideTracks: ordered.filter((_, at) => isSide[at]).map((track) => track.index),
  };
}

/** Apps export legs in any order, but people number them. */
function inNumberedOrder(tracks: Track[], features: Features): Track[] {
  const numberOf = ({ index }: Track): number =>
    Number(/^(?:day|leg|stage|part)?\s*(\d+)/i.exec(String(features.properties[index].name))?.[1]);
  const numbers = new Set(tracks.map(numberOf));
  return numbers.size < tracks.length || numbers.has(Number.NaN)
    ? tracks
    : tracks.toSorted((a, b) => numberOf(a) - numberOf(b));
}

function follows(track: Track | undefined, previous: Track | undefined): boolean {
  return !!track && !!previous && milesBetween(endOf(previous.leg), startOf(track.leg)) <= MEETING_MILES;
}

/** A side track has an end in the middle of a longer one. */
function forkTest(tracks: Track[], features: Features): (track: Track) => boolean {
  if (tracks.length === 1) return () => false;
  const { coords } = features.geometry;
  const spans = tracks.map(({ index }) => features.spans(index));
  const index = new SegmentIndex(coords, spans.flat());
  const isMidway = (point: LonLat, { leg }: Track): boolean =>
    [startOf(leg), endOf(leg)].every((end) => milesBetween(point, end) > OVERLAP_MILES);

  return (track) =>
    [startOf(track.leg), endOf(track.leg)].some((end) =>
      index.runsIn(expand(boxAt(end), MEETING_MILES)).some((run) => {
        const other = tracks[lastAtMost(run.first, 0, tracks.length - 1, (at) => spans[at][0].start)];
        return (
          other.miles > track.miles && nearestOnRun(coords, run, end).miles <= MEETING_MILES && isMidway(end, other)
        );
      }),
    );
}
