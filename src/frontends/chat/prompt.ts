import { stripVTControlCharacters } from 'node:util';
import chalk from 'chalk';
import stringWidth from 'string-width';
import type { EditedLine } from './line-editor.ts';
import { brokenRows } from './rows.ts';

/** Rows that are redrawn in place, and the cell among them where the cursor stands. */
export interface PromptRows {
  rows: string[];
  caret: { x: number; y: number };
}

/** How many rows of a long message the prompt shows. */
export const PROMPT_LINES = 3;
const GUTTER = '› '.length;

export function promptFrame({ text, cursor }: EditedLine, columns: number): PromptRows {
  // The last column is kept for the caret after a full row, or an ellipsis.
  const all = brokenRows(text, columns - GUTTER - 1);
  let [y, index] = [0, cursor];
  while (y < all.length - 1 && index >= all[y].length) index -= all[y++].length;
  const first = Math.max(0, Math.min(y - 1, all.length - PROMPT_LINES));
  const rows = all.slice(first, first + PROMPT_LINES).map((row, at) => {
    const gutter = at > 0 ? '  ' : chalk.cyan('›') + (first > 0 ? '…' : ' ');
    const isCut = at === PROMPT_LINES - 1 && first + PROMPT_LINES < all.length;
    return gutter + row + (isCut ? '…' : '');
  });
  return { rows, caret: { x: GUTTER + stringWidth(all[y].slice(0, index)), y: y - first } };
}

/** How many rows the cursor is below the frame's top, once the terminal has rewrapped the frame to a new width. */
export function rowsAboveCaret({ rows, caret }: PromptRows, columns: number): number {
  const rewrapped = rows.map((row) => brokenRows(stripVTControlCharacters(row).trimEnd(), columns));
  let right = 0;
  const passed = rewrapped[caret.y].slice(0, -1).filter((piece) => {
    right += stringWidth(piece);
    return right <= caret.x;
  });
  return rewrapped.slice(0, caret.y).flat().length + passed.length;
}
