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

/** A fire this near is told by its edge too, however far the trail winds before it meets it. */
const NEAR_MILES = 5;
/** The stated size lags a day behind an outline that has just made a run. */
const OUTGROWN = 1.5;

export function fireName({ name, category }: Pick<Fire, 'name' | 'category'>, words: Words): string {
  const short = inSentence(name, 36);
  if (category === 'prescribed') return words.prescribed(short.replace(/\sRX$/i, ''));
  return name === UNNAMED_FIRE ? words.unnamedFire : words.fire(short);
}

/** Where it is, and then what it is. */
export function fireSentence(finding: Finding<AssessedFire>, { subject, now }: Assessment, words: Words): string {
  const { facts: fire, at } = finding;
  const where = clauses(...whereFireIs(finding, subject, now, words), ...offMainLine(at, subject, words));
  const isContainmentKnown = fire.containedPercent !== null || !!fire.stageOfControl;
  const details = clauses(
    sizeOf(fire, words),
    (isListedAsQuiet(fire) || finding.isAskedAbout || (!words.isBrief && isContainmentKnown)) &&
      containmentOf(fire, words),
    !fire.hasOutline && words.noOutline,
    describeAgeOf(fire, now, words),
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

/** Worth saying when the way comes nearer to the fire than the position is, or the fire was asked about. */
function besideWay({ at, isAskedAbout }: Finding, subject: Subject, words: Words): string | undefined {
  const { met, trailDistanceMiles, trailMile, milesAhead, milesFromPerson } = at;
  const isByCrossing = at.crossings.some(([from, to]) => met && met.trailMile > from - 1 && met.trailMile < to + 1);
  if (trailDistanceMiles === null || isByCrossing) return undefined;
  // Where the way that was checked ends is not where the trail comes nearest.
  const isNearerFurtherOn = !!met && (milesAhead ?? 0) > 0 && trailDistanceMiles < met.reach.miles - 1;
  if (met && !isNearerFurtherOn && met.reach.miles < milesFromPerson - 1)
    return words.near(words.distance(met.reach.miles), meetingMile(met, subject, words));
  if (!(isAskedAbout || isNearerFurtherOn) || at.crossings.length > 0) return undefined;
  return words.near(words.distance(trailDistanceMiles), mileAhead(trailMile, milesAhead, subject, words));
}

function describeAgeOf({ mappedAt, hasOutline, isEarlierOutline }: AssessedFire, now: number, words: Words): string {
  const age = mappedAt
    ? (hasOutline ? words.mapped : words.updated)(words.ago(now - Date.parse(mappedAt)))
    : words.ageUnknown;
  return isEarlierOutline ? `${age} (${words.sinceRedrawn})` : age;
}

export function sizeOf({ acres, mappedAcres }: AssessedFire, words: Words): string {
  const mapped = mappedAcres() ?? 0;
  if (mapped > (acres ?? 0) * OUTGROWN) return words.area(mapped);
  return acres === null ? words.sizeUnknown : words.area(acres);
}

export function containmentOf({ containedPercent, stageOfControl, hasFreshHeat }: AssessedFire, words: Words): string {
  const percent = containedPercent === null ? words.containmentUnknown : words.contained(Math.floor(containedPercent));
  const listed = stageOfControl ? words.stages[stageOfControl] : percent;
  return hasFreshHeat ? `${listed} ${words.withFreshHeat}` : listed;
}

/** A fire by itself, as `query_layer` tells it. */
export function describeFire({ features, index }: FeatureRef, now: number, words: Words): Described {
  const fire = features.properties[index] as Fire & Recalled;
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
    about: `wildfire:${idOfFire(fire)}`,
    name: fireName(fire, words),
    details: [sizeOf(facts, words), containmentOf(facts, words), describeAgeOf(facts, now, words)],
  };
}
