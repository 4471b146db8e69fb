// Outside text as rows of the terminal. They are made here and not by ink, so that they can be counted before printing.
import chalk from 'chalk';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { oneLine, printable } from '../text.ts';

const FRAME = '│  │'.length;
const WIDEST = 100;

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

export function noteRows(text: string, columns: number): string[] {
  return textRows(text, columns).map((row) => chalk.dim(row));
}

export function warningRows(text: string, columns: number): string[] {
  return textRows(oneLine(text), columns - 2).map((row, at) => chalk.yellow(`${at === 0 ? '!' : ' '} ${row}`));
}

/** On one row, cut short if need be. */
export function cut(text: string, columns: number): string {
  return cliTruncate(oneLine(text), Math.max(1, columns));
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
  const rows = bubble(text, Math.floor(edge * 0.8), chalk.cyan, {});
  const margin = ' '.repeat(Math.max(0, edge - widthOf(rows)));
  return rows.map((row) => margin + row);
}

/** Set into a bubble's frame, where they cost no row. */
interface Labels {
  above?: string;
  below?: string;
}

export function receivedRows(text: string, columns: number, labels: Labels = {}): string[] {
  return bubble(text, Math.min(columns, WIDEST), chalk.green, labels);
}

function bubble(text: string, columns: number, paint: (frame: string) => string, labels: Labels): string[] {
  const rows = textRows(text, columns - FRAME);
  const [above, below] = [labels.above, labels.below].map((label) =>
    label ? ` ${cut(label, columns - FRAME - 2)} ` : '',
  );
  const width = widthOf([...rows, above, below]);
  const rule = (left: string, label: string, right: string): string =>
    paint(`${left}─`) + chalk.dim(label) + paint(`${'─'.repeat(width - stringWidth(label))}─${right}`);
  return [
    rule('╭', above, '╮'),
    ...rows.map((row) => `${paint('│')} ${padded(row, width)} ${paint('│')}`),
    rule('╰', below, '╯'),
  ];
}
