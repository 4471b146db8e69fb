// Tables that JSON holds as something other than a list of objects.
import { isObject, type JsonObject } from '../geojson.ts';

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Its rows, if an object is a table in one of pandas' layouts, records by their ids, or lists side by side. */
export function rowsOfLayout(object: JsonObject): unknown[] | undefined {
  const { columns, data } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) return [columns, ...data];
  const entries = Object.entries(object);
  if (entries.length > 0 && entries.every(([, value]) => isObject(value) && Object.values(value).every(isPlain))) {
    const inner = entries as [string, JsonObject][];
    const rows = Object.keys(inner[0][1]);
    if (rows.length === 0) return undefined;
    // pandas numbers its rows, and nobody numbers their fields.
    return rows.every((row) => /^\d+$/.test(row))
      ? rows.map((row) => Object.fromEntries(inner.map(([name, column]) => [name, column[row]])))
      : inner.map(([key, record]) => ({ key, ...record }));
  }
  return [object, ...Object.values(object).filter(isObject)].map(sideBySide).find(Boolean);
}

function sideBySide(object: JsonObject): JsonObject[] | undefined {
  const lists = Object.entries(object) as [string, unknown[]][];
  const length = lists[0]?.[1]?.length;
  const isColumn = (list: unknown): boolean => Array.isArray(list) && list.length === length && list.every(isPlain);
  if (lists.length < 2 || !lists.every(([, list]) => isColumn(list))) return undefined;
  return lists[0][1].map((_, row) => Object.fromEntries(lists.map(([name, list]) => [name, list[row]])));
}
