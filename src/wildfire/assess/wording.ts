// The words for where a finding lies, which every hazard's sentences and labels share.

import { crc32 } from 'node:zlib';
import { listOf, round, truncate } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { Role } from '../../engine/sms/parts.ts';
import { joinStretches, type Stretch } from '../../geo/alongside.ts';
import { nearestTowns } from '../../places/nearest-towns.ts';
import type { Trail } from '../../places/trails/trail.ts';
import { PLAIN_ENGLISH, SLACK } from '../languages/words.ts';
import { ROUTINE } from './fact-traits.ts';
import type { Sequel } from './hazard.ts';
import type { Measured } from './measure.ts';
import type { Figures, Meeting, OnOtherTrail, Placement } from './placement.ts';
import { type Subject, trailsOf } from './subject.ts';

const MOST_RANGES = { full: 3, brief: 2 };
/** Crossings with less than this between them are told as one, as nobody can use so short a gap. */
export const SLIVER_MILES = 0.5;
const SAME_MILES = 0.01;
/** A finding this near to a trail is said to be near it. */
const BESIDE_TRAIL_MILES = 2;
/** Where room is short, crossings with less than this between them are one. */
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
  return named && inSentence(named.uncutName);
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

/** "24 mi ahead" or "behind you, northbound". Undefined without a heading. */
export function aheadOrBehind(milesAhead: number | null, { hiker, spot }: Subject, words: Words): string | undefined {
  if (!milesAhead || !hiker?.heading) return undefined;
  if (milesAhead > 0) return words.ahead(words.distance(milesAhead));
  // "Behind" reassures, so it is said only of the hiker: anyone else's heading is just the model's word.
  return spot?.isHiker ? words.behind(words.bound[hiker.heading]) : undefined;
}

/** As in "mile 2452, 20 mi ahead". */
export function mileAhead(mile: number | null, milesAhead: number | null, subject: Subject, words: Words): string {
  return clauses(mileName(mile, subject, words), aheadOrBehind(milesAhead, subject, words));
}

/** The mile at which the way meets a finding, and how far ahead that is, if known. */
export function meetingMile({ trailMile, walkMiles }: Meeting, subject: Subject, words: Words): string {
  const isCounted = subject.hiker?.direction && subject.positionAge === undefined;
  return mileAhead(trailMile, isCounted ? walkMiles : null, subject, words);
}

/** With no heading to say "ahead" by: "14 mi from you by trail". */
export function walkTo(
  met: Meeting | undefined,
  { spot, hiker, positionAge }: Subject,
  words: Words,
): string | undefined {
  if (!spot || !met?.walkMiles || hiker?.direction || positionAge !== undefined) return undefined;
  return words.byTrail(words.distance(met.walkMiles), spot.isHiker ? words.you : inSentence(spot.name));
}

export function clauses(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(', ');
}

/** Distances from an old position would mislead, so what lies along the way is told from the trail. */
export function isToldFromWay({ met, inside, surrounded }: Placement, { spot, positionAge }: Subject): boolean {
  return !spot || (positionAge !== undefined && !!met && !inside && !surrounded);
}

/** The name of the place that a distance is from. Undefined for the hiker, who is "you". */
export function measuredFromName({ from }: Figures, { spot }: Subject): string | undefined {
  const name = from ?? (spot?.isHiker ? undefined : spot?.name);
  return name && inSentence(name);
}

/** As in "2.8 mi SE of mile 2460.2", "8 mi NE of you" or, for an area, "3 mi N of Etna". */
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
  return words.away(words.reach(distanceMiles, bearing), measuredFromName(at, subject) ?? words.you);
}

/** The other trail to give the distance from: set when there is no position, and it is nearer than the main one. */
export function leadingTrail(at: Figures, { spot }: Subject): OnOtherTrail | undefined {
  return spot ? undefined : nearerTrail(at);
}

function nearerTrail({ otherTrails, trailDistanceMiles }: Figures): OnOtherTrail | undefined {
  const nearest = otherTrails?.[0];
  return nearest && nearest.distanceMiles < (trailDistanceMiles ?? Infinity) ? nearest : undefined;
}

