import type { Size } from './preview.ts';
import { GAP, textRows } from './rows.ts';

/** The cells that a map takes at the top left of a bubble. */
export interface Slot extends Size {
  /** Whether the words are beside it, or else below. */
  isBeside: boolean;
}

const WIDEST_MAP = 80;
/** Any smaller, and a map only takes up room. */
const NARROWEST_MAP = 14;
const NARROWEST_WORDS = 36;

/** The largest map that leaves room for every word, if any does. `aspect` is its width over its height. */
export function mapSlot(text: string, aspect: number, room: Size): Slot | undefined {
  const heightAt = (columns: number): number => textRows(text, columns).length;
  const above = room.rows - heightAt(room.columns);
  for (let rows = room.rows; rows > 0; rows--) {
    // A row is as high as two columns are wide.
    const columns = Math.floor(rows * 2 * aspect);
    if (columns < NARROWEST_MAP) break;
    if (columns > Math.min(room.columns, WIDEST_MAP)) continue;
    if (rows <= above) return { columns, rows, isBeside: false };
    const beside = room.columns - columns - GAP;
    if (beside >= NARROWEST_WORDS && heightAt(beside) <= room.rows) return { columns, rows, isBeside: true };
  }
  return undefined;
}
