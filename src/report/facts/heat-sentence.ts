// Each gives its fullest form first.
import { inSentence, type Words } from '../../languages/words.ts';
import { groupDigits } from '../../text.ts';
import type { MeasuredHeat } from '../measure/heat.ts';
import type { Report } from '../report.ts';
import { leadingTrail, offMainLine } from './fire-sentence.ts';
import { aheadOrBehind, otherMileName, trailMileName } from './names.ts';

export function nearestHeatSentences(heat: MeasuredHeat, report: Report, words: Words): string[] {
  const { count } = report.hotspots;
  const seen = describeNearest(heat, report, words);
  const [inFull] = words.unconfirmed;
  const total =
    count && count > 1 ? ` (${words.heatCount(groupDigits(count).replaceAll(',', words.thousandsMark))})` : '';
  return [inFull + total, ...words.unconfirmed].map((caveat) => `${seen}, ${caveat}.`);
}

export function heatOnTheWaySentences(heat: MeasuredHeat, report: Report, words: Words): string[] {
  const where = whereItIs(
    heat,
    trailMileName(heat.trailMile, report, words) + aheadOrBehind(heat.milesAhead, report, words),
    report,
    words,
  );
  const ago = agoOf(heat, report, words);
  return words.unconfirmed.map((caveat) => `${words.heat(where, ago)}, ${caveat}.`);
}

/** Whether the nearest detection is also the one beside the way, which is then told once. */
export function isNearestOnTheWay({ hotspots: { nearest }, heatOnTheWay }: Report): boolean {
  const same = ['trailMile', 'trailDistanceMiles', 'detectedAt'] as const;
  return !!nearest && !!heatOnTheWay && same.every((field) => nearest[field] === heatOnTheWay[field]);
}

function describeNearest(heat: MeasuredHeat, report: Report, words: Words): string {
  const { spot } = report.found;
  const ago = agoOf(heat, report, words);
  const place = heat.from && inSentence(heat.from);
  if (heat.distanceMiles === null) return words.heatInArea(ago);
  if (place && heat.distanceMiles === 0) return words.heatIn(place, ago);
  const mile = trailMileName(heat.trailMile, report, words);
  const where = whereItIs(
    heat,
    place ?? (spot ? (spot.isHiker ? words.you : inSentence(spot.name)) : mile),
    report,
    words,
  );
  if (!isNearestOnTheWay(report)) return words.heat(where, ago);
  const beside = words.near(words.distance(heat.trailDistanceMiles ?? 0), mile);
  return words.heat(`${where}, ${beside}${aheadOrBehind(heat.milesAhead, report, words)}`, ago);
}

function whereItIs(heat: MeasuredHeat, from: string, report: Report, words: Words): string {
  const other = leadingTrail(heat, report);
  const { distanceMiles, bearing } = other ?? heat;
  const where = words.away(words.reach(distanceMiles ?? 0, bearing), other ? otherMileName(other, words) : from);
  return [where, ...offMainLine(heat, report, words)].join(', ');
}

function agoOf({ detectedAt }: MeasuredHeat, { now }: Report, words: Words): string | undefined {
  return detectedAt ? words.ago(now - Date.parse(detectedAt)) : undefined;
}
