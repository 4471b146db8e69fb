import { type CellSize, type Graphics, graphicsOf } from './preview.ts';

/** The terminal, as it is at this moment. */
export interface Display extends CellSize {
  graphics: Graphics;
}

/** A finished part of the chat, printed once. Its rows are safe to print and already fit the display. */
export interface ScreenEntry {
  rows: string[];
  /** Written after the rows. Image escapes cannot go through ink's layout. */
  picture?: string;
}

/** The prompt, and the row under it where ink rests the cursor. */
export const PROMPT_ROWS = 2;

/** To a terminal, a count of 0 means 1. */
export function cursorUp(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : '';
}

export function currentDisplay(): Display {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24, graphics: graphicsOf() };
}
