// The end of a report: what was searched, and what the answer does not say.
import { centerOf } from '../../geo/box.ts';
import { lacksCanadasList, lacksOutlines } from '../../hazards/fire/coverage.ts';
import { Fact, housekeeping } from '../../languages/fact.ts';
import { inSentence, type Words } from '../../languages/words.ts';
import { localTime } from '../../places/local-time.ts';
import { hasAnswered, oldestAsOf } from '../../status.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import { isPartlyChecked, type Report } from '../report.ts';
import { agenciesOf } from './caution.ts';
import { placeOf } from './names.ts';

/** How many fires there are, and where was searched. There is no count when no list answered. */
export function countFact(report: Report): Fact | undefined {
  if (!report.fireSources.some(hasAnswered)) return undefined;
  return new Fact(report.fires.length === 0 ? 'mustTell' : 'scope', (words) => describeCount(report, words));
}

export function closingFacts(report: Report): (Fact | false)[] {
  const { status, fires, fireSources } = report;
  const isEmpty = fires.length === 0;
  if (isEmpty && !fireSources.some(hasAnswered)) {
    const down = fireSources.filter((source) => source.status === 'unavailable');
    return [
      status === 'partial' &&
        new Fact('mustTell', (words) => words.unavailable(placeOf(report), agenciesOf(down, words))),
      status !== 'no-coverage' && fireSources.length > 0 && housekeeping('urgent', (words) => words.tryAgain),
      housekeeping('mustTell', (words) => words.inDanger),
    ];
  }
  return [
    ...trailFacts(report),
    ...limitFacts(report),
    isEmpty
      ? housekeeping('mustTell', (words) => words.mayBeMissing)
      : housekeeping('caveat', (words) => words.mayHaveSpread),
  ];
}

/** What was left unchecked. With no fire to tell of, these are all that keep a reply from being an all-clear. */
function limitFacts(report: Report): (Fact | false)[] {
  const { searchStatus, fires, hotspots, checked, found } = report;
  const { milesAhead, trailMiles } = checked;
  const limit = (say: (words: Words) => string): Fact => new Fact(fires.length === 0 ? 'mustTell' : 'answer', say);
  const { trail } = found;
  return [
    milesAhead === undefined
      ? !!trailMiles && limit((words) => words.checkedMiles(Math.ceil(trailMiles[0]), Math.floor(trailMiles[1])))
      : limit((words) => words.checkedAhead(words.length(milesAhead))),
    !!trail &&
      found.unmeasured.length > 0 &&
      new Fact('mustTell', (words) => words.onlyMeasured(inSentence(trail.name))),
    lacksOutlines(report.fireSources) && new Fact('mustTell', (words) => words.partial(words.kinds.outlines)),
    isPartlyChecked(report) && limit((words) => words.partlyChecked),
    searchStatus === 'ok' && hotspots.count === null && limit((words) => words.heatNotChecked),
  ];
}

function describeCount(report: Report, words: Words): string {
  const { status, fireSources, found } = report;
  const { spot, trail, area, radiusMiles } = found;
  const place = placeOf(report);
  // A fire that was asked for by name is told however far off it is, and does not count here.
  const isBeyond = ({ distanceMiles, otherTrails }: MeasuredFire): boolean =>
    (distanceMiles ?? 0) > radiusMiles && (!!spot || !otherTrails?.length);
  const crosses = (fire: MeasuredFire): boolean =>
    [fire, ...(fire.otherTrails ?? [])].some(({ crossings }) => crossings.length > 0);
  const fires = report.fires.filter((fire) => !isBeyond(fire) || fire.name !== area?.fire);
  const around = place && spot && trail && fires.some(isBeyond) ? words.orTrail(place) : place;
  const scope = around ? words.within(words.radius(radiusMiles), around) : words.inAll;
  const agency = inSentence(agenciesOf(fireSources.filter(hasAnswered), words));
  if (fires.length > 0) return words.listed(agency, fires.length, scope, fires.filter(crosses).length);
  if (status !== 'ok' || lacksCanadasList(fireSources)) return words.nothingSeen(scope);
  const asOf = oldestAsOf(fireSources);
  const box = spot?.box ?? trail?.route.box ?? area?.box;
  return words.noneListed(agency, scope, asOf && box ? localTime(Date.parse(asOf), centerOf(box)).clock : undefined);
}

function trailFacts(report: Report): (Fact | false)[] {
  const { found, fires, checked, hotspots, heatOnTheWay, status } = report;
  const { trail, spot, sideTracks, unmeasured } = found;
  if (!trail) return [];
  const areOfficial = [trail, ...(found.otherTrails ?? [])].every(({ mileage }) => mileage === 'official');
  // "None is mapped on the trail" could be read as being about an order too.
  const isCrossed = [...fires, ...report.evacuations.found, ...report.closures.found].some(
    ({ crossings, crossesSideTrack }) => crossings.length > 0 || crossesSideTrack,
  );
  const givesMiles = !!checked.trailMiles || fires.length > 0 || !!heatOnTheWay || (!spot && !!hotspots.nearest);
  return [
    status === 'ok' &&
      fires.length > 0 &&
      !isCrossed &&
      unmeasured.length === 0 &&
      housekeeping('detail', (words) => words.noneCross),
    givesMiles && areOfficial && housekeeping('detail', (words) => words.officialMiles),
    givesMiles && !areOfficial && housekeeping('answer', (words) => words.measuredMiles),
    !!found.otherTrails?.length && housekeeping('answer', (words) => words.separateTrails),
    sideTracks > 0 && housekeeping('answer', (words) => words.mainLine),
  ];
}
