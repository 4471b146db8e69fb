// Takes a snapshot of a finding (a `Standing`), and judges whether it is worse than the one that the person was told.

import { round } from '../../base/text.ts';
import type { Stretch } from '../../geo/alongside.ts';
import { joinStretches } from '../../geo/alongside.ts';
import { expand, unionOf } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { Outline, outlineOf } from '../../geo/proximity.ts';
import type { Standing } from './fact-traits.ts';
import { INSIDE } from './fact-traits.ts';
import type { Finding } from './hazard.ts';
import { LEVELS } from './levels.ts';
import { boxOfShape } from './measure.ts';
import { inTrailMiles } from './placement.ts';
import type { Subject } from './subject.ts';
import { nameOfSubject } from './wording.ts';

/** A finding counts as closer once its distance has fallen by this share, and by at least these miles. */
const CLOSER = { share: 0.25, miles: 0.25 };
/** Miles that a finding covers, or lies beside, are news once they reach this far past those that were told. */
const FURTHER_MILES = { across: 1, beside: 3 };
const STEP_MILES = 0.5;
/**
 * At close range, half the distance is news if that gains `leastMiles`, and twice the size is if that adds
 * `leastAcres`.
 */
const AT_CLOSE_RANGE = { leastMiles: 0.05, leastAcres: 100 };

export const THE_HIKER = 'the hiker';

/** A finding's key in the ledger. It includes the subject, as the same fire has other distances from another place. */
export function keyOfFinding(findingKey: string, subjectKey: string): string {
  return `${findingKey} from ${subjectKey}`;
}

/** A hiker is the same subject wherever they walk to. Two lakes of one name are not. */
export function keyOfSubject(subject: Subject): string {
  const { spot, trail, area, isLastPosition } = subject;
  if (spot?.isHiker || isLastPosition) return THE_HIKER;
  const ground = [spot?.point, trail?.route.box ?? (spot ? undefined : area?.box)].flatMap((each) => each ?? []);
  return `${nameOfSubject(subject)} at ${ground.map((degrees) => degrees.toFixed(2))}`;
}

export function standingOf(finding: Finding, subject: Subject): Standing {
  const { hazard, level, threat, at, shapes, unlistedAt, spreadMiles = 0 } = finding;
  const { spot, trail, hiker, isLastPosition } = subject;
  const here = hiker && trail ? trail.toTrailMile(hiker.mile) : 0;
  const isAhead = (mile: number): boolean => (mile - here) * (hiker?.direction ?? 0) >= 0;
  const crossings = at.crossings.filter((stretch) => stretch.some(isAhead));
  // The way's far end moves on as a position ages, which brings nothing closer.
  const fromTrailAhead = at.milesFromWay < Infinity && isAhead(at.trailMile ?? here) ? at.trailDistanceMiles : null;
  const areas = shapes.filter(
    ({ features, index }) => features.shape(index) !== 'Point' && !features.properties[index].isEarlierOutline,
  );
  const toEdge = (miles: number): number | null =>
    miles < Infinity ? round(Math.max(0, miles - spreadMiles), 2) : null;
  return {
    hazard: hazard.name,
    threat: `${threat.kind} ${threat.near}`,
    rank: threat.rank ?? 0,
    wording: finding.wording,
    level: LEVELS.indexOf(level),
    isListed: !unlistedAt,
    box: hazard.isMessage ? undefined : unionOf(shapes.map(boxOfShape)),
    shapeBoxes: shapes.length > 1 && !hazard.isMessage ? areas.map(boxOfShape) : undefined,
    subject: keyOfSubject(subject),
    isOfHiker: !!spot?.isHiker || !!isLastPosition,
    from: spot?.point,
    trail: trail?.uncutName,
    heading: hiker?.heading,
    miles: [
      at.inside || at.surrounded ? INSIDE : toEdge(at.milesFromPerson),
      toEdge(Math.min(at.milesFromWay, fromTrailAhead ?? Infinity)),
      toEdge(at.milesFromArea),
    ],
    crossings,
    sideCrossings: joinStretches(
      shapes.flatMap(({ fromSide }) => fromSide?.stretches ?? []),
      0,
    ),
    beside: milesBeside(finding, subject).filter((stretch) => stretch.some(isAhead)),
    acres: level === 'danger' ? finding.acres?.() : undefined,
    places: placesEndangered(finding, subject),
  };
}

