// JSON.parse would make an array of every position, which is most of the time and memory that a map file costs.
// So lists of positions are lifted out into flat arrays first, and JSON.parse gets what is left.
import { messageOf } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { oneLine, truncate } from '../../text.ts';
import { tooLarge, unreadable } from '../refusals.ts';
import { PositionReader } from './positions.ts';

export interface Scanned {
  /** One, or one for each line. */
  documents: unknown[];
  /** What each `{"lifted": n}` stands for: lines or rings, as lon, lat, lon, lat... */
  lifted: Float64Array[][];
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const POSITION_KEYS = ['coordinates', 'rings', 'paths'].map((key) => Buffer.from(key));
const PROPERTY_KEYS = ['properties', 'attributes'].map((key) => Buffer.from(key));

/** A shorter list has no room for its stand-in. */
const SHORTEST_LIFTED = 20;
/** An object or a list takes several times the memory of a number. */
const VALUES_IN_CONTAINER = 2;

export function scanJson(bytes: Buffer, label: string): Scanned {
  const positions = new PositionReader(bytes, label);
  const lifted: Float64Array[][] = [];
  const documents: unknown[] = [];
  let pieces: string[] = [];
  let copied = 0;
  let depth = 0;
  let values = 0;
  let propertiesDepth = Infinity;
  let keyStart = 0;
  let keyEnd = 0;

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      keyStart = at + 1;
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      keyEnd = at;
    } else if (byte === COMMA) {
      if (++values > LIMITS.values) throw tooLarge(label, 'values');
      if (depth === propertiesDepth) propertiesDepth = Infinity;
    } else if (byte === COLON && depth < propertiesDepth) {
      if (isOneOf(PROPERTY_KEYS, bytes, keyStart, keyEnd)) propertiesDepth = depth;
      const list = isOneOf(POSITION_KEYS, bytes, keyStart, keyEnd) && positions.read(at + 1);
      if (!list || list.end - at < SHORTEST_LIFTED) continue;
      pieces.push(bytes.toString('utf8', copied, at + 1), `{"lifted":${lifted.push(list.parts) - 1}}`);
      copied = list.end;
      at = list.end - 1;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (depth === 0) copied = afterSeparators(bytes, copied, at);
      if (++depth > LIMITS.nesting) throw tooLarge(label, 'nesting');
      values += VALUES_IN_CONTAINER - 1;
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (depth === propertiesDepth) propertiesDepth = Infinity;
      if (--depth > 0) continue;
      documents.push(parse(pieces.join('') + bytes.toString('utf8', copied, at + 1), label));
      pieces = [];
      copied = at + 1;
    }
  }
  if (depth > 0) throw unreadable(label, 'is JSON that is cut short');
  if (afterSeparators(bytes, copied, bytes.length) < bytes.length)
    throw unreadable(label, 'has text after the end of its JSON');
  return { documents, lifted };
}

function isOneOf(keys: Buffer[], bytes: Buffer, start: number, end: number): boolean {
  for (const key of keys) {
    let same = key.length === end - start;
    for (let at = 0; same && at < key.length; at++) same = key[at] === bytes[start + at];
    if (same) return true;
  }
  return false;
}

/** Between documents: white space, the record separators of a GeoJSON sequence, or a comma. */
function afterSeparators(bytes: Buffer, start: number, end: number): number {
  let at = start;
  while (at < end && (bytes[at] <= 0x20 || bytes[at] === COMMA)) at++;
  return at;
}

/** Strings, so that they are passed over; then what Python and people write that JSON forbids. */
const SLIPS = /("[^"\\]*(?:\\.[^"\\]*){0,10000}")|(-?Infinity|NaN)|,(?=\s{0,200}[\]}])|\/\/[^\n]*/g;

function parse(text: string, label: string, isMended = false): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!isMended)
      return parse(
        text.replace(SLIPS, (_, string, number) => string ?? (number ? 'null' : '')),
        label,
        true,
      );
    // The position is in what was left, not in the file, so the words there stand in for it.
    const [, problem, position] =
      /^(.*?)(?: in JSON at position (\d+).*| is not valid JSON)?$/s.exec(messageOf(error)) ?? [];
    const shown = (part: string): string => part.replace(/\{"lifted":\d+\}/g, '[...]');
    const at = Number(position);
    const near = position
      ? `, near ${shown(text.slice(Math.max(0, at - 80), at)).slice(-30)}${shown(text.slice(at, at + 80)).slice(0, 10)}`
      : '';
    throw unreadable(label, `is not valid JSON: ${truncate(oneLine(problem + near), 160)}`);
  }
}
