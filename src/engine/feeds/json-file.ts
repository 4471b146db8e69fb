import { sourceFailed } from '../../base/errors.ts';
import { toUtf8 } from '../../formats/encoding.ts';
import { parseJson } from '../../formats/json/parse.ts';

/** Parses a replay folder's file as plain JSON, for a feed whose data is more than features. */
export function parseFile(bytes: Buffer, label: string): unknown {
  try {
    return parseJson(toUtf8(bytes).toString());
  } catch {
    throw sourceFailed(`${label} is not JSON.`);
  }
}
