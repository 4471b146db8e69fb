import { sourceFailed } from '../../base/errors.ts';
import { toUtf8 } from '../../formats/encoding.ts';
import { parseJson } from '../../formats/json/parse.ts';

/** A replay folder's file that is not features, or not only. */
export function parseFile(bytes: Buffer, label: string): unknown {
  try {
    return parseJson(toUtf8(bytes).toString());
  } catch {
    throw sourceFailed(`${label} is not JSON.`);
  }
}