/** The trail miles within the finding's `blocking` distance, found by stepping along the trail. */
function milesBeside({ shapes, threat: { blocking } }: Finding, { trail }: Subject): Stretch[] {
  if (!trail || !blocking) return [];
  const { route } = trail;
  const miles = shapes.flatMap(({ features, index, fromTrail }) => {
    if (!fromTrail || fromTrail.miles > blocking) return [];
    if (features.shape(index) === 'Point') return [fromTrail.mile];
    const outline = new Outline(features, index, route.box[0]);
    const steps = route.index.runsIn(expand(outline.box, blocking)).flatMap(({ first, last }) => {
      const [from, to] = [first, last].map((vertex) => Math.ceil(route.mileAt({ vertex, fraction: 0 }) / STEP_MILES));
      return Array.from({ length: to - from }, (_, step) => (from + step) * STEP_MILES);
    });
    return [fromTrail.mile, ...steps.filter((mile) => outline.nearestWithin(route.pointAt(mile), blocking))];
  });
  const stretches = miles.map((mile): Stretch => [mile, mile]);
  return inTrailMiles(trail, joinStretches(stretches, 2 * STEP_MILES));
}

function placesEndangered({ shapes, threat, level }: Finding, { places }: Subject): Standing['places'] {
  const nearest = new Map<string, number>();
  for (const { features, index } of level === 'danger' || level === 'blocking' ? shapes : [])
    for (const { name, miles } of places?.within(outlineOf(features, index), threat.danger) ?? [])
      nearest.set(name, Math.min(round(miles, 2), nearest.get(name) ?? Infinity));
  return Object.fromEntries(nearest);
}

/** Whether a reply should tell a finding again. Unlike a watch, a reply also tells of a change for the better. */
export function hasChanged(now: Standing, told: Standing): boolean {
  const traits = ['threat', 'isListed', 'heading'] as const;
  return isWorse(now, told) || traits.some((trait) => now[trait] !== told[trait]);
}

export function isWorse(now: Standing, told: Standing): boolean {
  return now.level < told.level || !isAsSevere(told, now) || hasAdvanced(now, told);
}

/** Whether what was told ranks at least as high. Of two wordings of one rank, neither stands for the other. */
export function isAsSevere(told: Standing, now: Standing): boolean {
  return told.rank === now.rank ? told.wording === undefined || told.wording === now.wording : told.rank > now.rank;
}

/** Whether a finding has come closer, grown, or reached more trail or places, by enough to matter. */
function hasAdvanced(now: Standing, told: Standing): boolean {
  const [[miles], [toldMiles]] = [now.miles, told.miles];
  const { leastMiles, leastAcres } = AT_CLOSE_RANGE;
  return (
    now.miles.some((each, at) => isCloser(each, told.miles[at])) ||
    (miles !== null && !!toldMiles && toldMiles - miles >= Math.max(leastMiles, toldMiles / 2) && toldMiles > 0) ||
    (!!now.acres && told.acres !== undefined && now.acres - told.acres >= Math.max(leastAcres, told.acres)) ||
    coversMoreWay(now, told) ||
    newlyBeside(now, told).length > 0 ||
    placesNewlyReached(now, told).length > 0
  );
}

export function leastMiles({ miles }: Standing): number {
  return Math.min(...miles.map((each) => each ?? Number.MAX_SAFE_INTEGER));
}

export function isCloser(miles: number | null, told: number | null = null): boolean {
  const before = told ?? Infinity;
  return miles !== null && miles <= Math.min(before * (1 - CLOSER.share), before - CLOSER.miles);
}

export function coversMoreWay(now: Standing, told?: Standing): boolean {
  const isNew = (stretch: Stretch): boolean => !isAmong(stretch, told?.sideCrossings ?? [], FURTHER_MILES.across);
  return newlyCrossed(now, told).length > 0 || now.sideCrossings.some(isNew);
}

export function newlyCrossed(now: Standing, told?: Standing): Stretch[] {
  return now.crossings.filter((stretch) => !isAmong(stretch, told?.crossings ?? [], FURTHER_MILES.across));
}

