import { FeaturesBuilder } from './builder.ts';
import { endOf, type Leg, MEETING_MILES, startOf } from './chain.ts';
import { lengthOf } from './features.ts';
import { milesBetween } from './measure.ts';
import { lastAtMost } from './route.ts';
import { type Run, SegmentIndex } from './segment-index.ts';

/** One line of a file. */
export interface Track {
  /** Which feature it is. */
  index: number;
  name: string;
  leg: Leg;
  miles: number;
}

/**
 * Ends this close may be one stop: a day's track often overlaps the last day's a little, or starts a little way off.
 */
export const OVERLAP_MILES = 0.25;

export function toTrack(index: number, name: string, leg: Leg): Track {
  return { index, name, leg, miles: leg.reduce((miles, part) => miles + lengthOf(part), 0) };
}

export function indexTracks(tracks: Track[]): { index: SegmentIndex; trackOf: (run: Run) => Track } {
  const lines = tracks.reduce((builder, { leg }) => builder.add('LineString', leg), new FeaturesBuilder()).build();
  const spans = lines.indices().map((at) => lines.spans(at));
  return {
    index: new SegmentIndex(lines.geometry.coords, spans.flat()),
    trackOf: ({ first }) => tracks[lastAtMost(first, 0, tracks.length - 1, (at) => spans[at][0].start)],
  };
}

export function follows(track: Track | undefined, previous: Track | undefined, miles = MEETING_MILES): boolean {
  return !!track && !!previous && milesBetween(endOf(previous.leg), startOf(track.leg)) <= miles;
}

/** The number in a name like "Day 2", or else NaN. */
export function legNumber({ name }: Track): number {
  return Number(/^(?:day|leg|stage|part|lap)?\s*(\d+)/i.exec(name)?.[1]);
}

/** Apps export legs in any order, but people number them. */
export function inNumberedOrder(tracks: Track[]): Track[] {
  const numbers = new Set(tracks.map(legNumber));
  return numbers.size < tracks.length || numbers.has(Number.NaN)
    ? tracks
    : tracks.toSorted((a, b) => legNumber(a) - legNumber(b));
}
