// The facts about the way to a place: how far it is, that it is no escape route, and the hazards along it or at its
// end.

import { groupBy } from '../../../base/lists.ts';
import { hasAnswered } from '../../../base/status.ts';
import { round } from '../../../base/text.ts';
import { Fact, fixedFact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { course } from '../../../geo/measure.ts';
import { INSIDE } from '../../assess/fact-traits.ts';
import { checkOf } from '../../assess/hazard.ts';
import { CLOSE_MILES } from '../../assess/order.ts';
import type { Figures } from '../../assess/placement.ts';
import { BESIDE_WAY_MILES } from '../../assess/placement.ts';
import { FIRE } from '../../hazards/fire/hazard.ts';
import { findingFact, reportFacts } from '../facts.ts';
import type { Report } from '../report.ts';
import type { Destination, NextPlace, Start } from './destinations.ts';
import type { Way } from './way.ts';

export interface WayFacts {
  /** In the order of a text. */
  all: Fact[];
  /** One for each destination, and one for each search that found none. */
  distances: { fact: Fact; destination?: Destination }[];
  onTheWay: Fact[];
  there: Fact[];
}

/** Nearer the trail than this, a place or a hiker is on it. */
const ON_LINE_MILES = 0.2;

export function wayFacts(way: Way): WayFacts {
  const { report, destinations } = way;
  const distances = distanceFacts(way);
  const { all: ofReport, told, count } = reportFacts(report);
  const onTheWay = told
    .filter(({ finding }) => destinations.some((each) => liesBefore(finding.at, each, way)))
    .map(({ fact }) => (fact.role === 'more' ? fact.as('further') : fact));
  const there = destinations.flatMap(({ spot, there }) => factsAt(spot.name, there, report));
  // That the place itself is inside something says more than that the way there crosses it.
  const inside = there.filter(({ standing }) => standing?.miles[0] === INSIDE);
  const hazards = [
    ...inside,
    ...onTheWay,
    ...there.filter(({ standing }) => !standing?.crossings.length),
    ...ofReport.filter(
      (fact) => fact !== count && fact.role === 'also' && (fact.standing?.miles[0] ?? 0) <= CLOSE_MILES,
    ),
    ...there,
  ];
  const all = [
    ...ofReport.filter(({ role }) => role === 'danger'),
    ...inside.filter(({ standing }) => standing?.level === 0).map((fact) => fact.as('danger')),
    ...distances.map(({ fact }) => fact),
    ...groupBy(hazards, (fact) => fact.about ?? fact).flatMap(([first]) =>
      inside.includes(first) && first.standing?.level === 0 ? [] : first,
    ),
    ...(count?.role === 'also' ? [count.as('further')] : []),
    ...ofReport.filter(({ role }) => role === 'scope'),
    ...(destinations.length > 0 && !way.next ? [fixedFact('aside', 'onlyADistance')] : []),
  ];
  return { all, distances, onTheWay, there };
}

/** The distance along the trail to a destination, in official miles where it has them. */
export function milesTo({ onTrail }: Destination, start?: Start): number | undefined {
  if (!onTrail || !start) return undefined;
  const { trail } = start.chosen;
  return Math.abs(trail.toTrailMile(onTrail.mile) - trail.toTrailMile(start.mile));
}

function liesBefore(
  { crossings, trailMile, trailDistanceMiles }: Figures,
  { onTrail }: Destination,
  { start }: Way,
): boolean {
  if (!start || !onTrail || trailMile === null || (trailDistanceMiles ?? Infinity) > BESIDE_WAY_MILES) return false;
  const [first, last] = [start.mile, onTrail.mile]
    .map((mile) => start.chosen.trail.toTrailMile(mile))
    .sort((a, b) => a - b);
  return (crossings.length > 0 ? crossings : [[trailMile, trailMile]]).some(
    ([from, to]) => from <= last && to >= first,
  );
}

/** The gravest finding of each hazard at a destination. */
function factsAt(name: string, there: Report, ofWay: Report): Fact[] {
  const { isMissed, isPartial } = checkOf(FIRE, there).extent;
  // A source that failed is already warned of.
  if (isMissed || isPartial)
    return checkOf(FIRE, ofWay).sources.some(hasAnswered)
      ? [new Fact('also', (words) => words.notThere(inSentence(name)))]
      : [];
  return groupBy(
    there.findings.filter(({ at }) => at.milesFromPerson <= there.subject.radiusMiles),
    ({ hazard }) => hazard,
  ).map(([gravest]) => findingFact(gravest, there, gravest.level === 'background' ? 'further' : 'also').fact);
}

function distanceFacts(way: Way): WayFacts['distances'] {
  const { next, start, destinations } = way;
  if (!next)
    return destinations.map((destination) => ({
      destination,
      fact: new Fact('answer', (words) => whereItIs(destination, way, words)),
    }));
  if (!start) return [{ fact: fixedFact('answer', 'notOnATrail') }];
  return next.found.map((found) => ({
    destination: found.destination,
    fact: new Fact('answer', (words) => nextSentence(words.access[next.kind], found, { ...way, start }, words), {
      // Two searches that failed are told as one.
      key: !found.destination && !isWhole(found) ? `no list of ${next.kind}` : undefined,
    }),
  }));
}

function isWhole({ sources }: NextPlace): boolean {
  return sources.length > 0 && sources.every(({ status }) => status === 'ok' || status === 'stale');
}

function nextSentence(kind: string, found: NextPlace, way: Way & { start: Start }, words: Words): string {
  const { destination, searchedMiles, direction } = found;
  if (destination)
    return [
      words.nextListed(kind, whereItIs(destination, way, words)),
      ...(isWhole(found) ? [] : [words.nearerMayBeMissing]),
    ].join(' ');
  return isWhole(found)
    ? words.noneAlong(kind, withBound(words.length(searchedMiles), direction, way.start, words))
    : words.accessNotChecked(kind);
}

function whereItIs(destination: Destination, { from, start }: Way, words: Words): string {
  const { spot, onTrail } = destination;
  const name = inSentence(spot.name);
  const origin = from.isHiker ? words.you : inSentence(from.name);
  const reachFrom = (point: typeof from.point): string => {
    const { miles, bearing } = course(point, spot.point);
    return words.reach(miles, bearing);
  };
  if (!start || !onTrail) return words.inAStraightLine(name, words.away(reachFrom(from.point), origin));

  const { trail, shortName } = start.chosen;
  const mileName = (mile: number): string =>
    words.mileOf(inSentence(shortName), String(round(trail.toTrailMile(mile), 1)));
  const length = withBound(words.radius(milesTo(destination, start) ?? 0), onTrail.mile - start.mile, start, words);
  const walk = words.byTrail(length, start.milesOff > ON_LINE_MILES ? mileName(start.mile) : origin);
  if (onTrail.milesOff <= ON_LINE_MILES)
    return spot.name === mileName(onTrail.mile)
      ? words.town(name, walk)
      : words.onTrailAt(name, mileName(onTrail.mile), walk);
  return words.offTrailAt(name, walk, mileName(onTrail.mile), reachFrom(trail.route.pointAt(onTrail.mile)));
}

function withBound(length: string, direction: number, { directions }: Start, words: Words): string {
  return directions ? `${length} ${words.bound[direction * directions.north >= 0 ? 'north' : 'south']}` : length;
}
