// A GeoPackage is an SQLite database. It is opened in memory, and each table of features is read.
import type InitSqlJs from 'sql.js';
import type { Database, SqlValue } from 'sql.js';
import { messageOf, NamedError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { requireUnbundled } from '../base/package.ts';
import { checkPeers } from '../base/peers.ts';
import { oneLine, truncate } from '../base/text.ts';
import type { Collector } from './collector.ts';
import { isKnownCode, unprojectionFor } from './projection/systems.ts';
import { FORMATS_HINT, tooLarge, unreadable } from './refusals.ts';
import { collectWkb } from './well-known.ts';

type SqlRow = Record<string, SqlValue>;

/** The header's two bytes that say whether edits go to a log beside the file. */
const JOURNAL_AT = 18;
const WRITE_AHEAD = 2;
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];
const EMPTY_FLAG = 0x10;
const STORE_ROWS_HINT = 'Store its rows by running: ogr2ogr out.gpkg FILE';

export async function collectGeoPackage(bytes: Buffer, into: Collector): Promise<unknown> {
  checkPeers('Reading a GeoPackage', 'sql.js');
  const { Database } = await (requireUnbundled('sql.js') as typeof InitSqlJs)();
  // The header is changed below, and the turn's log must keep the original bytes for replay.
  const copy = new Uint8Array(bytes);
  if (copy[JOURNAL_AT] === WRITE_AHEAD) {
    copy.fill(1, JOURNAL_AT, JOURNAL_AT + 2);
    const advice = 'so its latest edits may be missing. Close it there, or export a copy.';
    into.warn('file-in-use', `${into.label} may be open in another program, ${advice}`);
  }
  const database = new Database(copy);
  try {
    return collectTables(database, into);
  } catch (error) {
    if (error instanceof NamedError) throw error;
    throw unreadable(
      into.label,
      `is a GeoPackage that RidgeText cannot read (${truncate(oneLine(messageOf(error)), 80)})`,
    );
  } finally {
    database.close();
  }
}

function collectTables(database: Database, into: Collector): unknown {
  const all = (sql: string): SqlRow[] => [...rowsOf(database, sql)];
  // A view, or a virtual table, runs the file's own SQL, which need never end.
  const stored = all(`select name from sqlite_master where type = 'table' and rootpage > 0`);
  const isStored = (table: SqlValue): boolean => stored.some(({ name }) => sameName(name, table));
  if (!isStored('gpkg_contents') || !isStored('gpkg_spatial_ref_sys'))
    throw unreadable(into.label, 'is an SQLite database, but not a GeoPackage', FORMATS_HINT);
  const columns = isStored('gpkg_geometry_columns') ? all('select * from gpkg_geometry_columns') : [];
  const systems = all('select * from gpkg_spatial_ref_sys');
  const hasNoFeatures = ({ table_name }: SqlRow): boolean =>
    !columns.some((row) => sameName(row.table_name, table_name));
  const others = all('select * from gpkg_contents').filter(hasNoFeatures);
  if (others.some(({ data_type }) => data_type === 'features')) throw new Error('a table has no geometry column');
  into.skip('table', 'of pictures or with no geometry', others.length);

  const layers = columns.filter(({ table_name }) => isStored(table_name));
  for (const { table_name } of columns.filter((row) => !layers.includes(row))) {
    const problem = `has a layer that is a query or is missing (${forMessage(table_name)})`;
    if (layers.length === 0) throw unreadable(into.label, problem, STORE_ROWS_HINT);
    into.warn('features-skipped', `${into.label} ${problem}, which was skipped. ${STORE_ROWS_HINT}`);
  }

  const count = { values: 0 };
  for (const { table_name: table, column_name: column, srs_id } of layers) {
    // A damaged page can drop rows with no error.
    if (all(`pragma quick_check(${quoted(table)})`)[0].quick_check !== 'ok') throw new Error('damaged pages');
    const system = systems.find((row) => row.srs_id === srs_id);
    if (!system) throw new Error('no coordinate system');
    into.unproject = unprojectionFor(systemIdentifier(system), into);
    collectTable(database, { table, column, count }, into);
  }
  return layers.length === 1 ? layers[0].table_name : undefined;
}

function collectTable(
  database: Database,
  { table, column, count }: { table: SqlValue; column: SqlValue; count: { values: number } },
  into: Collector,
): void {
  const fields = [...rowsOf(database, `pragma table_info(${quoted(table)})`)];
  const geometry = fields.find(({ name }) => sameName(name, column))?.name;
  if (!geometry) throw new Error('no geometry column');
  const kept = fields.filter(({ name, pk, type }) => name !== geometry && !pk && !/^blob/i.test(String(type)));
  const names = [geometry, ...kept.map(({ name }) => name)].map(quoted);
  for (const row of rowsOf(database, `select ${names} from ${quoted(table)}`)) {
    count.values += kept.length;
    if (count.values > LIMITS.values) throw tooLarge(into.label, 'values');
    const properties = Object.fromEntries(kept.map(({ name, type }) => [name, toJsonValue(row[String(name)], type)]));
    const wkb = wkbOf(row[String(geometry)]);
    if (!wkb) into.skip('feature', 'with no geometry');
    else if (!collectWkb(wkb, properties, into))
      throw unreadable(into.label, `has a shape that RidgeText cannot read in ${forMessage(table)}`);
  }
}

/** A coordinate system's code if we know it, or else its definition. Undefined if the file declares it undefined. */
function systemIdentifier({
  organization,
  organization_coordsys_id: code,
  definition,
  srs_id,
}: SqlRow): SqlValue | undefined {
  if (/^(epsg|esri)$/i.test(String(organization)) && isKnownCode(String(code))) return code;
  if (Number(srs_id) <= 0 || /^(LOCAL_CS\["Undefined SRS|undefined$)/.test(String(definition))) return undefined;
  return definition;
}

/** The well-known binary after the GeoPackage's own header. Undefined for an empty shape. */
function wkbOf(blob: SqlValue): Buffer | undefined {
  if (blob === null) return undefined;
  if (!(blob instanceof Uint8Array)) throw new Error('no geometry');
  const bytes = Buffer.from(blob.buffer, blob.byteOffset, blob.length);
  const envelope = ENVELOPE_BYTES[(bytes[3] >> 1) & 7];
  if (bytes.toString('latin1', 0, 2) !== 'GP' || envelope === undefined) throw new Error('no geometry');
  return bytes[3] & EMPTY_FLAG ? undefined : bytes.subarray(8 + envelope);
}

function toJsonValue(value: SqlValue, type: SqlValue): unknown {
  if (value instanceof Uint8Array) return null;
  return type === 'BOOLEAN' && value !== null ? Boolean(value) : value;
}

/** The statement needs no freeing, as closing the database does that. */
function* rowsOf(database: Database, sql: string): Generator<SqlRow> {
  const statement = database.prepare(sql);
  while (statement.step()) yield statement.getAsObject();
}

const quoted = (name: SqlValue): string => `"${String(name).replaceAll('"', '""')}"`;
const forMessage = (name: SqlValue): string => `"${truncate(oneLine(String(name)), 40)}"`;
const sameName = (a: SqlValue, b: SqlValue): boolean => String(a).toLowerCase() === String(b).toLowerCase();
