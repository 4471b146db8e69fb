// Ranges of trail miles, as a text gives them.
import { joinStretches, type Stretch } from '../../geo/alongside.ts';
import { SLACK, type Words } from '../../languages/words.ts';
import { listOf } from '../../text.ts';
import type { Report } from '../report.ts';

/** Widened to tenths. Two that then touch cannot be told apart, and become one. */
export function mileRanges(crossings: [number, number][]): string[] {
  const widened = crossings.map(
    ([from, to]): Stretch => [Math.floor(from * 10 + SLACK) / 10, Math.ceil(to * 10 - SLACK) / 10],
  );
  return joinStretches(widened, 0).map((range) => range.join('-'));
}

/** When some must go, those that the hiker will meet first stay. */
export function describeRanges(ranges: string[], count: number, report: Report, words: Words): string {
  if (count >= ranges.length) return listOf(ranges, words.and);
  const { hiker, found } = report;
  const here = hiker && found.trail ? found.trail.toTrailMile(hiker.mile) : Number.parseFloat(ranges[0]);
  const remoteness = (range: string): number => {
    const offsets = range.split('-').map((mile) => (Number(mile) - here) * (hiker?.direction ?? 1));
    const isBehind = !!hiker?.direction && Math.max(...offsets) < 0;
    return Math.min(...offsets.map(Math.abs)) + (isBehind ? 1e6 : 0);
  };
  const kept = ranges.toSorted((a, b) => remoteness(a) - remoteness(b)).slice(0, count);
  return listOf(
    [...ranges.filter((range) => kept.includes(range)), words.moreCrossings(ranges.length - count)],
    words.and,
  );
}
