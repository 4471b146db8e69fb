// A report as the lines of a text: the key fact first, and ranked by what may go when room runs out.
import { type Device, type Line, needed, roomInPart, toParts, vital } from '../../sms/parts.ts';
import { smsLength } from '../../sms/plain.ts';
import { describeOrigin, type Origin } from '../../status.ts';
import type { FireFacts } from '../fire-facts.ts';
import { heatLeads, isInDanger, isOnTheWay, mostPressing, nearestWildfire, RANKS } from '../priority.ts';
import type { Report } from '../report.ts';
import { cautionOf } from './caution.ts';
import { changeLines } from './change-lines.ts';
import { closingLines, placeOf } from './closing.ts';
import { ENGLISH, type Phrases } from './english.ts';
import { fireSentence } from './fire-sentence.ts';
import { heatOnTheWaySentence, nearestHeatSentence } from './heat-sentence.ts';
import { SPANISH } from './spanish.ts';

export const PHRASES = { en: ENGLISH, es: SPANISH };
export type Language = keyof typeof PHRASES;

/** Fires after this many are told only if they matter more than their distance says. */
const FIRES_ALWAYS_TOLD = 3;
const LONGEST_SENTENCE = 400;

/** What a chat turn adds to a report. */
export interface Additions {
  /** Set in place of the report's own, to mark data that is not live. */
  stamp?: string;
  /** A fire close to the reader, when the report is of somewhere else. */
  close?: string;
  /** Matters more than a fire some way off, and less than standing in one. */
  lead?: string;
  /** Follows the key fact. */
  after?: Line[];
}

/** The whole text that a phone would get. */
export function reportText(report: Report, words: Phrases = ENGLISH): string {
  return toParts(reportLines(report, words, 'phone'), 'phone').join(' ');
}

export function reportCaution(report: Report, words: Phrases): string {
  const { searchStatus: status, inputFaults, fireSources, heatSources, checked, found, now } = report;
  const place = checked.isTrailMissed ? found.trail?.name : placeOf(report);
  const ofSearch = cautionOf({ status, sources: [...fireSources, ...heatSources], place, now }, words);
  if (inputFaults.length === 0) return ofSearch;
  return `${ofSearch} ${inputFaults.every((fault) => fault.status === 'stale') ? words.oldTrail : words.partialInput}`.trim();
}

export function stampOf(origin?: Origin): string {
  return origin ? `${describeOrigin(origin)}.` : '';
}

export function reportLines(report: Report, words: Phrases, device: Device, additions: Additions = {}): Line[] {
  const { stamp = stampOf(report.origin), close = '', lead = '', after = [] } = additions;
  const caution = reportCaution(report, words);
  const isUrgent = (fire: FireFacts): boolean => isOnTheWay(fire) || fire === nearestWildfire(report);
  const [first, ...others] = mostPressing(report).filter((fire, at) => at < FIRES_ALWAYS_TOLD || isUrgent(fire));
  const room = Math.min(LONGEST_SENTENCE, roomInPart(device));
  const firstCrossing = mostPressing(report).find(isOnTheWay);
  const mustTell = (fire: FireFacts): Line =>
    needed(fireSentence(fire, report, words, { room, isBrief: device === 'sat' }));
  const heat = nearestHeatSentence(report, words, device);
  const isHeatNearest = (report.hotspots.nearest?.distanceMiles ?? Infinity) < (report.fires[0]?.distanceMiles ?? 0);
  const heatAhead = needed(heatOnTheWaySentence(report, words));

  /** Shortened to share a part with what comes before it, unless no form of it would. */
  function firstFireAfter(...before: string[]): string[] {
    const left = Math.min(room, roomInPart(device) - smsLength([...before.filter(Boolean), ''].join(' ')));
    const short = first ? fireSentence(first, report, words, { room: left }) : '';
    return [...before, first && smsLength(short) > left ? fireSentence(first, report, words, { room }) : short];
  }
  function opening(): Line[] {
    if (isInDanger(report))
      return [...[...firstFireAfter(stamp), words.inDanger, close, caution].map(vital), heatAhead];
    if (!heatLeads(report)) return [...firstFireAfter(stamp, close, caution, lead).map(vital), heatAhead];
    return [...[stamp, close, caution, lead, heat].map(vital), heatAhead, ...(first ? [mustTell(first)] : [])];
  }
  return [
    ...opening(),
    ...after,
    ...others.map((fire) =>
      fire === firstCrossing
        ? mustTell(fire)
        : { text: fireSentence(fire, report, words, { room }), rank: isUrgent(fire) ? RANKS.urgent : RANKS.fire },
    ),
    ...(heatLeads(report) ? [] : [{ text: heat, rank: isHeatNearest ? RANKS.scope : RANKS.heat }]),
    ...changeLines(report, words),
    ...closingLines(report, words),
  ];
}
