// A table of points: a FIRMS download, or anyone's list of places.
import { UserError } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { oneLine, truncate } from '../text.ts';
import type { Collector } from './collector.ts';
import { detectionReader } from './firms-table.ts';
import { FORMATS_HINT, unreadable } from './refusals.ts';
import { readTable } from './table.ts';
import { coordinateColumns, pointReader } from './values/positions.ts';

const LONGEST_NUMBER = 40;

export function collectPoints(utf8: Buffer, into: Collector): undefined {
  const { label } = into;
  const table = readTable(utf8, label, (cells) => coordinateColumns(cells) !== undefined);
  const { columns, rows } = table;
  const found = coordinateColumns(columns);
  if (!found && columns.length < 2) throw unreadable(label, 'is in no format that RidgeText knows', FORMATS_HINT);
  if (!found) {
    throw new UserError(
      'no-geometry',
      `${label} has no latitude and longitude columns, only ${truncate(oneLine(columns.join(', ')), 100)}.`,
      {
        hint: 'Give it a header row that names them, such as: name,lat,lon',
      },
    );
  }
  const pointOf = pointReader(found, columns);
  const others = columns.map((name, at) => ({ name, at })).filter(({ at }) => !found.includes(at));
  const propertiesOf =
    detectionReader(table, label) ??
    ((row: string[]) => Object.fromEntries(others.map(({ name, at }) => [name, asWritten(row[at])])));
  for (const what of table.leftOut) into.skip('row', what);
  for (const row of rows) {
    const point: LonLat | undefined = pointOf(row);
    if (point) into.add('Point', [point], propertiesOf(row));
    else into.skip('feature', 'with no coordinates');
  }
}

/** A number where nothing is lost by it, so that a style can compute with it. 01545 stays text. */
function asWritten(cell: string): string | number {
  return cell.length <= LONGEST_NUMBER &&
    /^-?\d/.test(cell) &&
    String(Number(cell)) === cell.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '')
    ? Number(cell)
    : cell;
}
