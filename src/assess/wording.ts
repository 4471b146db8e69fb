// The words for where a finding lies, which every hazard's sentences and labels share.

import { joinStretches, type Stretch } from '../geo/alongside.ts';
import { inSentence, PLAIN_ENGLISH, SLACK, type Words } from '../languages/words.ts';
import { nearestTowns } from '../places/nearest-towns.ts';
import { listOf, round, truncate } from '../text.ts';
import type { Trail } from '../trails/trail.ts';
import type { Measured } from './measure.ts';
import type { Figures, Meeting, OnOtherTrail, Placement } from './placement.ts';
import { type Subject, trailsOf } from './subject.ts';

const MOST_OTHER_RANGES = 3;
const SAME_MILES = 0.01;
export const BESIDE_TRAIL_MILES = 2;
/** On a map, crossings with less than this between them are one. */
const LEAST_GAP_MILES = 2;

export function nameOfSubject(subject: Subject): string | undefined {
  const { spot, trail, area } = subject;
  if (trail && !spot)
    return trailsOf(subject)
      .map(({ name }) => inSentence(name))
      .join(' / ');
  const name = (spot ?? area)?.name;
  return name && inSentence(name);
}

/** A trail is named with its miles only when there are several. */
export function nameAmongTrails(trail: Pick<Trail, 'name'> | undefined, subject: Subject): string | undefined {
  const named = subject.otherTrails?.length ? trailsOf(subject).find(({ name }) => name === trail?.name) : undefined;
  return named && inSentence(named.wholeName ?? named.name);
}

export function mileName(
  mile: number | null,
  subject: Subject,
  words: Words,
  trail: Pick<Trail, 'name'> | undefined = subject.trail,
): string {
  const name = nameAmongTrails(trail, subject);
  const figure = String(round(mile ?? 0, 1));
  return name ? words.mileOf(name, figure) : words.trailMile(figure);
}

/** " (24 mi ahead)", or nothing without a heading. */
export function aheadOrBehind(milesAhead: number | null, { hiker, spot }: Subject, words: Words): string {
  if (!milesAhead || !hiker?.heading) return '';
  if (milesAhead > 0) return ` (${words.ahead(words.distance(milesAhead))})`;
  return ` (${words.behind(!!spot?.isHiker)}, ${words.bound[hiker.heading]})`;
}

/** Where along the way it is met, as in "trail mi 2452 (20 mi ahead)". */
export function meetingMile({ trailMile, walkMiles }: Meeting, subject: Subject, words: Words): string {
  const isCounted = subject.hiker?.direction && subject.positionAge === undefined;
  return mileName(trailMile, subject, words) + aheadOrBehind(isCounted ? walkMiles : null, subject, words);
}

/** Distances from an old position would mislead, so what lies along the way is told from the trail. */
export function isToldFromWay({ met, inside, surrounded }: Placement, { spot, positionAge }: Subject): boolean {
  return !spot || (positionAge !== undefined && !!met && !inside && !surrounded);
}

/** Who or where the distance is from. Undefined is "you". */
export function originOf({ from }: Figures, { spot }: Subject): string | undefined {
  const name = from ?? (spot?.isHiker ? undefined : spot?.name);
  return name && inSentence(name);
}

/** As in "2.8 mi SE of trail mi 2460.2", "8 mi NE of you" or, for an area, "3 mi N of Etna". */
export function whereItLies(at: Placement, [shape]: Measured[], subject: Subject, words: Words): string {
  const { distanceMiles, bearing, from, met } = at;
  if (distanceMiles === null) {
    const [town] = nearestTowns(shape.features, 1, [shape.index]);
    const back = town.bearing === null ? null : (town.bearing + 180) % 360;
    return words.away(words.reach(town.miles, back), inSentence(town.name));
  }
  const other = leadingTrail(at, subject);
  if (other)
    return words.away(
      words.reach(other.distanceMiles, other.bearing),
      mileName(other.trailMile, subject, words, other),
    );
  if (!from && met && isToldFromWay(at, subject))
    return words.away(words.reach(met.reach.miles, met.reach.bearing), mileName(met.trailMile, subject, words));
  return words.away(words.reach(distanceMiles, bearing), originOf(at, subject) ?? words.you);
}

/** With no position, what is nearer to another trail is told from that one. */
export function leadingTrail(at: Figures, { spot }: Subject): OnOtherTrail | undefined {
  return spot ? undefined : nearerTrail(at);
}

function nearerTrail({ otherTrails, trailDistanceMiles }: Figures): OnOtherTrail | undefined {
  const nearest = otherTrails?.[0];
  return nearest && nearest.distanceMiles < (trailDistanceMiles ?? Infinity) ? nearest : undefined;
}

