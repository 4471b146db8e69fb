// The end of a report: what was searched for fires, and what the answer does not say.

import { agenciesOf, agencyNames } from '../../assess/gaps.ts';
import type { Assessment, Finding } from '../../assess/hazard.ts';
import { checkOf, findingsOf } from '../../assess/hazard.ts';
import { trailsOf } from '../../assess/subject.ts';
import { nameOfSubject } from '../../assess/wording.ts';
import { centerOf } from '../../geo/box.ts';
import { Fact, fixedFact } from '../../languages/fact.ts';
import type { Words } from '../../languages/words.ts';
import { inSentence, SLACK } from '../../languages/words.ts';
import { localTime } from '../../places/local-time.ts';
import { hasAnswered, oldestAsOf } from '../../status.ts';
import { capitalised, listOf } from '../../text.ts';
import { countOfDetections } from '../heat/json.ts';
import { lacksCanadasList, lacksOutlines } from './coverage.ts';
import { FIRE } from './hazard.ts';
import { isPartlyChecked, searchStatusOf } from './status.ts';

const HOUSEKEEPING = { isHousekeeping: true };

/** There is no count when no list answered, nor when "none" would stand beside a fire that has just left it. */
export function countFact(assessment: Assessment): Fact | undefined {
  const fires = findingsOf(FIRE, assessment);
  const listed = fires.filter(({ lastListedAt }) => !lastListedAt);
  const isBelied = listed.length === 0 && fires.some(({ level }) => level !== 'background');
  if (isBelied || !checkOf(FIRE, assessment).sources.some(hasAnswered)) return undefined;
  const key = `count at ${nameOfSubject(assessment.subject)}`;
  return new Fact(
    hasFireToTell(assessment) ? 'scope' : 'mustTell',
    (words) => describeCount(listed, assessment, words),
    { key },
  );
}

export function closingFacts(assessment: Assessment): Fact[] {
  const { sources } = checkOf(FIRE, assessment);
  const status = searchStatusOf(assessment);
  const down = sources.filter((source) => source.status === 'unavailable');
  const place = nameOfSubject(assessment.subject);
  const facts = sources.some(hasAnswered)
    ? [
        ...trailFacts(assessment),
        ...limitFacts(assessment),
        hasFireToTell(assessment)
          ? fixedFact('caveat', 'mayHaveSpread', HOUSEKEEPING)
          : fixedFact('mustTell', 'mayBeMissing', HOUSEKEEPING),
      ]
    : [
        status === 'partial' &&
          new Fact('mustTell', (words) => words.unavailable(place, agenciesOf(down, words)), {
            key: `down at ${place}`,
          }),
        status !== 'no-coverage' && sources.length > 0 && fixedFact('urgent', 'tryAgain', HOUSEKEEPING),
        fixedFact('mustTell', 'inDanger', HOUSEKEEPING),
      ];
  return facts.filter((fact) => !!fact);
}

function hasFireToTell(assessment: Assessment): boolean {
  return findingsOf(FIRE, assessment).some(({ level, isMustTell }) => level !== 'background' || isMustTell);
}

/** What was left unchecked. With no fire to tell of, these are all that keep a reply from being an all-clear. */
function limitFacts(assessment: Assessment): (Fact | false)[] {
  const { trail, unmeasured, positionAge } = assessment.subject;
  const { sources, extent } = checkOf(FIRE, assessment);
  const { milesAhead, trailMiles } = extent;
  const rank = hasFireToTell(assessment) ? 'answer' : 'mustTell';
  return [
    milesAhead === undefined || positionAge !== undefined
      ? !!trailMiles &&
        new Fact(
          rank,
          (words) => words.checkedMiles(Math.ceil(trailMiles[0] - SLACK), Math.floor(trailMiles[1] + SLACK)),
          { key: `checked ${trailMiles}` },
        )
      : new Fact(rank, (words) => words.checkedAhead(words.length(milesAhead)), { key: `checked ${milesAhead}` }),
    !!trail &&
      unmeasured.length > 0 &&
      new Fact('mustTell', (words) => words.onlyMeasured(inSentence(trail.name)), { key: `only ${trail.name}` }),
    lacksOutlines(sources) &&
      new Fact('mustTell', (words) => words.partial(words.kinds.outlines), { key: 'no outlines' }),
    isPartlyChecked(assessment) && fixedFact(rank, 'partlyChecked'),
    searchStatusOf(assessment) === 'ok' && countOfDetections(assessment) === null && fixedFact(rank, 'heatNotChecked'),
  ];
}

function describeCount(listed: Finding[], assessment: Assessment, words: Words): string {
  const { subject } = assessment;
  const { spot, trail, area, radiusMiles } = subject;
  const { sources } = checkOf(FIRE, assessment);
  const place = nameOfSubject(subject);
  const isBeyond = ({ at }: Finding): boolean =>
    (at.distanceMiles ?? 0) > radiusMiles && (!!spot || !at.otherTrails?.length);
  // A fire that was asked for by name is told however far off it is, and does not count here.
  const fires = listed.filter((fire) => !isBeyond(fire) || !fire.isAskedAbout);
  const around = place && spot && trail && fires.some(isBeyond) ? words.orTrail(place) : place;
  const scope = around ? words.within(words.radius(radiusMiles), around) : words.inAll;
  const agencies = agencyNames(sources.filter(hasAnswered), words);
  const opening = agencies.map((name, at) => (at === 0 && name === words.theSample ? capitalised(name) : name));
  const lists = words.agenciesList(listOf(opening, words.and), agencies.length);
  if (fires.length > 0)
    return words.listed(lists, fires.length, scope, fires.filter(({ at }) => at.covers.length > 0).length);
  if (!isWhole(assessment) || lacksCanadasList(sources)) return words.nothingSeen(scope);
  const asOf = oldestAsOf(sources);
  const box = spot?.box ?? trail?.route.box ?? area?.box;
  return words.noneListed(lists, scope, asOf && box ? localTime(Date.parse(asOf), centerOf(box)).clock : undefined);
}

function isWhole(assessment: Assessment): boolean {
  return searchStatusOf(assessment) === 'ok' && assessment.inputFaults.length === 0;
}

function trailFacts(assessment: Assessment): (Fact | false)[] {
  const { subject, findings } = assessment;
  const { trail, otherTrails = [], sideTracks, unmeasured } = subject;
  if (!trail) return [];
  const areOfficial = trailsOf(subject).every(({ mileage }) => mileage === 'official');
  // "None is mapped on the trail" could be read as being about an order too.
  const isCrossed = findings.some(({ at }) => at.covers.length > 0 || at.crossesSideTrack);
  const givesMiles = !!checkOf(FIRE, assessment).extent.trailMiles || findings.length > 0;
  const hasFires = findingsOf(FIRE, assessment).length > 0;
  return [
    isWhole(assessment) &&
      hasFires &&
      !isCrossed &&
      unmeasured.length === 0 &&
      fixedFact('detail', 'noneCross', HOUSEKEEPING),
    givesMiles && areOfficial && fixedFact('detail', 'officialMiles', HOUSEKEEPING),
    givesMiles && !areOfficial && fixedFact('answer', 'measuredMiles', HOUSEKEEPING),
    otherTrails.length > 0 && fixedFact('answer', 'separateTrails', HOUSEKEEPING),
    sideTracks > 0 && fixedFact('answer', 'mainLine', HOUSEKEEPING),
  ];
}
