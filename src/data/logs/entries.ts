import { LINE_CHARACTERS, type LogEntry, withoutColour } from './entry.ts';
import { readJson, readLogfmt } from './fields.ts';
import { isError } from './levels.ts';
import { readAccess, readApacheError, readGlog, readNginxError, readRedis, readSyslogPacket } from './servers.ts';
import { readText } from './text.ts';
import type { TimeReader } from './times.ts';
import { type TracePart, tracePart } from './traces.ts';

export const KEPT_CHARACTERS = 2000;

/** Entries in these formats take one line, so a trace below one starts a new entry, unless that one is an error. */
const ONE_LINE_FORMATS = new Set(['json', 'logfmt', 'access']);
/** After this many unknown lines in a row, they are counted as not understood. */
const MOST_HELD = 20;
/** How rsyslog folds a run of one message. */
const REPEATED = /^message repeated (\d{1,5}) times: \[ ?(?!message repeated)(.+)\]$/;

export interface PlacedLogEntry {
  entry: LogEntry;
  line: number;
  isZoneless: boolean;
}

/** Turns lines into entries: each line starts one, carries on the last, or is counted as not understood. */
export class Assembler {
  notUnderstood = 0;
  firstNotUnderstood?: number;
  readonly #times: TimeReader;
  readonly #emit: (placed: PlacedLogEntry) => void;
  #open?: PlacedLogEntry;
  /** The open entry is a trace that no logger announced. */
  #isOrphan = false;
  /** Python names its exception last. */
  #awaitsException = false;
  #isChained = false;
  /** Unknown lines. If a frame comes next, they were part of its trace. */
  #held: { text: string; line: number }[] = [];

  constructor(times: TimeReader, emit: (placed: PlacedLogEntry) => void) {
    this.#times = times;
    this.#emit = emit;
  }

