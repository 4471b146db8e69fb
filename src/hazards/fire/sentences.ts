import type { Assessment, Finding } from '../../assess/hazard.ts';
import type { Subject } from '../../assess/subject.ts';
import {
  aheadOrBehind,
  BESIDE_TRAIL_MILES,
  crossesOther,
  describeRanges,
  inTenths,
  isToldFromWay,
  leadingTrail,
  meetingMile,
  mileName,
  nameAmongTrails,
  offMainLine,
  originOf,
  whereItLies,
} from '../../assess/wording.ts';
import type { Words } from '../../languages/words.ts';
import { inSentence } from '../../languages/words.ts';
import type { Fire } from './fire.ts';
import { isNewFire, UNNAMED_FIRE } from './fire.ts';
import type { AssessedFire } from './items.ts';

const MOST_RANGES = 12;

export function fireName({ name, category }: Pick<Fire, 'name' | 'category'>, words: Words): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\sRX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** One sentence for each fire, so that no part of a text holds its name without its distance. */
export function fireSentences(finding: Finding<AssessedFire>, { subject, now }: Assessment, words: Words): string[] {
  const { facts: fire, at } = finding;
  const opening = openingOf(finding, subject, now, words);
  const side = offMainLine(at, subject, words);
  const trailName = nameAmongTrails(subject.trail, subject);
  const crosses = (miles: string): string => (trailName ? words.crossesNamed(trailName, miles) : words.crosses(miles));
  const sentence = (onTrail: string, ...extras: string[]): string =>
    [opening(onTrail), ...side, describeAgeOf(fire, now, words), ...extras].join(', ');
  const beside = besideWay(finding, subject, words);
  const crossing = (count: number): string =>
    [
      crosses(describeRanges(at.crossings, count, subject, words)) + aheadOrBehind(at.milesAhead, subject, words),
      beside,
    ]
      .filter(Boolean)
      .join(', ');
  const most = Math.min(inTenths(at.crossings).length, MOST_RANGES);
  const fullest = most > 0 ? crossing(most) : beside;
  const shorter = most > 0 ? Array.from({ length: most - 1 }, (_, fewer) => crossing(most - 1 - fewer)) : [];
  // "29 mi N of you" alone would hide that it lies beside the trail ahead.
  const mayOmitTrail = at.inside || (most === 0 && at.milesFromWay > BESIDE_TRAIL_MILES);
  return [
    sentence(fullest, sizeOf(fire, words), containmentOf(fire, words)),
    sentence(fullest, sizeOf(fire, words)),
    ...[fullest, ...shorter, ...(mayOmitTrail ? [''] : [])].map((onTrail) => sentence(onTrail)),
  ];
}

/** The start of the sentence, given what is to be said of the fire and the trail. */
function openingOf(
  { facts: fire, at, shapes }: Finding<AssessedFire>,
  subject: Subject,
  now: number,
  words: Words,
): (onTrail: string) => string {
  const plainName = fireName(fire, words);
  const name = isNewFire(fire, now) ? words.isNew(plainName) : plainName;
  const origin = originOf(at, subject);
  const lying = (): string => {
    const where = whereItLies(at, shapes, subject, words);
    return fire.hasOutline ? words.edge(name, where) : `${words.point(name, where)}, ${words.noOutline}`;
  };
  if (at.from) {
    const { waypoint } = at;
    const opening = at.distanceMiles === 0 ? words.reachesInto(name, inSentence(at.from)) : lying();
    const nearWaypoint = waypoint ? `, ${words.near(words.distance(waypoint.miles), inSentence(waypoint.name))}` : '';
    return () => (at.inside ? words.inside(plainName, origin) : opening + nearWaypoint);
  }
  const other = leadingTrail(at, subject);
  if (other) return () => (other.crossings.length > 0 ? `${name} ${crossesOther(other, subject, words)}` : lying());
  if (isToldFromWay(at, subject)) return (crossing) => (crossing ? `${name} ${crossing}` : lying());

  let opening = lying();
  if (at.surrounded) opening = words.surrounded(plainName, words.reach(at.milesFromPerson, at.bearing), origin);
  if (at.inside) opening = words.inside(plainName, origin);
  const joint = at.inside && at.crossings.length > 0 ? `, ${words.which} ` : ', ';
  return (onTrail) => (onTrail ? opening + joint + onTrail : opening);
}

/** Worth saying when the way comes nearer to the fire than the position is, or the fire was asked about. */
function besideWay({ at, isAskedAbout }: Finding, subject: Subject, words: Words): string {
  const { met, trailDistanceMiles, trailMile, milesAhead, milesFromPerson } = at;
  if (isToldFromWay(at, subject) || trailDistanceMiles === null || met?.reach.stretches.length) return '';
  if (met && met.reach.miles < milesFromPerson - 1)
    return words.near(words.distance(met.reach.miles), meetingMile(met, subject, words));
  if (!isAskedAbout || at.crossings.length > 0) return '';
  const mile = mileName(trailMile, subject, words) + aheadOrBehind(milesAhead, subject, words);
  return words.near(words.distance(trailDistanceMiles), mile);
}

function describeAgeOf({ mappedAt, hasOutline, isEarlierOutline }: AssessedFire, now: number, words: Words): string {
  const age = mappedAt
    ? (hasOutline ? words.mapped : words.updated)(words.ago(now - Date.parse(mappedAt)))
    : words.ageUnknown;
  return isEarlierOutline ? `${age} (${words.sinceRedrawn})` : age;
}

export function sizeOf({ acres, mappedAcres }: AssessedFire, words: Words): string {
  const mapped = acres ? null : mappedAcres();
  const stated = acres === null ? words.sizeUnknown : words.area(acres);
  return mapped ? `${stated} (${words.outlineCovers(words.area(mapped))})` : stated;
}

export function containmentOf({ containedPercent, stageOfControl, hasFreshHeat }: AssessedFire, words: Words): string {
  const percent = containedPercent === null ? words.containmentUnknown : words.contained(Math.floor(containedPercent));
  const listed = stageOfControl ? words.stages[stageOfControl] : percent;
  return hasFreshHeat ? `${listed} ${words.withFreshHeat}` : listed;
}
