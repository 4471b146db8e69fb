// Reading one field of an order, from an agency or from a user's file.

import { oneLine, simplify, truncate } from '../../../base/text.ts';
import { toIso } from '../../../base/time.ts';
import { toTime } from '../../../formats/values/dates.ts';
import type { Properties } from '../../../geo/features.ts';

const LONGEST_LINK = 300;

/** Gives the first of these fields that has a value. */
export type FieldReader = (...names: string[]) => unknown;

/** Case, spaces and underscores do not count. A list has thousands of records, so each one's keys are read once. */
export function fieldsIn(fields: Properties): FieldReader {
  const filled = Object.entries(fields).filter(([, value]) => value !== null && value !== '');
  const byKey = new Map(filled.reverse().map(([key, value]) => [simplify(key).replaceAll(' ', ''), value]));
  return (...names) =>
    names.map((name) => byKey.get(name.toLowerCase().replaceAll(' ', ''))).find((value) => value !== undefined);
}

/** A field as one short line. Double quotes become single, so that they cannot end our quotation of it early. */
export function textOf(value: unknown, length: number): string | null {
  const isText = typeof value === 'string' || typeof value === 'number';
  return (isText && truncate(oneLine(String(value)), length).replace(/["“”„″«»＂]/g, "'")) || null;
}

/** 1973, in milliseconds. A smaller number is in seconds or a spreadsheet's days, and is not read as a time. */
const LEAST_TIME = 1e11;

/** ArcGIS sends milliseconds. */
export function timeOf(value: unknown): string | null {
  const time = typeof value === 'number' ? value : toTime(String(value ?? ''));
  return time && time >= LEAST_TIME && !Number.isNaN(new Date(time).getTime()) ? toIso(time) : null;
}

/** A link that is cut short leads nowhere, so a long one is left out. */
export function linkOf(value: unknown): string | null {
  const text = String(value)
    .trim()
    .replace(/^(?=www\.)/i, 'https://');
  const href = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text).href : null;
  return href && href.length <= LONGEST_LINK ? href : null;
}
