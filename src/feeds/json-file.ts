import { sourceFailed } from '../errors.ts';

/** A replay folder's file that is not features, or not only. */
export function parseFile(bytes: Buffer, label: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw sourceFailed(`${label} is not JSON.`);
  }
}
