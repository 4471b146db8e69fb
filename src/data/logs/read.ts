import { UserError, type Warning } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { groupDigits, oneLine, plural, printable } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import { AMBIGUOUS_ZONES } from '../../formats/values/zones.ts';
import { type Cell, Table } from '../../tables/table.ts';
import { Assembler, KEPT_CHARACTERS, type PlacedLogEntry } from './entries.ts';
import { withoutColour } from './entry.ts';
import { NO_LEVEL } from './levels.ts';
import { patternFinder } from './patterns.ts';
import { eachRecord } from './split.ts';
import { type TimeOptions, TimeReader } from './times.ts';

const COLUMNS = ['time', 'level', 'message', 'pattern', 'source', 'status', 'detail', 'line'];

export interface Log {
  table: Table;
  /** Commonest first. */
  formats: string[];
  first?: number;
  last?: number;
  lines: number;
  withoutTime: number;
  withoutZone: number;
  notUnderstood: number;
  assumedYear: boolean;
  warnings: Warning[];
}

export function readLog(utf8: Buffer, label: string, options: TimeOptions): Log {
  const times = new TimeReader(options);
  const rows = new Rows(label);
  const assembler = new Assembler(times, (placed) => rows.add(placed));
  let lines = 0;
  eachRecord(utf8, (line, number) => {
    lines = number;
    assembler.add(line, number);
  });
  assembler.end();
  if (times.ambiguousDate) {
    const [dateOrder, other] = times.ordersSeen;
    if (dateOrder && !other) return readLog(utf8, label, { ...options, dateOrder });
    const date = oneLine(times.ambiguousDate);
    throw new UserError('ambiguous-date', `${label} has the time ${date}, which could be day first or month first.`, {
      hint: 'Give dateOrder: "day-first" or "month-first".',
    });
  }
  const { cells, formats, first, last, withoutTime, withoutZone } = rows;
  const { notUnderstood, firstNotUnderstood } = assembler;
  const warnings: Warning[] = [];
  if (notUnderstood > 0) {
    const message = `${plural(notUnderstood, 'line')} not understood and left out; the first is line ${firstNotUnderstood}.`;
    warnings.push({ code: 'lines-skipped', message });
  }
  const assumed = [
    withoutZone > 0 && !options.timeZone && 'times with no zone as UTC',
    times.ambiguousZone && `${times.ambiguousZone} as ${AMBIGUOUS_ZONES.get(times.ambiguousZone)} time`,
  ].filter(Boolean);
  if (assumed.length > 0)
    warnings.push({ code: 'zone-assumed', message: `Read ${assumed.join(' and ')}; load with timeZone if not.` });
  return {
    table: new Table(COLUMNS, cells, cells[0].length),
    formats: [...formats].sort(([, a], [, b]) => b - a).map(([format]) => format),
    first,
    last,
    lines,
    withoutTime,
    withoutZone,
    notUnderstood,
    assumedYear: times.assumedYear,
    warnings,
  };
}

class Rows {
  readonly cells: Cell[][] = COLUMNS.map(() => []);
  readonly formats = new Map<string, number>();
  first?: number;
  last?: number;
  withoutTime = 0;
  withoutZone = 0;
  readonly #label: string;
  readonly #patternOf = patternFinder();
  readonly #endings = new Array<string>(MINUTE);
  #minute = { start: -1, text: '' };

  constructor(label: string) {
    this.#label = label;
  }

  add({ entry, line, isZoneless }: PlacedLogEntry): void {
    const { format, time, level = NO_LEVEL, source, status } = entry;
    const [times, levels, messages, patterns, sources, statuses, details, lines] = this.cells;
    if (lines.length === LIMITS.logEntries) {
      throw new UserError('too-large', `${this.#label} is over the limit of ${groupDigits(lines.length)} entries.`, {
        hint: 'Keep the end of it, with tail, or split it into several files.',
      });
    }
    this.formats.set(format, (this.formats.get(format) ?? 0) + 1);
    if (time === undefined) this.withoutTime++;
    else {
      this.first = Math.min(time, this.first ?? time);
      this.last = Math.max(time, this.last ?? time);
      if (isZoneless) this.withoutZone++;
    }
    // A JSON message may hold a whole trace, and an entry with no message may have one beneath it.
    const whole = (entry.message.trim() || (entry.detail ?? '').trim()).slice(0, KEPT_CHARACTERS);
    const end = whole.indexOf('\n');
    const message = clean(end < 0 ? whole : whole.slice(0, end));
    const detail = entry.detail ?? (end < 0 ? undefined : whole.slice(end + 1));
    times.push(time === undefined ? null : this.#iso(time));
    levels.push(level);
    messages.push(message);
    patterns.push(this.#patternOf(message, status));
    sources.push(source ? clean(source.slice(0, 200)) : null);
    statuses.push(status ?? null);
    details.push(detail ? printable(withoutColour(detail.slice(0, KEPT_CHARACTERS))) : null);
    lines.push(line);
  }

  /** Always with milliseconds, so that times sort as text. toISOString is slow, so its two halves are kept. */
  #iso(time: number): string {
    const start = Math.floor(time / MINUTE) * MINUTE;
    const within = time - start;
    if (start !== this.#minute.start) this.#minute = { start, text: new Date(start).toISOString().slice(0, 17) };
    this.#endings[within] ??= new Date(within).toISOString().slice(17);
    return this.#minute.text + this.#endings[within];
  }
}

/** Most text is clean already, and is then not copied. */
function clean(text: string): string {
  return /^[ -~]*$/.test(text) && !text.includes('  ') ? text : oneLine(withoutColour(text));
}
