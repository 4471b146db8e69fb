import { capitalised } from '../../../base/text.ts';
import { unlessFuture } from '../../../base/time.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { acresOf } from '../../../geo/area.ts';
import type { Described } from '../../../toolkit/source.ts';
import type { Assessment, Finding } from '../../assess/hazard.ts';
import type { FeatureRef } from '../../assess/measure.ts';
import type { Subject } from '../../assess/subject.ts';
import {
  aheadOrBehind,
  clauses,
  crossesOther,
  describeRanges,
  isToldFromWay,
  leadingTrail,
  measuredFromName,
  meetingMile,
  mileAhead,
  nameAmongTrails,
  offMainLine,
  whereItLies,
} from '../../assess/wording.ts';
import type { Recalled } from '../../feeds/recall.ts';
import type { Fire } from './fire.ts';
import { idOfFire, isListedAsQuiet, isNewFire, UNNAMED_FIRE } from './fire.ts';
import type { AssessedFire } from './items.ts';

/** A fire this near also gets its straight-line distance, however far the trail winds before reaching it. */
const NEAR_MILES = 5;
/**
 * An outline this many times the reported size gives the size instead, as reports lag a day behind a fast-growing fire.
 */
const OUTGROWN_RATIO = 1.5;

export function fireName({ name, category }: Pick<Fire, 'name' | 'category'>, words: Words): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\sRX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** A fire's line in a reply: where it is, and then its size, containment and age. */
export function fireSentence(finding: Finding<AssessedFire>, { subject, now }: Assessment, words: Words): string {
  const { facts: fire, at } = finding;
  const where = clauses(...whereFireIs(finding, subject, now, words), ...offMainLine(at, subject, words));
  const isContainmentKnown = fire.containedPercent !== null || !!fire.stageOfControl;
  const details = clauses(
    describeFireSize(fire, words),
    (isListedAsQuiet(fire) || finding.isAskedAbout || (!words.isBrief && isContainmentKnown)) &&
      describeContainment(fire, words),
    !fire.hasOutline && words.noOutline,
    describeAge(fire, now, words),
  );
  return `${where}. ${capitalised(details)}`;
}

function whereFireIs(
  finding: Finding<AssessedFire>,
  subject: Subject,
  now: number,
  words: Words,
): (string | false | undefined)[] {
  const { facts: fire, at, shapes } = finding;
  const plainName = fireName(fire, words);
  const name = isNewFire(fire, now) ? words.isNew(plainName) : plainName;
  const origin = measuredFromName(at, subject);
  const away = (): string => whereItLies(at, shapes, subject, words);
  const lying = (): string => (fire.hasOutline ? words.edge : words.point)(name, away());
  const length = at.crossings.reduce((sum, [from, to]) => sum + to - from, 0);
  const crossing =
    at.crossings.length > 0 &&
    words.crosses(
      describeRanges(at.crossings, subject, words) +
        (finding.isAskedAbout && length >= 1 ? ` (${words.ofTrail(words.radius(length))})` : ''),
      at.inside ? undefined : aheadOrBehind(at.milesAhead, subject, words),
      nameAmongTrails(subject.trail, subject),
    );
  if (at.inside) return [words.inside(plainName, origin), crossing && `${words.which} ${crossing}`];
  if (at.from) {
    const { waypoint } = at;
    return [
      at.distanceMiles === 0 ? words.reachesInto(name, inSentence(at.from)) : lying(),
      !!waypoint && words.near(words.distance(waypoint.miles), inSentence(waypoint.name)),
    ];
  }
  const other = leadingTrail(at, subject);
  if (other) return [other.crossings.length > 0 ? `${name} ${crossesOther(other, subject, words)}` : lying()];
  if (isToldFromWay(at, subject)) return [crossing ? `${name} ${crossing}` : lying()];

  const beside = besideWay(finding, subject, words);
  if (at.surrounded)
    return [words.surrounded(plainName, words.reach(at.milesFromPerson, at.bearing), origin), crossing, beside];
  const isAhead = !!subject.hiker?.heading && !!subject.spot?.isHiker && (at.milesAhead ?? 0) > 0;
  if (crossing && isAhead)
    return [`${name} ${crossing}`, (finding.isAskedAbout || at.milesFromPerson <= NEAR_MILES) && words.offAlso(away())];
  return [crossing ? `${lying()} ${words.and} ${crossing}` : lying(), beside];
}

/**
 * How near the trail passes. Said when the way ahead comes nearer to the fire than the position, or the fire was asked
 * about.
 */
function besideWay({ at, isAskedAbout }: Finding, subject: Subject, words: Words): string | undefined {
  const { met, trailDistanceMiles, trailMile, milesAhead, milesFromPerson } = at;
  const isByCrossing = at.crossings.some(([from, to]) => met && met.trailMile > from - 1 && met.trailMile < to + 1);
  if (trailDistanceMiles === null || isByCrossing) return undefined;
  // The trail may come nearer to the fire beyond the stretch that was checked.
  const isNearerFurtherOn = !!met && (milesAhead ?? 0) > 0 && trailDistanceMiles < met.reach.miles - 1;
  if (met && !isNearerFurtherOn && met.reach.miles < milesFromPerson - 1)
    return words.near(words.distance(met.reach.miles), meetingMile(met, subject, words));
  if (!(isAskedAbout || isNearerFurtherOn) || at.crossings.length > 0) return undefined;
  return words.near(words.distance(trailDistanceMiles), mileAhead(trailMile, milesAhead, subject, words));
}

function describeAge({ mappedAt, hasOutline, isEarlierOutline }: AssessedFire, now: number, words: Words): string {
  const age = mappedAt
    ? (hasOutline ? words.mapped : words.updated)(words.ago(now - Date.parse(mappedAt)))
    : words.ageUnknown;
  return isEarlierOutline ? `${age} (${words.sinceRedrawn})` : age;
}

export function describeFireSize({ acres, mappedAcres }: AssessedFire, words: Words): string {
  const mapped = mappedAcres() ?? 0;
  if (mapped > (acres ?? 0) * OUTGROWN_RATIO) return words.area(mapped);
  return acres === null ? words.sizeUnknown : words.area(acres);
}

export function describeContainment(
  { containedPercent, stageOfControl, hasFreshHeat }: AssessedFire,
  words: Words,
): string {
  const percent = containedPercent === null ? words.containmentUnknown : words.contained(Math.floor(containedPercent));
  const listed = stageOfControl ? words.stages[stageOfControl] : percent;
  return hasFreshHeat ? `${listed} ${words.withFreshHeat}` : listed;
}

/** One fire with no distances, as `query_layer` describes it. */
export function describeFire({ features, index }: FeatureRef, now: number, words: Words): Described {
  const fire = features.properties[index] as Fire & Recalled;
  const id = idOfFire(fire);
  const hasOtherRecords = (): boolean =>
    (features.properties as Fire[]).some((each, at) => at !== index && idOfFire(each) === id);
  const hasOutline = features.shape(index) === 'Polygon';
  const facts = {
    ...fire,
    hasOutline,
    mappedAt: unlessFuture(fire.mappedAt, now),
    mappedAcres: () => (hasOutline ? acresOf(features, index) : null),
    hasFreshHeat: false,
    isEarlierOutline: !!fire.isEarlierOutline,
  };
  return {
    // A report's line may say more: of a fire's other records, or of heat on a quiet one.
    about: () => (isListedAsQuiet(fire) || hasOtherRecords() ? undefined : `wildfire:${id}`),
    name: fireName(fire, words),
    details: [describeFireSize(facts, words), describeContainment(facts, words), describeAge(facts, now, words)],
  };
}