/** The clauses about side tracks and other trails that follow the start of a finding's sentence. */
export function offMainLine(at: Figures, subject: Subject, words: Words): string[] {
  const { otherTrails = [], sideTrackMiles, trailDistanceMiles, trailMile } = at;
  const lead = leadingTrail(at, subject);
  const isBeside = (miles: number | null): boolean => (miles ?? Infinity) <= BESIDE_TRAIL_MILES;
  const said = otherTrails
    .filter((other) => other !== lead && (isBeside(other.distanceMiles) || other === nearerTrail(at)))
    .map((other) =>
      other.crossings.length > 0
        ? crossesOther(other, subject, words)
        : words.near(words.distance(other.distanceMiles), mileName(other.trailMile, subject, words, other)),
    );
  if (lead && isBeside(trailDistanceMiles))
    said.push(words.near(words.distance(trailDistanceMiles ?? 0), mileName(trailMile, subject, words)));
  // The figures for side tracks include the other trails, which the clauses above already cover.
  const toOther = otherTrails[0]?.distanceMiles ?? Infinity;
  if (at.crossesSideTrack && toOther > 0) said.push(words.crossesSideTrack);
  else if (sideTrackMiles !== null && sideTrackMiles < toOther - SAME_MILES)
    said.push(words.near(words.distance(sideTrackMiles), words.sideTrack));
  return said;
}

/** Too many ranges for one text become one, from the first mile to the last. */
export function crossesOther(other: OnOtherTrail, subject: Subject, words: Words): string {
  const ranges = mileRanges(other.crossings);
  const told = ranges.length > MOST_RANGES.full ? mileRanges([overallStretch(other.crossings)]) : ranges;
  return words.crosses(listOf(told, words.and), undefined, nameAmongTrails(other, subject));
}

/** Rounds stretches outwards to tenths of a mile, and joins any that then touch. */
export function inTenths(stretches: Stretch[]): Stretch[] {
  const widened = stretches.map(
    ([from, to]): Stretch => [Math.floor(from * 10 + SLACK) / 10, Math.ceil(to * 10 - SLACK) / 10],
  );
  return joinStretches(widened, 0);
}

export function mileRanges(stretches: Stretch[], dash = '-'): string[] {
  return inTenths(stretches).map((range) => range.join(dash));
}

export function overallStretch(stretches: Stretch[]): Stretch {
  return [stretches[0][0], stretches[stretches.length - 1][1]];
}

/** A few ranges at most, in the order that the hiker will meet them. Near ones are joined to make them few. */
export function describeRanges(
  stretches: Stretch[],
  { hiker, trail }: Pick<Subject, 'hiker' | 'trail'>,
  words: Words,
): string {
  const count = words.isBrief ? MOST_RANGES.brief : MOST_RANGES.full;
  const exact = joinStretches(inTenths(stretches), SLIVER_MILES);
  const all = exact.length <= (words.isBrief ? 1 : count) ? exact : joinStretches(exact, LEAST_GAP_MILES);
  const here = hiker && trail ? trail.toTrailMile(hiker.mile) : all[0][0];
  const offsets = (range: Stretch): number[] => range.map((mile) => (mile - here) * (hiker?.direction ?? 1));
  // "8 mi ahead" must not follow miles that lie behind.
  const ahead = all.filter((range) => !hiker?.direction || Math.max(...offsets(range)) >= 0);
  const remoteness = (range: Stretch): number => Math.min(...offsets(range).map(Math.abs));
  const ranges = (ahead.length > 0 ? ahead : all).toSorted((a, b) => remoteness(a) - remoteness(b));
  const more = ranges.length > count ? [words.moreCrossings(ranges.length - count)] : [];
  const kept = hiker?.direction ? ranges.slice(0, count) : inTenths(ranges.slice(0, count));
  return listOf([...kept.map((range) => range.join('-')), ...more], words.and);
}

/** The note under a finding's name on a map: how far it is and from what, or which miles it covers. */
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
    : `crosses parts of ${miles} ${mileRanges([overallStretch(crossings)])}`;
}

export function sequelFact({ quoted, say }: Sequel, role: Role): Fact {
  return new Fact(role, say, { key: `quote ${crc32(quoted)}`, ...ROUTINE });
}
