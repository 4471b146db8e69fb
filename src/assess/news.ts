// How a finding stands for a subject, and whether that is worse than how it stood when they were told of it.

import type { Stretch } from '../geo/alongside.ts';
import { joinStretches } from '../geo/alongside.ts';
import { unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { Outline } from '../geo/proximity.ts';
import type { Standing } from '../languages/fact.ts';
import { INSIDE } from '../languages/fact.ts';
import { round } from '../text.ts';
import type { Finding } from './hazard.ts';
import { LEVELS } from './levels.ts';
import { boxOfShape } from './measure.ts';
import type { Subject } from './subject.ts';
import { nameOfSubject } from './wording.ts';

/** To be closer, it must have come this share of the way, and at least this far. */
const CLOSER = { share: 0.25, miles: 0.25 };
/** How far past the miles that were told it must reach to cover more of the way, or to lie beside more of it. */
const FURTHER_MILES = { across: 1, beside: 3 };

export const THE_HIKER = 'the hiker';

/** In the ledger. The same fire has other figures from another place. */
export function keyOfFinding(findingKey: string, subjectKey: string): string {
  return `${findingKey} from ${subjectKey}`;
}

/** A hiker is the same subject wherever they walk to. Two lakes of one name are not. */
export function keyOfSubject(subject: Subject): string {
  const { spot, trail, area, isLastPosition } = subject;
  if (spot?.isHiker || isLastPosition) return THE_HIKER;
  const ground = spot?.point ?? trail?.route.box ?? area?.box ?? [];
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
  const toEdge = (miles: number): number | null =>
    miles < Infinity ? round(Math.max(0, miles - spreadMiles), 2) : null;
  return {
    hazard: hazard.name,
    threat: `${threat.kind} ${threat.near}`,
    rank: threat.rank ?? 0,
    level: LEVELS.indexOf(level),
    isListed: !unlistedAt,
    box: hazard.isMessage ? undefined : unionOf(shapes.map(boxOfShape)),
    subject: keyOfSubject(subject),
    isOfHiker: !!spot?.isHiker || !!isLastPosition,
    from: spot?.point,
    trail: trail?.wholeName ?? trail?.name,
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
    besideMile: level === 'blocking' && crossings.length === 0 ? at.met?.trailMile : undefined,
    places: placesEndangered(finding, subject),
  };
}

function placesEndangered({ shapes, threat, level }: Finding, { places }: Subject): Standing['places'] {
  const nearest = new Map<string, number>();
  for (const { features, index } of level === 'danger' || level === 'blocking' ? shapes : [])
    for (const { name, miles } of places?.within(new Outline(features, index, features.box(index)[0]), threat.danger) ??
      [])
      nearest.set(name, Math.min(round(miles, 2), nearest.get(name) ?? Infinity));
  return Object.fromEntries(nearest);
}

/** For a reply, which tells of a change for the better too. */
export function hasChanged(now: Standing, told: Standing): boolean {
  const traits = ['threat', 'isListed', 'heading'] as const;
  return isWorse(now, told) || traits.some((trait) => now[trait] !== told[trait]);
}

export function isWorse(now: Standing, told: Standing): boolean {
  return now.level < told.level || now.rank > told.rank || hasAdvanced(now, told);
}

/** Whether it has come closer, or taken more, by enough to matter. */
function hasAdvanced(now: Standing, told: Standing): boolean {
  const { miles, besideMile } = now;
  const toldBeside = told.besideMile === undefined ? [] : [[told.besideMile, told.besideMile] as Stretch];
  return (
    miles.some((each, at) => isCloser(each, told.miles[at])) ||
    coversMoreWay(now, told) ||
    placesNewlyReached(now, told).length > 0 ||
    (besideMile !== undefined &&
      !isAmong([besideMile, besideMile], [...told.crossings, ...toldBeside], FURTHER_MILES.beside))
  );
}

export function isCloser(miles: number | null, told: number | null = null): boolean {
  const before = told ?? Infinity;
  return miles !== null && miles <= Math.min(before * (1 - CLOSER.share), before - CLOSER.miles);
}

export function coversMoreWay(now: Standing, told?: Standing): boolean {
  return (['crossings', 'sideCrossings'] as const).some((way) =>
    now[way].some((stretch) => !isAmong(stretch, told?.[way] ?? [], FURTHER_MILES.across)),
  );
}

/** The nearest first. */
export function placesNewlyReached(now: Standing, told?: Standing): [name: string, miles: number][] {
  const before = new Map(Object.entries(told?.places ?? {}));
  return Object.entries(now.places)
    .filter(([name, miles]) => isCloser(miles || INSIDE, before.get(name) === 0 ? INSIDE : before.get(name)))
    .sort((a, b) => a[1] - b[1]);
}

function isAmong([from, to]: Stretch, told: Stretch[], slackMiles: number): boolean {
  return joinStretches(told, slackMiles).some(([first, last]) => first - slackMiles <= from && to <= last + slackMiles);
}

/** What several findings that were told amount to, as when two fires have merged. */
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
    besideMile: one.besideMile ?? other.besideMile,
    places: { ...other.places, ...one.places },
  };
}

/**
 * Of what was told, what is still so, from where the subject now is. Whatever has drawn back is then news if it
 * returns, and a hiker's own steps towards a fire are not.
 */
export function stillSo(told: Standing, now: Standing): Standing {
  const walked = told.from && now.from ? milesBetween(told.from, now.from) : 0;
  const isSameWay = told.trail === now.trail && told.heading === now.heading;
  // An edge that wobbles across the bound of a level must not be told each time.
  const hasEased = walked > 0 || !isSameWay || told.threat !== now.threat || hasAdvanced(told, now);
  if (!hasEased) return { ...told, box: now.box };
  const [fromPerson, fromWay, fromArea] = told.miles;
  const milesThen = [
    fromPerson === null || fromPerson === INSIDE ? fromPerson : Math.max(0, fromPerson - walked),
    isSameWay ? fromWay : now.miles[1],
    fromArea,
  ];
  const isSameTrail = told.trail === now.trail;
  const isStillBeside = now.besideMile !== undefined && !hasAdvanced({ ...told, besideMile: now.besideMile }, told);
  return {
    ...now,
    rank: Math.min(told.rank, now.rank),
    level: Math.max(told.level, now.level),
    isListed: told.isListed,
    miles: now.miles.map((miles, at) =>
      miles === null || milesThen[at] === null ? null : Math.max(miles, milesThen[at]),
    ),
    crossings: isSameTrail ? sharedBy(told.crossings, now.crossings) : [],
    sideCrossings: isSameTrail ? sharedBy(told.sideCrossings, now.sideCrossings) : [],
    besideMile: isStillBeside ? now.besideMile : told.besideMile,
    places: Object.fromEntries(
      Object.entries(told.places).flatMap(([name, miles]) =>
        Object.hasOwn(now.places, name) ? [[name, Math.max(miles, now.places[name])]] : [],
      ),
    ),
  };
}

function sharedBy(some: Stretch[], others: Stretch[]): Stretch[] {
  return some
    .flatMap(([from, to]) => others.map(([first, last]): Stretch => [Math.max(from, first), Math.min(to, last)]))
    .filter(([first, last]) => first <= last);
}