/** What is to be said of side tracks and other trails, beyond the start of the sentence. */
export function offMainLine(at: Figures, subject: Subject, words: Words): string[] {
  const { otherTrails = [], sideTrackMiles, trailDistanceMiles, trailMile } = at;
  const lead = leadingTrail(at, subject);
  const isBeside = (miles: number | null): boolean => (miles ?? Infinity) <= BESIDE_TRAIL_MILES;
  const clauses = otherTrails
    .filter((other) => other !== lead && (isBeside(other.distanceMiles) || other === nearerTrail(at)))
    .map((other) =>
      other.crossings.length > 0
        ? crossesOther(other, subject, words)
        : words.near(words.distance(other.distanceMiles), mileName(other.trailMile, subject, words, other)),
    );
  if (lead && isBeside(trailDistanceMiles))
    clauses.push(words.near(words.distance(trailDistanceMiles ?? 0), mileName(trailMile, subject, words)));
  // The figures for side tracks take in the other trails, which have been told.
  const toOther = otherTrails[0]?.distanceMiles ?? Infinity;
  if (at.crossesSideTrack && toOther > 0) clauses.push(words.crossesSideTrack);
  else if (sideTrackMiles !== null && sideTrackMiles < toOther - SAME_MILES)
    clauses.push(words.near(words.distance(sideTrackMiles), words.sideTrack));
  return clauses;
}

/** Too many ranges for one text become one, from the first mile to the last. */
export function crossesOther(other: OnOtherTrail, subject: Subject, words: Words): string {
  const ranges = mileRanges(other.crossings);
  const told = ranges.length > MOST_OTHER_RANGES ? mileRanges([spanOf(other.crossings)]) : ranges;
  return words.crossesNamed(nameAmongTrails(other, subject) ?? '', listOf(told, words.and));
}

/** Widened to tenths. Two that then touch cannot be told apart, and become one. */
export function inTenths(stretches: Stretch[]): Stretch[] {
  const widened = stretches.map(
    ([from, to]): Stretch => [Math.floor(from * 10 + SLACK) / 10, Math.ceil(to * 10 - SLACK) / 10],
  );
  return joinStretches(widened, 0);
}

export function mileRanges(stretches: Stretch[], dash = '-'): string[] {
  return inTenths(stretches).map((range) => range.join(dash));
}

export function spanOf(stretches: Stretch[]): Stretch {
  return [stretches[0][0], stretches[stretches.length - 1][1]];
}

/** At most `count` ranges. Those that the hiker will meet first stay. */
export function describeRanges(stretches: Stretch[], count: number, { hiker, trail }: Subject, words: Words): string {
  const ranges = inTenths(stretches);
  const here = hiker && trail ? trail.toTrailMile(hiker.mile) : ranges[0][0];
  const remoteness = (range: Stretch): number => {
    const offsets = range.map((mile) => (mile - here) * (hiker?.direction ?? 1));
    const isBehind = !!hiker?.direction && Math.max(...offsets) < 0;
    return Math.min(...offsets.map(Math.abs)) + (isBehind ? 1e6 : 0);
  };
  const kept = ranges.toSorted((a, b) => remoteness(a) - remoteness(b)).slice(0, count);
  const more = ranges.length > count ? [words.moreCrossings(ranges.length - count)] : [];
  return listOf([...mileRanges(kept), ...more], words.and);
}

/** Under its name on a map: how far it is and from what, or which miles it covers. */
export function noteOn(at: Placement, subject: Subject, isFromWay = isToldFromWay(at, subject)): string | undefined {
  const { distanceMiles, bearing, inside, from, sideTrackMiles, otherTrails = [], met } = at;
  const { spot, trail } = subject;
  if (distanceMiles === null) return undefined;
  const away = (miles: number, direction: number | null, of: string): string =>
    `${PLAIN_ENGLISH.reach(miles, direction)} ${direction === null ? 'from' : 'of'} ${truncate(of, 28)}`;
  const mileOn = (on: Pick<Trail, 'name'> | undefined, mile: number): string =>
    `${truncate(nameAmongTrails(on, subject) ?? 'trail', 18)} mi ${round(mile, 1)}`;
  const crossed = [
    crossingNote(at.crossings, nameAmongTrails(trail, subject)),
    ...otherTrails.map((other) => crossingNote(other.crossings, nameAmongTrails(other, subject))),
    at.crossesSideTrack && otherTrails.every((other) => other.distanceMiles > 0) && 'crosses a side track',
  ]
    .filter(Boolean)
    .join('\n');
  if (spot && !isFromWay) {
    const who = spot.isHiker ? 'you' : spot.name;
    const here = inside
      ? `covers ${spot.isHiker ? 'your position' : truncate(who, 28)}`
      : away(distanceMiles, bearing, who);
    return [here, crossed].filter(Boolean).join('\n');
  }
  if (from) return inside || distanceMiles === 0 ? `reaches ${truncate(from, 28)}` : away(distanceMiles, bearing, from);
  if (crossed) return crossed;
  const other = nearerTrail(at);
  if (other) return away(other.distanceMiles, other.bearing, mileOn(other, other.trailMile));
  if (sideTrackMiles !== null) return away(sideTrackMiles, null, 'a side track');
  return met && away(met.reach.miles, met.reach.bearing, mileOn(trail, met.trailMile));
}

function crossingNote(crossings: Stretch[], trailName?: string): string | undefined {
  if (crossings.length === 0) return undefined;
  const miles = trailName ? `${truncate(trailName, 20)} mi` : 'mi';
  const ranges = mileRanges(joinStretches(crossings, LEAST_GAP_MILES));
  return ranges.length <= 2
    ? `crosses ${miles} ${ranges.join(', ')}`
    : `crosses parts of ${miles} ${mileRanges([spanOf(crossings)])}`;
}
