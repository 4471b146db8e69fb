// Wraps text into terminal rows and bubbles. This is not left to ink, so that rows can be counted before printing.
import chalk from 'chalk';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { oneLine, printable } from '../../base/text.ts';

const FRAME = '│  │'.length;
const WIDEST = 100;
/** Left free to the right of our bubbles, so that the widest is still seen to be on the left. */
const MARGIN = 2;
/** Between a picture and the words beside it. */
export const GAP = 1;

/** Keeps indentation, and hangs the rest of a long line under it. */
export function textRows(text: string, columns: number): string[] {
  return printable(text)
    .split('\n')
    .flatMap((line) => {
      const indent = ' '.repeat(Math.min(line.length - line.trimStart().length, columns >> 1));
      return wrapAnsi(line, Math.max(2, columns - indent.length), { hard: true })
        .split('\n')
        .map((row) => indent + row);
    });
}

/** Breaks plain text as a terminal does: at the edge, keeping every space and each character whole. */
export function brokenRows(text: string, columns: number): string[] {
  const rows = [''];
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const width = stringWidth(segment);
    if (used + width > columns) {
      rows.push('');
      used = 0;
    }
    rows[rows.length - 1] += segment;
    used += width;
  }
  return rows;
}

export function noteRows(text: string, columns: number): string[] {
  return textRows(text, columns).map((row) => chalk.dim(row));
}

export function warningRows(text: string, columns: number): string[] {
  return textRows(oneLine(text), columns - 2).map((row, at) => chalk.yellow(`${at === 0 ? '!' : ' '} ${row}`));
}

/** On one row, cut short if need be. cli-truncate would let a wide character overhang. */
export function cut(text: string, columns: number): string {
  const row = oneLine(text);
  return stringWidth(row) <= columns ? row : `${brokenRows(row, columns - 1)[0]}…`;
}

export function padded(row: string, columns: number): string {
  return row + ' '.repeat(Math.max(0, columns - stringWidth(row)));
}

export function widthOf(rows: string[]): number {
  return Math.max(0, ...rows.map((row) => stringWidth(row)));
}

/** The hiker's text, on the right as on a phone. */
export function sentRows(text: string, columns: number): string[] {
  const edge = Math.min(columns, WIDEST);
  const inside = Math.floor(edge * 0.8) - FRAME;
  const rows = bubble(textRows(text, inside), inside, chalk.cyan, {});
  const margin = ' '.repeat(Math.max(0, edge - widthOf(rows)));
  return rows.map((row) => margin + row);
}

/** Captions set into a bubble's border, where they take no extra row. */
interface Labels {
  above?: string;
  below?: string;
}

/** How wide the inside of one of our bubbles can be. */
export function insideOf(columns: number): number {
  return Math.min(columns, WIDEST) - MARGIN - FRAME;
}

/** A picture's rows, all of one width. */
interface Inset {
  rows: string[];
  isBeside: boolean;
}

/** Our text, on the left, with its picture in the same bubble. */
export function receivedRows(text: string, columns: number, labels: Labels = {}, inset?: Inset): string[] {
  const inside = insideOf(columns);
  const picture = inset?.rows ?? [];
  if (!inset?.isBeside) return bubble([...picture, ...textRows(text, inside)], inside, chalk.green, labels);
  const indent = widthOf(picture) + GAP;
  const words = textRows(text, inside - indent);
  const length = Math.max(picture.length, words.length);
  const rows = Array.from({ length }, (_, at) => padded(picture[at] ?? '', indent) + (words[at] ?? ''));
  return bubble(rows, inside, chalk.green, labels);
}

function bubble(rows: string[], inside: number, paint: (frame: string) => string, labels: Labels): string[] {
  const [above, below] = [labels.above, labels.below].map((label) => (label ? ` ${cut(label, inside - 2)} ` : ''));
  const width = widthOf([...rows, above, below]);
  const rule = (left: string, label: string, right: string): string =>
    paint(`${left}─`) + chalk.dim(label) + paint(`${'─'.repeat(width - stringWidth(label))}─${right}`);
  return [
    rule('╭', above, '╮'),
    ...rows.map((row) => `${paint('│')} ${padded(row, width)} ${paint('│')}`),
    rule('╰', below, '╯'),
  ];
}
