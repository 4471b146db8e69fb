// The bulletin's fires.csv.

import { type Cell, Table } from '../../tables/table.ts';
import { FORMATS } from '../../tables/write.ts';
import { mileRanges } from '../assess/wording.ts';
import type { FireJson } from '../hazards/fire/json.ts';
import type { ReportJson } from '../report/json.ts';
import type { FindingRow } from '../report/rows.ts';
import { alongTheTrail, rowsOf } from '../report/rows.ts';

type FireRow = FindingRow & { fire: FireJson };

/** An empty cell is unknown. */
const COLUMNS: Record<string, (row: FireRow) => Cell> = {
  name: ({ fire }) => fire.name,
  id: ({ fire }) => fire.id,
  category: ({ fire }) => fire.category,
  trail: ({ trail }) => trail,
  trail_mile: ({ mile }) => mile,
  miles_crossed: ({ crossings }) => mileRanges(crossings, ' to ').join(', ') || null,
  distance_miles: ({ milesAway }) => milesAway,
  acres: ({ fire }) => fire.acres,
  contained_percent: ({ fire }) => fire.containedPercent,
  mapped_at: ({ fire }) => fire.mappedAt,
  acres_grown: ({ fire }) => fire.change?.acresGrown ?? null,
  unlisted_at: ({ fire }) => fire.unlistedAt,
};

export function firesCsv(report: ReportJson): string {
  const fires = alongTheTrail(
    report.fires.flatMap((fire) => rowsOf(fire, report).map((row) => ({ ...row, fire }))),
    report,
  );
  const cells = Object.values(COLUMNS).map((cellOf) => fires.map(cellOf));
  return [...FORMATS.csv(new Table(Object.keys(COLUMNS), cells, fires.length))].join('');
}
