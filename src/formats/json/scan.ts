// JSON.parse would make an array of every position, which is most of the time and memory that a map file costs.
// So lists of positions are lifted out into flat arrays first, and JSON.parse gets what is left.
import { LIMITS } from '../../base/limits.ts';
import { oneLine } from '../../base/text.ts';
import { memoryCheck } from '../memory.ts';
import { tooLarge, unreadable } from '../refusals.ts';
import { parseJson } from './parse.ts';
import { PositionReader } from './positions.ts';

export interface Scanned {
  /** The file's one document, or one for each line of a sequence. */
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

/** In bytes. A shorter list stays in the text, as its placeholder would be no shorter. */
const SHORTEST_LIFTED = 20;
/** An object or a list takes several times the memory of a number. */
const VALUES_IN_CONTAINER = 2;

export function scanJson(bytes: Buffer, label: string, { liftPositions = true } = {}): Scanned {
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
  let liftedBytes = 0;
  const checkMemory = memoryCheck(bytes, label);

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      keyStart = at + 1;
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      keyEnd = at;
    } else if (byte === COMMA) {
      if (++values > LIMITS.values) throw tooLarge(label, 'values');
      if (depth === propertiesDepth) propertiesDepth = Infinity;
    } else if (byte === COLON && liftPositions && depth < propertiesDepth) {
      if (isOneOf(PROPERTY_KEYS, bytes, keyStart, keyEnd)) propertiesDepth = depth;
      const list = isOneOf(POSITION_KEYS, bytes, keyStart, keyEnd) && positions.read(at + 1);
      if (!list || list.end - at < SHORTEST_LIFTED) continue;
      pieces.push(bytes.toString('utf8', copied, at + 1), `{"lifted":${lifted.push(list.parts) - 1}}`);
      liftedBytes += list.end - at;
      copied = list.end;
      at = list.end - 1;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (depth === 0) copied = afterSeparators(bytes, copied, at);
      if (++depth > LIMITS.nesting) throw tooLarge(label, 'nesting');
      values += VALUES_IN_CONTAINER - 1;
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (depth === propertiesDepth) propertiesDepth = Infinity;
      if (--depth > 0) continue;
      checkMemory(at - liftedBytes, values);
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

function parse(text: string, label: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // With positions lifted out, the line and column are not the file's, so the text there is quoted instead.
    const { lineNumber = 1, columnNumber = 0 } = error as { lineNumber?: number; columnNumber?: number };
    const at = text.split('\n', lineNumber - 1).reduce((sum, line) => sum + line.length + 1, columnNumber);
    const excerpt = oneLine(text.slice(Math.max(0, at - 80), at + 10).replace(/\{"lifted":\d+\}/g, '[...]'));
    const problem = error.message.replace(/^JSON5: | at \d+:\d+$/g, '');
    throw unreadable(
      label,
      `is not valid JSON: ${oneLine(problem)}, near ${excerpt.slice(-40)}`,
      'Correct it there, or export the file again from the app that made it.',
    );
  }
}
