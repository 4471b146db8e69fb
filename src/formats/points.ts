// A table of places or shapes: a FIRMS download, anyone's list of points, or a column of WKT.
import { UserError } from '../base/errors.ts';
import { oneLine, truncate } from '../base/text.ts';
import type { LonLat } from '../geo/box.ts';
import type { Properties } from '../geo/features.ts';
import type { Collector } from './collector.ts';
import { detectionReader } from './firms-table.ts';
import { FORMATS_HINT, unreadable } from './refusals.ts';
import { readTable, type TextTable } from './table.ts';
import { provenMark, toAmount } from './values/amounts.ts';
import { coordinateColumns, pointReader } from './values/positions.ts';

const LONGEST_NUMBER = 40;
const WKT_POINT = /^(SRID=\d+; ?)?POINT ?(ZM|Z|M)? ?(\( ?[-+.\d]|EMPTY$)/i;
const WKT_SHAPE =
  /^(SRID=\d+; ?)?(MULTI[A-Z]+|LINESTRING|POLYGON|GEOMETRYCOLLECTION|CIRCULARSTRING|COMPOUNDCURVE|CURVEPOLYGON) ?(ZM|Z|M)? ?\(\s{0,9}([-+.\d(]|[A-Z ]{5,20}\()/i;

export async function collectPoints(utf8: Buffer, into: Collector): Promise<undefined> {
  const table = readMapTable(utf8, into.label);
  if (await collectRows(table, into)) return;
  if (table.columns.length < 2) throw unreadable(into.label, 'is in no format that RidgeText knows', FORMATS_HINT);
  throw noCoordinates(table.columns, into.label);
}

export function readMapTable(utf8: Buffer, label: string): TextTable {
  return readTable(utf8, label, (cells) => coordinateColumns(cells) !== undefined);
}

export function noCoordinates(columns: string[], label: string): UserError {
  return new UserError(
    'no-geometry',
    `${label} has no latitude and longitude columns, only ${truncate(oneLine(columns.join(', ')), 100)}.`,
    { hint: 'Give it a header row that names them, such as: name,lat,lon' },
  );
}

/** Returns false, adding nothing, if no column holds coordinates. `numbers` are a workbook's numeric cells. */
export async function collectRows(table: TextTable, into: Collector, numbers?: Set<string>): Promise<boolean> {
  const { columns, rows } = table;
  const holding = (pattern: RegExp): number[] =>
    [...columns.keys()].filter((at) => rows.some((row) => pattern.test(row[at])));
  const named = coordinateColumns(columns);
  // A fire's outline matters more than the latitude and longitude of its origin.
  const shapes = holding(WKT_SHAPE);
  const [wkt] = shapes.length > 0 || named?.length === 2 ? shapes : holding(WKT_POINT);
  const found: number[] | undefined = wkt === undefined ? named : [wkt];
  if (!found) return false;
  if (wkt !== undefined && (WKT_SHAPE.test(columns[wkt]) || WKT_POINT.test(columns[wkt])))
    throw unreadable(
      into.label,
      'has shapes but no header',
      'Add a first row that names the columns, such as: name,WKT',
    );

  const others = columns
    .map((name, at) => ({ name, at }))
    .filter(({ at }) => !found.includes(at) && !shapes.includes(at));
  const propertiesOf = detectionReader(table, into.label) ?? fieldReader(table, others, numbers);
  for (const what of table.leftOut) into.skip('row', what);
  into.skip('column', 'of shapes after the first', Math.max(0, shapes.length - 1));
  if (wkt !== undefined) {
    // A row with no outline may still have a point.
    const point = named && pointReader(named, columns);
    await collectShapes(rows, { at: wkt, point, propertiesOf }, into);
    return true;
  }
  const pointOf = pointReader(found, columns);
  for (const row of rows) addPoint(pointOf(row), propertiesOf(row), into);
  return true;
}

interface ShapeColumn {
  at: number;
  point?: (row: string[]) => LonLat | undefined;
  propertiesOf: (row: string[]) => Properties;
}

async function collectShapes(
  rows: string[][],
  { at, point, propertiesOf }: ShapeColumn,
  into: Collector,
): Promise<void> {
  const { collectWkt } = await import('./well-known.ts');
  for (const [index, row] of rows.entries()) {
    if (collectWkt(row[at], propertiesOf(row), into)) continue;
    // Going on without one leg of a trail would shift every mile after it.
    if (row[at].includes('(') && !/^(SRID=\d+; ?)?(POINT|\()/i.test(row[at])) {
      throw unreadable(
        into.label,
        `has a shape that is damaged or cut short in row ${index + 1}`,
        'A spreadsheet cuts a cell at 32,767 characters. Export the shapes again as GeoJSON.',
      );
    }
    into.unproject = undefined;
    addPoint(point?.(row), propertiesOf(row), into);
  }
}

function addPoint(point: LonLat | undefined, properties: Properties, into: Collector): void {
  if (point) into.add('Point', [point], properties);
  else into.skip('feature', 'with no coordinates');
}

function fieldReader(
  table: TextTable,
  fields: { name: string; at: number }[],
  numbers?: Set<string>,
): (row: string[]) => Properties {
  const readers = decimalCommaColumns(table, numbers).map((hasCommas) => (hasCommas ? withDecimalComma : asWritten));
  return (row) =>
    Object.fromEntries(
      fields.map(({ name, at }) => [name, numbers?.has(row[at]) ? Number(row[at]) : readers[at](row[at])]),
    );
}

/**
 * Whether each column uses a decimal comma. 12.345 is ambiguous, so the column's other cells decide, or else the other
 * columns.
 */
function decimalCommaColumns({ columns, rows, delimiter }: TextTable, numbers?: Set<string>): boolean[] {
  const proves = (mark: string, at: number): boolean =>
    rows.some((row) => {
      const amount = row[at].includes(mark) && !numbers?.has(row[at]) && toAmount(row[at]);
      return amount && provenMark(amount) === mark;
    });
  const commas = columns.map((_, at) => proves(',', at));
  if (!commas.includes(true)) return commas;
  const points = columns.map((_, at) => proves('.', at));
  const isUsual = (delimiter !== ',' || numbers !== undefined) && !points.includes(true);
  return commas.map((hasCommas, at) => isUsual || (hasCommas && !points[at]));
}

function withDecimalComma(cell: string): string | number {
  const amount = /^-?\d[\d\s]*[.,\s]/.test(cell) ? toAmount(cell) : undefined;
  return (amount?.unit ? undefined : amount?.[',']) ?? asWritten(cell);
}

/** The cell as a number if that loses nothing, so that a style can compute with it. 01545 stays text. */
function asWritten(cell: string): string | number {
  return cell.length <= LONGEST_NUMBER &&
    /^-?\d/.test(cell) &&
    String(Number(cell)) === cell.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '')
    ? Number(cell)
    : cell;
}
