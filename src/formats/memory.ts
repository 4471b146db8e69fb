// Node cannot recover from a full heap, so a file within our limits that would fill a small one is refused first.
import { isAscii } from 'node:buffer';
import { UserError } from '../base/errors.ts';
import { describeBytes } from '../base/text.ts';

/** Below this estimate, the heap's size is not checked. */
const SMALL_BYTES = 100e6;
const BYTES_IN_VALUE = 55;
/**
 * Deducted from the heap's limit, which includes space that only new objects may use: this much more on Node 24 than on
 * Node 20.
 */
const NEW_SPACE_BYTES = 144 * 2 ** 20;

/** Returns a check to call while parsing, with the bytes of text and the count of values so far. */
export function memoryCheck(utf8: Buffer, label: string): (textBytes: number, values: number) => void {
  let room: { heap: number; copies: number } | undefined;
  return (textBytes, values) => {
    if (4 * textBytes + BYTES_IN_VALUE * values < SMALL_BYTES) return;
    // The text is held twice, whole and in pieces, and one non-ASCII character can double the size of both.
    room ??= {
      heap: process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit,
      copies: isAscii(utf8) ? 2 : 4,
    };
    if (room.copies * textBytes + BYTES_IN_VALUE * values <= room.heap - NEW_SPACE_BYTES) return;
    throw new UserError(
      'too-large',
      `${label} would not fit in the ${describeBytes(room.heap)} of memory that Node has.`,
      {
        hint: 'Cut it down to the part you need, or set NODE_OPTIONS=--max-old-space-size=4096.',
      },
    );
  };
}
