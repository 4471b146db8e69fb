import { type Cell, Table } from '../data/tables/table.ts';
import { FORMATS } from '../data/tables/write.ts';
import type { Row } from '../report/rows.ts';

type FireRow = Row & { fire: NonNullable<Row['fire']> };

/** An empty cell is unknown. */
const COLUMNS: Record<string, (row: FireRow) => Cell> = {
  name: ({ name }) => name,
  id: ({ fire }) => fire.id,
  category: ({ fire }) => fire.category,
  trail: ({ trail }) => trail,
  trail_mile: ({ mile }) => mile,
  miles_crossed: ({ isOnTrail, miles }) => (isOnTrail ? miles.replaceAll('-', ' to ') : null),
  distance_miles: ({ milesAway }) => milesAway,
  acres: ({ fire }) => fire.acres,
  contained_percent: ({ fire }) => fire.containedPercent,
  mapped_at: ({ fire }) => fire.mappedAt,
  acres_grown: ({ fire }) => fire.change?.acresGrown ?? null,
};

export function firesCsv(rows: Row[]): string {
  const fires = rows.filter((row): row is FireRow => !!row.fire);
  const cells = Object.values(COLUMNS).map((cellOf) => fires.map(cellOf));
  return [...FORMATS.csv(new Table(Object.keys(COLUMNS), cells, fires.length))].join('');
}
