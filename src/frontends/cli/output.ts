import { fstatSync, writeFileSync } from 'node:fs';
import chalk, { Chalk, type ChalkInstance, chalkStderr } from 'chalk';
import type { NamedError, Warning } from '../../base/errors.ts';
import type { Status } from '../../base/status.ts';
import { oneLine, printable, wrap } from '../../base/text.ts';
import { withSourceLines } from './trace.ts';

function paintFor(stream: NodeJS.WriteStream, colorful: ChalkInstance): ChalkInstance {
  return stream.isTTY && !process.env.NO_COLOR ? colorful : new Chalk({ level: 0 });
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the colour codes that chalk adds.
const COLOR_CODE = /(\x1b\[\d\d?m)/;

export function writeToStdout(text: string | Uint8Array): void {
  if (!fstatSync(process.stdout.fd).isFile()) {
    process.stdout.write(text);
    return;
  }
  // Node's stream ignores a short write, which would leave half a file on a full disk and exit 0.
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    process.stdout.emit('error', error);
  }
}

/** Results go to stdout; progress, warnings and errors go to stderr. */
export class Output {
  readonly isJson: boolean;
  /** Set by `serve` and `worker`, whose stdout is a log: they must go on answering when it cannot be written. */
  isLog = false;
  readonly paint = paintFor(process.stdout, chalk);
  readonly #paintError = paintFor(process.stderr, chalkStderr);

  constructor(isJson: boolean) {
    this.isJson = isJson;
  }

  /** The terminal's width, or a fixed one for output that must be laid out in a pipe. */
  get width(): number {
    return (process.stdout.isTTY && process.stdout.columns) || 100;
  }

  /** Prints `data` under --json, and otherwise the text. */
  result(data: unknown, text: () => string): void {
    if (this.isJson) this.json(data);
    else this.line(text());
  }

  json(data: unknown): void {
    // JSON.stringify leaves these controls as they are, and a terminal would obey them.
    const escaped = JSON.stringify(data).replace(
      /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    writeToStdout(`${escaped}\n`);
  }

  /** Commands clean the outside text they print. This is the backstop: only colours get through, and only if on. */
  line(text: string): void {
    const pieces = this.paint.level > 0 ? text.split(COLOR_CODE) : [text];
    writeToStdout(`${pieces.map((piece, at) => (at % 2 ? piece : printable(piece))).join('')}\n`);
  }

  /** Prose for a terminal. A pipe gets it unbroken. */
  wrapped(text: string): string {
    return process.stdout.isTTY ? wrap(text, process.stdout.columns || 80) : text;
  }

  note(text: string): void {
    process.stderr.write(`${this.#paintError.dim(printable(text))}\n`);
  }

  warn(warnings: Warning[]): void {
    for (const { message } of warnings)
      process.stderr.write(`${this.#paintError.yellow('warning:')} ${oneLine(message)}\n`);
  }

  /** Warns, and makes the exit code say that the data was not whole. */
  finish({ status, warnings }: { status: Status; warnings: Warning[] }): void {
    this.warn(warnings);
    if (status !== 'ok') process.exitCode = 3;
  }

  fail(error: NamedError): void {
    if (this.isJson) this.json({ error });
    this.failWithoutStdout(error);
  }

  failWithoutStdout(error: NamedError): number {
    process.stderr.write(`${this.#paintError.red('error:')} ${oneLine(error.message)}\n${oneLine(error.hint)}\n`);
    if (error.code === 'internal' && error.cause instanceof Error) this.note(withSourceLines(error.cause.stack ?? ''));
    return error.exitCode;
  }

  /** Aligned columns under a dim heading. */
  table(heading: string[], rows: (string | number)[][]): string {
    const cells = [heading, ...rows].map((row) => row.map((cell) => oneLine(String(cell))));
    const widths = heading.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
    const [first, ...rest] = cells.map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
    return [this.paint.dim(first), ...rest].join('\n');
  }
}
