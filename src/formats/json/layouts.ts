// Tables that JSON holds as something other than a list of objects.
import { isObject, type JsonObject } from '../geojson.ts';

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;

export interface JsonTable {
  rows: unknown[];
  /** Set when the rows came from one field of the object. */
  field?: string;
}

/** The table in an object, if it is in one of pandas' layouts, or holds records by id or one list for each column. */
export function tableInObject(object: JsonObject): JsonTable | undefined {
  const rows = splitLayoutRows(object) ?? nestedRows(object) ?? parallelListRows(object);
  if (rows) return { rows };
  return Object.entries(object).flatMap(([field, value]) => {
    const inner = isObject(value) && parallelListRows(value);
    return inner ? [{ rows: inner, field }] : [];
  })[0];
}

function splitLayoutRows({ columns, data, index }: JsonObject): unknown[] | undefined {
  if (!Array.isArray(columns) || !Array.isArray(data) || !data.every(Array.isArray)) return undefined;
  if (!Array.isArray(index) || isCounting(index) || columns.includes('index')) return [columns, ...data];
  return [['index', ...columns], ...data.map((row, at) => [index[at], ...row])];
}

function nestedRows(object: JsonObject): JsonObject[] | undefined {
  const entries = Object.entries(object) as [string, JsonObject][];
  if (!entries.every(([, value]) => isObject(value) && Object.values(value).every(isScalar))) return undefined;
  const keys = [...new Set(entries.flatMap(([, inner]) => Object.keys(inner)))];
  if (keys.length === 0) return undefined;
  // pandas numbers its rows from 0, or else gives every column the same labels.
  const isFull = entries.every(([, inner]) => Object.keys(inner).length === keys.length);
  const areColumns = isCounting(keys) || (isFull && keys.every((key) => /^\d+$/.test(key)));
  if (!areColumns) return entries.map(([key, record]) => ({ key, ...record }));
  const hasIndex = !isCounting(keys);
  return keys.map((key) => ({
    ...(hasIndex && { index: key }),
    ...Object.fromEntries(entries.map(([name, column]) => [name, column[key]])),
  }));
}

/** Row labels that only count from 0 say nothing. */
function isCounting(labels: unknown[]): boolean {
  return labels.every((label, at) => String(label) === String(at));
}

function parallelListRows(object: JsonObject): JsonObject[] | undefined {
  const lists = Object.entries(object) as [string, unknown[]][];
  const length = lists[0]?.[1]?.length;
  const isColumn = (list: unknown): boolean => Array.isArray(list) && list.length === length && list.every(isScalar);
  if (lists.length < 2 || !lists.every(([, list]) => isColumn(list))) return undefined;
  return lists[0][1].map((_, row) => Object.fromEntries(lists.map(([name, list]) => [name, list[row]])));
}
