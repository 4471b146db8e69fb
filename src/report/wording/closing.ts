// The end of a report: what was searched, and what the answer does not say.
import { centerOf } from '../../geo/box.ts';
import { localTime } from '../../places/local-time.ts';
import { type Line, NEEDED, needed, VITAL, vital } from '../../sms/parts.ts';
import { hasAnswered, oldestAsOf } from '../../status.ts';
import { round } from '../../text.ts';
import type { FireFacts } from '../fire-facts.ts';
import { RANKS } from '../priority.ts';
import { isPartlyChecked, type Report } from '../report.ts';
import { agenciesOf } from './caution.ts';
import type { Phrases } from './english.ts';
import { inSentence } from './figures.ts';

export function closingLines(report: Report, words: Phrases): Line[] {
  const { status, fires, fireSources } = report;
  const hasList = fireSources.some(hasAnswered);
  if (!hasList && fires.length === 0) {
    const isUnsaid = status === 'partial';
    const unsaid = isUnsaid ? words.unavailable(placeOf(report), agenciesOf(fireSources.filter(isDown), words)) : '';
    return [
      vital(unsaid),
      vital(status === 'no-coverage' || fireSources.length === 0 ? '' : words.tryAgain),
      vital(words.inDanger),
    ];
  }
  const isEmpty = fires.length === 0;
  return [
    { text: hasList ? summaryOf(report, words) : '', rank: isEmpty ? VITAL : NEEDED },
    ...trailLines(report, words),
    ...limitLines(report, words),
    isEmpty ? vital(words.mayBeMissing) : { text: words.mayHaveSpread, rank: RANKS.caveat },
    vital(words.closures),
  ];
}

/** What was left unchecked. With no fire to tell of, these are all that keep a reply from being an all-clear. */
export function limitLines(report: Report, words: Phrases): Line[] {
  const { searchStatus, fires, hotspots, checked, found } = report;
  const { milesAhead, trailMiles } = checked;
  const extent =
    milesAhead === undefined
      ? trailMiles && words.checkedMiles(Math.ceil(trailMiles[0]), Math.floor(trailMiles[1]))
      : words.checkedAhead(Math.floor(milesAhead));
  return [
    needed(extent ?? ''),
    vital(found.trail && found.unmeasured.length > 0 ? words.onlyMeasured(found.trail.name) : ''),
    { text: isPartlyChecked(report) ? words.partlyChecked : '', rank: RANKS.change },
    { text: searchStatus === 'ok' && hotspots.count === null ? words.heatNotChecked : '', rank: RANKS.caveat },
  ].map((line) => (fires.length === 0 ? vital(line.text) : line));
}

function isDown({ status }: Report['fireSources'][number]): boolean {
  return status === 'unavailable';
}

function summaryOf(report: Report, words: Phrases): string {
  const { status, fireSources, found } = report;
  const { spot, trail, area, radiusMiles } = found;
  const place = placeOf(report);
  // A fire that was asked for by name is told however far off it is, and does not count here.
  const isBeyond = ({ distanceMiles }: FireFacts): boolean => (distanceMiles ?? 0) > radiusMiles;
  const fires = report.fires.filter((fire) => !isBeyond(fire) || fire.name !== area?.fire);
  const around = place && spot && trail && fires.some(isBeyond) ? words.orTrail(place) : place;
  const scope = around ? words.within(String(round(radiusMiles, 1)), around) : words.inAll;
  const agency = inSentence(agenciesOf(fireSources.filter(hasAnswered), words));
  if (fires.length > 0)
    return words.listed(agency, fires.length, scope, fires.filter(({ crossings }) => crossings.length > 0).length);
  if (status !== 'ok') return words.nothingSeen(scope);
  const asOf = oldestAsOf(fireSources);
  const box = spot?.box ?? trail?.route.box ?? area?.box;
  return words.noneListed(agency, scope, asOf && box ? localTime(Date.parse(asOf), centerOf(box)).clock : undefined);
}

function trailLines(report: Report, words: Phrases): Line[] {
  const { found, fires, checked, hotspots, heatOnTheWay, status } = report;
  const { trail, spot, sideTracks } = found;
  if (!trail) return [];
  const isCrossed = fires.some(({ crossings, crossesSideTrack }) => crossings.length > 0 || crossesSideTrack);
  const givesMiles = !!checked.trailMiles || fires.length > 0 || !!heatOnTheWay || (!spot && !!hotspots.nearest);
  const mileage =
    trail.mileage === 'official'
      ? { text: words.officialMiles, rank: RANKS.detail }
      : { text: words.measuredMiles, rank: RANKS.scope };
  const lines: (Line | false)[] = [
    status === 'ok' &&
      fires.length > 0 &&
      !isCrossed &&
      found.unmeasured.length === 0 && { text: words.noneCross, rank: RANKS.detail },
    givesMiles && mileage,
    sideTracks > 0 && { text: words.mainLine, rank: RANKS.scope },
  ];
  return lines.filter((line) => line !== false);
}

export function placeOf({ found: { spot, trail, area } }: Report): string | undefined {
  const name = (spot ?? trail ?? area)?.name;
  return name && inSentence(name);
}