/** The miles that a finding has newly come beside, except those just before and after a crossing. */
export function newlyBeside(now: Standing, told?: Standing): Stretch[] {
  const known = [...now.crossings, ...(told?.crossings ?? []), ...(told?.beside ?? [])];
  return now.beside.filter((stretch) => !isAmong(stretch, known, FURTHER_MILES.beside));
}

/** The places of a user's file that a finding has reached or come closer to, nearest first. */
export function placesNewlyReached(now: Standing, told?: Standing): [name: string, miles: number][] {
  const before = new Map(Object.entries(told?.places ?? {}));
  return Object.entries(now.places)
    .filter(([name, miles]) => isCloser(miles || INSIDE, before.get(name) === 0 ? INSIDE : before.get(name)))
    .sort((a, b) => a[1] - b[1]);
}

function isAmong([from, to]: Stretch, told: Stretch[], slackMiles: number): boolean {
  return joinStretches(told, slackMiles).some(([first, last]) => first - slackMiles <= from && to <= last + slackMiles);
}

/** Combines two findings that were told into the worse of each figure, as when two fires have merged. */
export function worstOf(one: Standing, other: Standing): Standing {
  return {
    ...one,
    level: Math.min(one.level, other.level),
    isListed: one.isListed || other.isListed,
    miles: one.miles.map((miles, at) =>
      miles !== null && miles <= (other.miles[at] ?? Infinity) ? miles : other.miles[at],
    ),
    crossings: [...one.crossings, ...other.crossings],
    sideCrossings: [...one.sideCrossings, ...other.sideCrossings],
    beside: [...one.beside, ...other.beside],
    acres: one.acres && other.acres ? one.acres + other.acres : (one.acres ?? other.acres),
    places: { ...other.places, ...one.places },
  };
}

/** Whether the subject's position, trail or heading has changed. */
export function hasMoved(told: Standing, now: Standing): boolean {
  return told.trail !== now.trail || told.heading !== now.heading || String(told.from) !== String(now.from);
}

/**
 * Whether the threat has changed kind, or receded by enough to matter. An edge that wobbles across a level's limit has
 * not.
 */
export function hasReceded(told: Standing, now: Standing): boolean {
  return told.threat !== now.threat || now.rank < told.rank || hasAdvanced(told, now);
}

/**
 * Brings what was told up to date, keeping only what still holds from where the subject now is. A threat that has
 * receded is then news if it returns, and a hiker's own steps towards a fire are not.
 */
export function whatStillHolds(told: Standing, now: Standing): Standing {
  const walked = told.from && now.from ? milesBetween(told.from, now.from) : 0;
  const isSameWay = told.trail === now.trail && told.heading === now.heading;
  const [fromPerson, fromWay, fromArea] = told.miles;
  const milesThen = [
    fromPerson === null || fromPerson === INSIDE ? fromPerson : Math.max(0, fromPerson - walked),
    isSameWay ? fromWay : now.miles[1],
    fromArea,
  ];
  const isSameTrail = told.trail === now.trail;
  return {
    ...now,
    rank: Math.min(told.rank, now.rank),
    wording: told.rank > now.rank ? now.wording : told.wording,
    level: Math.max(told.level, now.level),
    isListed: told.isListed,
    miles: now.miles.map((miles, at) =>
      miles === null || milesThen[at] === null ? null : Math.max(miles, milesThen[at]),
    ),
    crossings: isSameTrail ? intersectStretches(told.crossings, now.crossings) : [],
    sideCrossings: isSameTrail ? intersectStretches(told.sideCrossings, now.sideCrossings) : [],
    beside: isSameTrail ? intersectStretches(told.beside, now.beside) : [],
    acres: now.acres && Math.min(told.acres ?? Infinity, now.acres),
    places: Object.fromEntries(
      Object.entries(told.places).flatMap(([name, miles]) =>
        Object.hasOwn(now.places, name) ? [[name, Math.max(miles, now.places[name])]] : [],
      ),
    ),
  };
}

function intersectStretches(some: Stretch[], others: Stretch[]): Stretch[] {
  return some
    .flatMap(([from, to]) => others.map(([first, last]): Stretch => [Math.max(from, first), Math.min(to, last)]))
    .filter(([first, last]) => first <= last);
}