  add(raw: string, line: number): void {
    const text = tidy(raw);
    const trimmed = text.trimStart();
    if (!trimmed || trimmed.startsWith('```')) return;
    const entry = readLine(trimmed, this.#times);
    const isZoneless = this.#times.wasZoneless;
    if (entry && this.#completes(entry)) return;
    if (entry?.isEnvelope) this.#unwrap({ entry, line, isZoneless });
    else if (entry && this.#standsAlone(entry, text)) this.#begin({ entry, line, isZoneless });
    else this.#follow(text, line);
  }

  end(): void {
    this.#giveUp();
    if (this.#open) this.#emit(this.#open);
    this.#open = undefined;
  }

  /** java.util.logging writes the time and the method on one line, and the level and message on the next. */
  #completes({ time, level, message }: LogEntry): boolean {
    const open = this.#open?.entry;
    if (time !== undefined || !level || open?.time === undefined || open.level) return false;
    const [, source] = /^([\w$]+(?:\.[\w$]+)+) [\w$<>]+$/.exec(open.message) ?? [];
    if (source) Object.assign(open, { level, message, source });
    return !!source;
  }

  /** With no time, "  error: true" may be a line of an object that the entry above printed. */
  #standsAlone({ time }: LogEntry, text: string): boolean {
    const open = this.#open?.entry;
    return time !== undefined || !(tracePart(text) || (/^\s/.test(text) && (open?.time !== undefined || open?.detail)));
  }

  #follow(text: string, line: number): void {
    const part = tracePart(text);
    if (this.#carriesOn(text, part)) return;
    if (this.#held.length === MOST_HELD) this.#giveUp();
    if (startsTrace(part))
      this.#beginTrace({ entry: { format: 'trace', message: text }, line, isZoneless: false }, part);
    else this.#held.push({ text, line });
  }

  /** Syslog and container runtimes stamp every line they pass on, those of a trace too. */
  #unwrap(placed: PlacedLogEntry): void {
    const outer = placed.entry;
    const [, count, repeated] = REPEATED.exec(outer.message) ?? [];
    if (repeated) {
      for (let copy = 0; copy < Number(count); copy++)
        this.#unwrap({ ...placed, entry: { ...outer, message: repeated } });
      return;
    }
    const text = tidy(outer.message);
    const part = tracePart(text);
    let inner = part ? undefined : readLine(text.trimStart(), this.#times);
    if (inner?.isEnvelope) inner = readLine(inner.message.trimStart(), this.#times) ?? inner;
    const mayFollow = !inner || (!!this.#open?.entry.detail && !this.#standsAlone(inner, text));
    if (mayFollow && this.#isSameWriter(outer, part) && this.#carriesOn(text, part)) return;
    if (inner) {
      const isZoneless = outer.time === undefined ? this.#times.wasZoneless : placed.isZoneless;
      this.#begin({ entry: merged(outer, inner), line: placed.line, isZoneless });
    } else if (startsTrace(part)) this.#beginTrace(placed, part);
    else if (text || outer.format === 'text') this.#begin(placed);
  }

  #isSameWriter({ format, source, time }: LogEntry, part?: TracePart): boolean {
    const open = this.#open?.entry;
    if (
      !open ||
      (source && open.source !== source) ||
      Math.abs((time ?? Number.NaN) - (open.time ?? Number.NaN)) > 1000
    )
      return false;
    // An exception with its own timestamp starts a new entry, unless an error has just announced it.
    if (startsTrace(part))
      return this.#awaitsException || this.#isChained || (isError(open.level) && !this.#isOrphan && !open.detail);
    return part !== undefined || format !== 'text' || !!open.detail || this.#isOrphan;
  }

  #carriesOn(text: string, part?: TracePart): boolean {
    const entry = this.#open?.entry;
    if (!entry) return false;
    const isIndented = /^\s/.test(text);
    const isException = this.#awaitsException && !isIndented && (part === 'exception' || /^[\w.]+(?::|$)/.test(text));
    const isGoCall = /^[\w./*()[\]-]{1,200}\([^()]{0,200}\)$/.test(text) && !!entry.detail?.includes('goroutine ');
    if (!part && !isIndented && !isException && !isGoCall) return false;
    if (startsTrace(part) && !isException && !this.#isChained) {
      const isUnannounced = !isError(entry.level) && (part === 'crash' || ONE_LINE_FORMATS.has(entry.format));
      if (isUnannounced || (this.#isOrphan && !(part === 'traceback' && !entry.detail))) return false;
    }
    // An indented line beneath an unknown one is held with it.
    if (!part && this.#held.length > 0 && !isException) return false;
    if (part !== 'frame' && !entry.detail) this.#giveUp();
    for (const held of this.#held.splice(0)) append(entry, held.text);
    append(entry, text);
    if (isException && entry.message.startsWith('Traceback ')) entry.message = text;
    this.#awaitsException = part === 'traceback' || (this.#awaitsException && !isException);
    this.#isChained = text.startsWith('During handling') || text.startsWith('The above exception');
    return true;
  }

  #begin(placed: PlacedLogEntry): void {
    this.end();
    this.#open = placed;
    this.#isOrphan = false;
    this.#awaitsException = false;
    this.#isChained = false;
  }

  #beginTrace(placed: PlacedLogEntry, part?: TracePart): void {
    placed.entry.level ??= /^(?:panic|fatal)/.test(placed.entry.message) ? 'fatal' : 'error';
    this.#begin(placed);
    this.#isOrphan = true;
    this.#awaitsException = part === 'traceback';
  }

  #giveUp(): void {
    if (this.#held.length === 0) return;
    this.firstNotUnderstood ??= this.#held[0].line;
    this.notUnderstood += this.#held.length;
    this.#held = [];
  }
}

function merged(outer: LogEntry, inner: LogEntry): LogEntry {
  // A syslog priority may cover all of a program's output, so the program's own level outranks it. But a level word
  // with no time may be just prose.
  const isProse = inner.format === 'text' && inner.time === undefined && !isError(inner.level);
  return {
    message: inner.message,
    status: inner.status,
    detail: inner.detail,
    format: outer.format === 'text' ? inner.format : outer.format,
    level: isProse ? (outer.level ?? inner.level) : (inner.level ?? outer.level),
    time: outer.time ?? inner.time,
    source: outer.source ?? inner.source,
  };
}

function startsTrace(part?: TracePart): boolean {
  return part === 'crash' || part === 'traceback' || part === 'exception';
}

/** Files joined by `cat` keep their byte-order marks, and one cut by logrotate starts with zeros. */
function tidy(line: string): string {
  const text = withoutColour(line).trimEnd();
  return text[0] === '\0' || text[0] === '\ufeff' ? text.replace(/^[\0\ufeff]+/, '') : text;
}

function append(entry: LogEntry, text: string): void {
  if (!entry.detail) entry.detail = text;
  else if (entry.detail.length < KEPT_CHARACTERS) entry.detail += `\n${text}`;
}

// Each line is tried against every format, since one file can mix them.

function readLine(line: string, times: TimeReader): LogEntry | undefined {
  if (line[0] === '{') return readJson(line, times);
  const start = line.slice(0, LINE_CHARACTERS);
  if (line[0] === '<') return readSyslogPacket(start, times);
  return (
    readLogfmt(start, times) ??
    readNginxError(start, times) ??
    readApacheError(start, times) ??
    readRedis(start, times) ??
    readGlog(start, times) ??
    readText(start, times) ??
    readAccess(start, times)
  );
}
