// Counts a log's entries by level within a time window, and groups its errors by pattern.
import { UserError } from '../../base/errors.ts';
import type { Cell, Table } from '../../tables/table.ts';
import { isError, LOG_LEVELS, levelOfField, NO_LEVEL } from './levels.ts';
import { hasFrames } from './traces.ts';

/** Times here are ISO text of one length, as in the `time` column, and so compare as text. */
export interface LogSurvey {
  total: number;
  /** Worst first. */
  levels: Map<string, number>;
  errorRows: number[];
  /** The latest time in the whole log, whatever the window. */
  last?: string;
  withoutTime: number;
  errorsWithoutTime: number;
  inFuture: number;
  /** Entries below error level that carry a stack trace. */
  quietTraces: number;
}

export interface Issue {
  pattern: string;
  count: number;
  first: string | null;
  last: string | null;
}

const ISO = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

function notALog(problem: string): UserError {
  return new UserError('not-a-log', `That dataset is not a log: ${problem}.`, {
    hint: 'Load the file with retrieve_logs, or use query_dataset.',
  });
}

function columnOf(table: Table, name: string): Cell[] {
  if (!table.columns.includes(name)) throw notALog(`it has no ${name} column`);
  return table.column(table.columns.indexOf(name));
}

/** With no `since`, every entry counts, timed or not. */
export function survey(table: Table, { since, now }: { since?: string; now: string }): LogSurvey {
  const [levels, times] = [columnOf(table, 'level'), columnOf(table, 'time')];
  const details = table.columns.includes('detail') ? columnOf(table, 'detail') : [];
  const names = new Map<Cell, string>();
  const counts = new Map<string, number>();
  const found: LogSurvey = {
    total: 0,
    levels: counts,
    errorRows: [],
    withoutTime: 0,
    errorsWithoutTime: 0,
    inFuture: 0,
    quietTraces: 0,
  };
  for (let row = 0; row < table.rowCount; row++) {
    let level = names.get(levels[row]);
    if (!level) {
      level = levelOfField(levels[row]) ?? NO_LEVEL;
      names.set(levels[row], level);
    }
    const time = times[row];
    if (time === null) {
      found.withoutTime++;
      if (isError(level)) found.errorsWithoutTime++;
      if (since) continue;
    } else {
      if (typeof time !== 'string' || !ISO.test(time)) throw notALog('its times are not as retrieve_logs writes them');
      if (!found.last || time > found.last) found.last = time;
      if (since && time < since) continue;
      if (since && time > now) found.inFuture++;
    }
    found.total++;
    counts.set(level, (counts.get(level) ?? 0) + 1);
    if (isError(level)) found.errorRows.push(row);
    else if (details[row] && hasFrames(String(details[row]))) found.quietTraces++;
  }
  const rank = (level: string): number => [...LOG_LEVELS, NO_LEVEL, level].indexOf(level);
  found.levels = new Map([...counts].sort(([a, m], [b, n]) => rank(a) - rank(b) || n - m));
  return found;
}

/** Commonest first; of two as common, the one seen first. */
export function groupIssues(table: Table, rows: number[]): Issue[] {
  const [patterns, times] = [columnOf(table, 'pattern'), columnOf(table, 'time')];
  const narrow = [...new Set(rows.map((row) => String(patterns[row] ?? '')))];
  const widen = widener(narrow);
  const widest = new Map(narrow.map((pattern) => [pattern, widen(pattern)]));
  const issues = new Map<string, Issue>();
  for (const row of rows) {
    const pattern = widest.get(String(patterns[row] ?? '')) as string;
    const time = times[row] as string | null;
    const issue = issues.get(pattern) ?? { pattern, count: 0, first: time, last: time };
    if (issue.count++ === 0) issues.set(pattern, issue);
    if (time && (!issue.first || time < issue.first)) issue.first = time;
    if (time && (!issue.last || time > issue.last)) issue.last = time;
  }
  return [...issues.values()].sort((a, b) => b.count - a.count);
}

// No mask can know that "alice" is a name, but many patterns that differ in only that word show it. Patterns of at
// least FEWEST_WORDS words are merged when at least FEWEST_VARIANTS of them differ in the same one word.
const FEWEST_WORDS = 4;
const FEWEST_VARIANTS = 8;
const MOST_STUDIED = 5000;

/** Gives, for each pattern, the wider one that it belongs to, or else itself. */
function widener(patterns: string[]): (pattern: string) => string {
  const variants = new Map<string, number>();
  for (const pattern of patterns.slice(0, MOST_STUDIED))
    for (const wider of widerThan(pattern)) variants.set(wider, (variants.get(wider) ?? 0) + 1);
  const common = new Set([...variants].flatMap(([wider, count]) => (count >= FEWEST_VARIANTS ? wider : [])));
  return (pattern) => (common.size > 0 && widerThan(pattern).find((wider) => common.has(wider))) || pattern;
}

/**
 * The pattern with each word but the first replaced by <name> in turn. A status or an exception's name is never
 * replaced.
 */
function widerThan(pattern: string): string[] {
  const words = pattern.split(' ');
  if (words.length < FEWEST_WORDS) return [];
  const isFixed = (word: string, at: number): boolean => at === 0 || /^\d+$|Error|Exception|^E[A-Z]{3,}/.test(word);
  return words.flatMap((word, at) => (isFixed(word, at) ? [] : words.with(at, '<name>').join(' ')));
}
