// Each is empty when there is no such heat.
import type { Device } from '../../sms/parts.ts';
import { groupDigits, round } from '../../text.ts';
import type { HeatFacts } from '../heat-facts.ts';
import { heatLeads } from '../priority.ts';
import type { Report } from '../report.ts';
import type { Phrases } from './english.ts';
import { distanceAndDirection, inSentence } from './figures.ts';
import { besideSideTrack, fromWhom } from './fire-sentence.ts';

export function nearestHeatSentence(report: Report, words: Phrases, device: Device): string {
  const { count, nearest } = report.hotspots;
  if (!nearest) return '';
  const seen = describeNearest(nearest, report, words);
  const total = device === 'phone' && count && count > 1 ? ` (${words.heatCount(groupDigits(count))})` : '';
  return `${seen}, ${words.unconfirmed}${total}.`;
}

/** Short when it follows the nearest heat, which has already said what a detection is worth. */
export function heatOnTheWaySentence(report: Report, words: Phrases): string {
  const heat = report.heatOnTheWay;
  if (!heat) return '';
  const [where, ago] = [whereItIs(heat, words), agoOf(heat, report, words)];
  return heatLeads(report) ? words.moreHeat(where, ago) : `${words.heat(where, ago)}, ${words.unconfirmed}.`;
}

function describeNearest(heat: HeatFacts, report: Report, words: Phrases): string {
  const ago = agoOf(heat, report, words);
  const place = heat.from && inSentence(heat.from);
  if (heat.distanceMiles === null) return words.heatInArea(ago);
  if (place && heat.distanceMiles === 0) return words.heatIn(place, ago);
  return words.heat(whereItIs(heat, words, place ?? fromWhom(report, words)), ago);
}

function whereItIs(heat: HeatFacts, words: Phrases, from?: string): string {
  const { distanceMiles, bearing, trailMile } = heat;
  const reach = distanceAndDirection(distanceMiles ?? 0, bearing, words);
  const where = words.away(reach, from ?? words.trailMile(String(round(trailMile ?? 0, 1))));
  return [where, ...besideSideTrack(heat, words)].join(', ');
}

function agoOf({ detectedAt }: HeatFacts, { now }: Report, words: Phrases): string | undefined {
  return detectedAt ? words.ago(now - Date.parse(detectedAt)) : undefined;
}
