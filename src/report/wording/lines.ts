// A report as the lines of a text: the key fact first, and ranked by what may go when room runs out.
import { centerOf } from '../../geo/box.ts';
import { localTime } from '../../places/local-time.ts';
import { type Device, type Line, roomInPart, toParts, VITAL, vital } from '../../sms/parts.ts';
import { describeOrigin, hasAnswered, oldestAsOf } from '../../status.ts';
import { groupDigits, round } from '../../text.ts';
import type { FireFacts } from '../fire-facts.ts';
import { isOnTheWay, mostPressing, nearestWildfire } from '../priority.ts';
import type { Report } from '../report.ts';
import { agenciesOf, cautionOf } from './caution.ts';
import { changeSentences } from './change-lines.ts';
import { ENGLISH, type Phrases } from './english.ts';
import { distanceAndDirection, inSentence } from './figures.ts';
import { fireSentence, fromWhom } from './fire-sentence.ts';
import { SPANISH } from './spanish.ts';

export const PHRASES = { en: ENGLISH, es: SPANISH };
export type Language = keyof typeof PHRASES;

const RANKS = { urgent: 1, scope: 2, change: 3, caveat: 4, fire: 5, heat: 6, detail: 7 };

/** Fires after this many are told only if they matter more than their distance says. */
const FIRES_ALWAYS_TOLD = 3;
const LONGEST_SENTENCE = 400;

/** Heat this much nearer than any mapped fire is the news. */
const HEAT_LEADS_BY_MILES = 0.5;

/** The whole text that a phone would get. */
export function reportText(report: Report, words: Phrases = ENGLISH): string {
  const stamp = report.origin ? `${describeOrigin(report.origin)}.` : '';
  const lines = [vital(stamp), vital(reportCaution(report, words)), ...reportLines(report, words, 'phone')];
  return toParts(lines, 'phone').join(' ');
}

export function reportCaution(report: Report, words: Phrases): string {
  const { status, fireSources, heatSources, now } = report;
  return cautionOf({ status, sources: [...fireSources, ...heatSources], place: placeOf(report), now }, words);
}

/** `used` is how much of the first part is already taken. */
export function reportLines(report: Report, words: Phrases, device: Device, used = 0): Line[] {
  const room = Math.min(LONGEST_SENTENCE, roomInPart(device));
  const isUrgent = (fire: FireFacts): boolean => isOnTheWay(fire) || fire === nearestWildfire(report);
  const fires = mostPressing(report).filter((fire, at) => at < FIRES_ALWAYS_TOLD || isUrgent(fire));
  const heat = heatLines(report, words, device);
  const heatMiles = report.hotspots.nearest?.distanceMiles ?? Infinity;
  const heatLeads = fires.length === 0 || heatMiles < (report.fires[0].distanceMiles ?? 0) - HEAT_LEADS_BY_MILES;
  const fireLines = fires.map((fire, at): Line => {
    const isFirst = at === 0 && !heatLeads;
    const rank = isUrgent(fire) ? RANKS.urgent : RANKS.fire;
    return { text: fireSentence(fire, report, words, isFirst ? room - used : room), rank: at === 0 ? VITAL : rank };
  });
  const isInDanger = report.found.spot?.isReader && (fires[0]?.inside || fires[0]?.surrounded);
  return [
    ...(heatLeads ? heat.map(({ text }) => vital(text)) : []),
    ...fireLines.slice(0, 1),
    ...(isInDanger ? [vital(words.inDanger)] : []),
    ...fireLines.slice(1),
    ...(heatLeads ? [] : heat),
    ...changeSentences(report, words).map((text, at) => ({ text, rank: at === 0 ? RANKS.scope : RANKS.change })),
    ...closingLines(report, words),
  ];
}

function heatLines(report: Report, words: Phrases, device: Device): Line[] {
  const { count, nearest } = report.hotspots;
  if (!nearest) return [];
  const { distanceMiles, bearing, trailMile, detectedAt } = nearest;
  const ago = detectedAt ? words.ago(report.now - Date.parse(detectedAt)) : undefined;
  const from = fromWhom(report, words) ?? words.trailMile(String(round(trailMile ?? 0, 1)));
  const seen =
    distanceMiles === null
      ? words.heatInArea(ago)
      : words.heat(words.away(distanceAndDirection(distanceMiles, bearing, words), from), ago);
  const total = device === 'phone' && count && count > 1 ? ` (${words.heatCount(groupDigits(count))})` : '';
  return [{ text: `${seen}, ${words.unconfirmed}${total}.`, rank: RANKS.heat }];
}

/** What was searched, and what the answer does not say. */
function closingLines(report: Report, words: Phrases): Line[] {
  const { status, fires, fireSources, hotspots, warnings } = report;
  const hasList = fireSources.some(hasAnswered);
  if (!hasList && fires.length === 0) {
    const isUnsaid = status === 'partial';
    const unsaid = isUnsaid ? words.unavailable(placeOf(report), agenciesOf(fireSources.filter(isDown), words)) : '';
    return [vital(unsaid), vital(status === 'no-coverage' ? '' : words.tryAgain), vital(words.inDanger)];
  }
  const isPastCoverage = warnings.some(({ code }) => code === 'coverage-edge');
  const lines: (Line | false)[] = [
    hasList && vital(summaryOf(report, words)),
    ...trailLines(report, words),
    isPastCoverage && { text: words.pastCoverage, rank: fires.length > 0 ? RANKS.detail : VITAL },
    status === 'ok' && hotspots.count === null && { text: words.heatNotChecked, rank: RANKS.caveat },
    fires.length > 0 ? { text: words.mayHaveSpread, rank: RANKS.caveat } : vital(words.mayBeMissing),
    vital(words.closures),
  ];
  return lines.filter((line) => line !== false);
}

function isDown({ status }: Report['fireSources'][number]): boolean {
  return status === 'unavailable';
}

function summaryOf(report: Report, words: Phrases): string {
  const { status, fires, fireSources, found } = report;
  const { spot, trail, area, radiusMiles } = found;
  const place = placeOf(report);
  const isBeyondSpot = fires.some(({ distanceMiles }) => (distanceMiles ?? 0) > radiusMiles);
  const around = place && spot && trail && isBeyondSpot ? words.orTrail(place) : place;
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
  const { found, fires, checked, hotspots, status } = report;
  const { trail, spot, sideTracks } = found;
  if (!trail) return [];
  const { milesAhead, trailMiles } = checked;
  const isCrossed = fires.some(({ crossings }) => crossings.length > 0);
  const givesMiles = isCrossed || !!trailMiles || fires.length > 0 || (!spot && !!hotspots.nearest);
  const extent =
    milesAhead === undefined
      ? trailMiles && words.checkedMiles(Math.ceil(trailMiles[0]), Math.floor(trailMiles[1]))
      : words.checkedAhead(Math.floor(milesAhead));
  const mileage =
    trail.mileage === 'official'
      ? { text: words.officialMiles, rank: RANKS.detail }
      : { text: words.measuredMiles, rank: RANKS.scope };
  const lines: (Line | false)[] = [
    status === 'ok' && fires.length > 0 && !isCrossed && { text: words.noneCross, rank: RANKS.detail },
    !!extent && { text: extent, rank: RANKS.urgent },
    givesMiles && mileage,
    sideTracks > 0 && { text: words.mainLine, rank: RANKS.scope },
  ];
  return lines.filter((line) => line !== false);
}

function placeOf({ found: { spot, trail, area } }: Report): string | undefined {
  const name = (spot ?? trail ?? area)?.name;
  return name && inSentence(name);
}
