import type Json5 from 'json5';
import { requireUnbundled } from '../../base/package.ts';

let json5: typeof Json5 | undefined;

/**
 * JSON, or JSON5 for what Python and people write: NaN, trailing commas, comments, single quotes and bare keys.
 * NaN and Infinity become null. JSON5 is many times slower, so it gets only what JSON.parse rejects.
 */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    json5 ??= requireUnbundled('json5') as typeof Json5;
    return json5.parse(text, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? null : value));
  }
}
