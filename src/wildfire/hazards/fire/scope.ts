// The end of a report: what was searched for fires, and what the answer does not say.

import { hasAnswered, oldestAsOf } from '../../../base/status.ts';
import { Fact, fixedFact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { centerOf } from '../../../geo/box.ts';
import { localTime } from '../../../places/local-time.ts';
import { ROUTINE } from '../../assess/fact-traits.ts';
import { agenciesOf, listCanMiss, notChecked, PARTLY_CHECKED, TRAILS_NOT_CHECKED } from '../../assess/gaps.ts';
import type { Assessment, Finding } from '../../assess/hazard.ts';
import { checkOf, findingsOf } from '../../assess/hazard.ts';
import { trailsOf } from '../../assess/subject.ts';
import { clauses, nameOfSubject } from '../../assess/wording.ts';
import { SLACK } from '../../languages/words.ts';
import { countOfDetections } from '../heat/json.ts';
import { lacksCanadasList, lacksOutlines } from './coverage.ts';
import { FIRE } from './hazard.ts';
import { isPartlyChecked, searchStatusOf } from './status.ts';

/** When a search reaches this far ahead, its limit is held back until the hiker texts MORE. */
const USUAL_MILES_AHEAD = 40;

/** A finding nearer the trail than this rules out "none crosses it", as outlines are rough. */
const EDGE_MILES = 0.25;

export const NONE_CROSS = fixedFact('aside', 'noneCross', { needsScope: true });

/**
 * The count of listed fires. Omitted if no list answered, or if "none" would appear beside a fire that just left the
 * list.
 */
export function countFact(assessment: Assessment): Fact | undefined {
  const fires = findingsOf(FIRE, assessment);
  const listed = fires.filter(({ lastListedAt }) => !lastListedAt);
  const wouldMislead = listed.length === 0 && fires.some(({ level }) => level !== 'background');
  if (wouldMislead || !checkOf(FIRE, assessment).sources.some(hasAnswered)) return undefined;
  // Each finding's own line names a position. Only the count names a trail or an area, so then it is sent if it fits.
  const role = !hasFireToReport(assessment)
    ? 'also'
    : assessment.subject.spot || assessment.subject.area?.fire
      ? 'more'
      : 'aside';
  return new Fact(role, (words) => describeCount(listed, assessment, words), {
    key: countKey(assessment),
    needsScope: true,
  });
}

export function closingFacts(assessment: Assessment): Fact[] {
  const { sources } = checkOf(FIRE, assessment);
  const status = searchStatusOf(assessment);
  const down = sources.filter((source) => source.status === 'unavailable');
  const place = nameOfSubject(assessment.subject);
  const lacksTrails = assessment.subject.lostTrail?.status === 'not-checked';
  const facts = sources.some(hasAnswered)
    ? [...limitFacts(assessment), ...trailFacts(assessment), listCanMiss('fires'), lacksTrails && TRAILS_NOT_CHECKED]
    : [
        status === 'partial' &&
          new Fact('danger', (words) => words.unavailable(place, agenciesOf(down, words)), { key: `down at ${place}` }),
        status !== 'no-coverage' && sources.length > 0 && fixedFact('scope', 'tryAgain'),
        fixedFact('scope', 'inDanger'),
      ];
  return facts.filter((fact) => !!fact);
}

/** Says that heat was not checked, or that none was seen. The report's warning covers a failed check. */
export function heatScope(assessment: Assessment): Fact[] {
  const count = countOfDetections(assessment);
  if (searchStatusOf(assessment) !== 'ok' || count) return [];
  return [count === null ? notChecked('heat') : fixedFact('more', 'noHeat', { needsScope: true })];
}

/**
 * The count and a hiker's search limit share this key, so a reply holds only one: both say how far ahead was searched.
 */
function countKey({ subject }: Assessment): string {
  return `count at ${nameOfSubject(subject)}`;
}

function hasFireToReport(assessment: Assessment): boolean {
  return findingsOf(FIRE, assessment).some(({ level, isMustTell }) => level !== 'background' || isMustTell);
}

/** The miles of the trail that were searched, as in "230-480", when they are not all of it. */
export function milesChecked(assessment: Assessment): string | undefined {
  const [from, to] = checkOf(FIRE, assessment).extent.trailMiles ?? [];
  return from === undefined || to === undefined ? undefined : `${Math.ceil(from - SLACK)}-${Math.floor(to + SLACK)}`;
}

/** Where the search stopped. For a hiker, the count or the old position's line may already say so. */
function limitFacts(assessment: Assessment): (Fact | false)[] {
  const { trail, hiker, unmeasured, positionAge } = assessment.subject;
  const { sources, extent } = checkOf(FIRE, assessment);
  const [{ milesAhead }, miles] = [extent, milesChecked(assessment)];
  const isAlreadyStated = !!hiker && (positionAge !== undefined || !hasFireToReport(assessment));
  const say = (words: Words): string =>
    milesAhead === undefined ? words.checkedMiles(miles ?? '') : words.checkedAhead(words.length(milesAhead));
  return [
    !isAlreadyStated &&
      (milesAhead !== undefined || !!miles) &&
      new Fact(hiker && (milesAhead ?? Infinity) >= USUAL_MILES_AHEAD ? 'more' : 'scope', say, {
        key: hiker ? countKey(assessment) : `checked ${miles}`,
      }),
    !!trail &&
      unmeasured.length > 0 &&
      new Fact('also', (words) => words.onlyMeasured(inSentence(trail.name)), { key: `only ${trail.name}` }),
    lacksOutlines(sources) && new Fact('also', (words) => words.partial(words.kinds.outlines), { key: 'no outlines' }),
    isPartlyChecked(assessment) && (!!hiker || !miles) && PARTLY_CHECKED,
  ];
}

function describeCount(listed: Finding[], assessment: Assessment, words: Words): string {
  const { subject } = assessment;
  const { spot, trail, hiker, area, radiusMiles, positionAge } = subject;
  const { sources, extent } = checkOf(FIRE, assessment);
  const place = nameOfSubject(subject);
  const isBeyond = ({ at }: Finding): boolean =>
    (at.distanceMiles ?? 0) > radiusMiles && (!!spot || !at.otherTrails?.length);
  // A fire that was asked for by name is reported however far off it is, but is counted only if in range.
  const fires = listed.filter((fire) => !isBeyond(fire) || !fire.isAskedAbout);
  const ahead = positionAge === undefined ? extent.milesAhead : undefined;
  const way =
    spot &&
    trail &&
    (hiker || fires.some(isBeyond)) &&
    (ahead === undefined ? words.orAlong(milesChecked(assessment)) : words.orAhead(words.length(ahead)));
  const scope = place ? [words.within(words.radius(radiusMiles), place), way].filter(Boolean).join(' ') : words.inAll;
  if (fires.length === 0 && (!isFullyChecked(assessment) || lacksCanadasList(sources))) return words.nothingSeen(scope);
  const asOf = oldestAsOf(sources);
  const box = spot?.box ?? trail?.route.box ?? area?.box;
  const time = asOf && box && localTime(Date.parse(asOf), centerOf(box)).clock;
  const source = clauses(agenciesOf(sources.filter(hasAnswered), words), time);
  return words.firesListed(fires.length, scope, words.isBrief ? '' : ` (${source})`);
}

function isFullyChecked(assessment: Assessment): boolean {
  return searchStatusOf(assessment) === 'ok' && assessment.inputFaults.length === 0;
}

function trailFacts(assessment: Assessment): (Fact | false)[] {
  const { subject, findings } = assessment;
  const { trail, otherTrails = [], sideTracks, unmeasured } = subject;
  if (!trail) return [];
  const areOfficial = trailsOf(subject).every(({ mileage }) => mileage === 'official');
  // Any hazard on the trail counts, as "None is mapped on the trail" could be read as covering evacuation orders too.
  const isCrossed = findings.some(
    ({ at }) => at.covers.length > 0 || at.crossesSideTrack || (at.trailDistanceMiles ?? Infinity) < EDGE_MILES,
  );
  const givesMiles = !!checkOf(FIRE, assessment).extent.trailMiles || findings.length > 0;
  const hasFires = findingsOf(FIRE, assessment).length > 0;
  return [
    isFullyChecked(assessment) &&
      hasFires &&
      !isCrossed &&
      unmeasured.length === 0 &&
      NONE_CROSS.as(subject.hiker ? 'more' : 'aside'),
    givesMiles && !areOfficial && fixedFact('scope', 'measuredMiles', ROUTINE),
    otherTrails.length > 0 && fixedFact('scope', 'separateTrails', ROUTINE),
    sideTracks > 0 && fixedFact('scope', 'mainLine', ROUTINE),
  ];
}
