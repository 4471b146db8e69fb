// The table of fires that `report` prints to a terminal.

import { groupDigits, round, truncate } from '../../base/text.ts';
import { mileRanges, overallStretch } from '../assess/wording.ts';
import { PLAIN_ENGLISH } from '../languages/words.ts';
import type { ReportJson } from './json.ts';
import { milesCell, rowsOf } from './rows.ts';

export const FIRE_COLUMNS = ['FIRE', 'LEVEL', 'TRAIL MILE', 'EDGE', 'ACRES', 'HELD', 'MAPPED'];

/** The gravest first. Unknown is said, and never left to look like none. */
export function fireCells(report: ReportJson): string[][] {
  const fires = new Map(report.fires.map((fire) => [fire.key, fire]));
  return report.findings.flatMap(({ key, level }) => {
    const fire = fires.get(key);
    if (!fire) return [];
    const { name, category, acres, mappedAcres, containedPercent, stageOfControl, mappedAt, unlistedAt } = fire;
    // A feed writes 0 for a size that nobody has reported.
    const size = acres || mappedAcres;
    const percent = containedPercent === null ? 'unknown' : `${Math.floor(containedPercent)}%`;
    return rowsOf(fire, report).map((row) => {
      const miles = row.crossings.length > 1 ? mileRanges([overallStretch(row.crossings)], ' to ')[0] : milesCell(row);
      return [
        truncate(name, 15) + (category === 'prescribed' && !/\bRX$/.test(name) ? ' RX' : ''),
        level === 'background' ? '' : level,
        report.otherTrails ? `${truncate(row.trail ?? '', 14)} ${miles}` : miles,
        row.where,
        size === null ? 'unknown' : size < 10 ? String(round(size, 1)) : groupDigits(size),
        stageOfControl ? PLAIN_ENGLISH.stages[stageOfControl] : percent,
        unlistedAt ? 'UNLISTED' : (mappedAt?.slice(0, 10) ?? 'unknown'),
      ];
    });
  });
}
