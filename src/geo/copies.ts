// One walk is often stored twice, as a route and as a track. Ground that is really walked twice must still count twice.
import { type Along, alongFinder } from './along.ts';
import { endOf, startOf } from './chain.ts';
import { milesBetween } from './measure.ts';
import { follows, legNumber, OVERLAP_MILES, type Track, toTrack } from './track.ts';

export interface WithoutCopies {
  tracks: Track[];
  /** How many lines were left out. */
  copies: number;
  /** Near-copies that may be a different path. They add no miles, but a fire may lie across one. */
  variants: Track[];
  /** Whether lines along the same ground were both kept, as a return or a second lap. */
  isRetraced: boolean;
}

/** A line that cuts corners needs this many points to count as a copy. With fewer it may be a real short cut. */
const FEWEST_TO_PROVE = 5;
/** A line of fewer points was drawn by hand, not recorded. */
const FEWEST_RECORDED = 20;

const pointsIn = ({ leg }: Track): number => leg.reduce((sum, part) => sum + part.length / 2, 0);
const pointsPerMile = (track: Track): number => Number((pointsIn(track) / track.miles).toPrecision(2));
const isLoop = (track: Track): boolean => follows(track, track, Math.min(OVERLAP_MILES, track.miles / 10));

export function withoutCopies(given: Track[]): WithoutCopies {
  // A KML placemark can hold the walk twice by itself.
  const ofParts = given.map(({ index, name, leg }) =>
    dropCopies(leg.length > 1 ? leg.map((part) => toTrack(index, name, [part])) : [], isSegmentOfWalk),
  );
  const cleaned = given.map((track, at) =>
    ofParts[at].tracks.length > 0
      ? toTrack(
          track.index,
          track.name,
          ofParts[at].tracks.flatMap(({ leg }) => leg),
        )
      : track,
  );
  const found = dropCopies(cleaned, isWalkedAgain);
  const all = [...ofParts, found];
  return {
    ...found,
    copies: all.reduce((sum, { copies }) => sum + copies, 0),
    variants: all.flatMap(({ variants }) => variants),
  };
}

type KeepTest = (track: Track, along: Along, tracks: Track[], isNewGround: (track?: Track) => boolean) => boolean;

function dropCopies(given: Track[], isKept: KeepTest): WithoutCopies {
  const tracks = withoutExactCopies(given);
  const kept = new Set(tracks);
  const variants: Track[] = [];
  let isRetraced = false;
  if (tracks.length > 1) {
    const findAlong = alongFinder(tracks);
    const isNewGround = (track?: Track): boolean => !!track && !findAlong(track, () => true);
    // Of two copies, the more detailed stays, or else the earlier.
    for (const track of tracks.toReversed().sort((a, b) => pointsPerMile(a) - pointsPerMile(b))) {
      const along = track.miles > 0 && findAlong(track, (other) => kept.has(other));
      if (!along) continue;
      if (isKept(track, along, tracks, isNewGround)) {
        isRetraced = true;
        continue;
      }
      kept.delete(track);
      const isUnproven = along.isCoarse && pointsIn(track) < FEWEST_TO_PROVE && !haveSameName(track, along.original);
      if (isUnproven || along.strays()) variants.push(track);
    }
  }
  return { tracks: [...kept], copies: given.length - kept.size - variants.length, variants, isRetraced };
}

/** The quick case: the very same points again, under the same name. */
function withoutExactCopies(tracks: Track[]): Track[] {
  const seen = new Set<string>();
  return tracks.filter(({ name, leg, miles }) => {
    const key = `${name} ${startOf(leg)} ${leg[0].subarray(2, 4)} ${endOf(leg)} ${miles}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** The segments of one track are all walked, unless one goes over the whole of another in the same direction. */
function isSegmentOfWalk(track: Track, along: Along): boolean {
  const { original, isReversed, sharesPoints } = along;
  const hasSameEnds = [startOf, endOf].every(
    (end) => milesBetween(end(track.leg), end(original.leg)) <= Math.min(OVERLAP_MILES, track.miles / 10),
  );
  if (!hasSameEnds || (isLoop(track) && areTwoRecordings(track, along))) return true;
  return isReversed && !(isLoop(track) && sharesPoints);
}

/**
 * Whether two tracks on the same ground were both walked. The later must start where the track before it ends, and
 * something must show that it is not a copy.
 */
function isWalkedAgain(track: Track, along: Along, tracks: Track[], isNewGround: (track?: Track) => boolean): boolean {
  const [firstAt, laterAt] = [tracks.indexOf(track), tracks.indexOf(along.original)].sort((a, b) => a - b);
  const [first, previous, later, next] = [firstAt, laterAt - 1, laterAt, laterAt + 1].map((at) => tracks[at]);
  if (!follows(later, previous, OVERLAP_MILES)) return false;
  const areNumbered = Math.abs(legNumber(later) - legNumber(first)) > 0;
  if (isLoop(first) && isLoop(later)) return areNumbered && !along.isCoarse;
  // The walk returns to this ground after new ground, as on the stem of a lollipop loop.
  const comesRound = previous !== first && later.miles < first.miles * 1.25 && isNewGround(previous);
  if (!along.isReversed) return comesRound && follows(first, tracks[firstAt - 1]);
  return (
    comesRound ||
    areNumbered ||
    (follows(next, later) && isNewGround(next)) ||
    (!haveSameName(first, later) && (/\b(return|back)\b/i.test(later.name) || areTwoRecordings(track, along)))
  );
}

function areTwoRecordings(track: Track, { original, sharesPoints, isCoarse }: Along): boolean {
  const ratio = pointsPerMile(track) / pointsPerMile(original);
  return !sharesPoints && !isCoarse && pointsIn(track) >= FEWEST_RECORDED && ratio > 1 / 3 && ratio < 3;
}

function haveSameName(a: Track, b: Track): boolean {
  return a.name !== '' && a.name === b.name;
}
