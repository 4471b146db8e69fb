// Log summaries as the model sees them: small whatever the data, with a note wherever a zero could mislead.
import type { Warning } from '../../base/errors.ts';
import { fits, type ToolResult } from '../../base/result.ts';
import { clipped, plural } from '../../base/text.ts';
import { describeAge, MINUTE } from '../../base/time.ts';
import type { Table } from '../../tables/table.ts';
import { NO_LEVEL } from './levels.ts';
import { startOfWindow } from './since.ts';
import { groupIssues, type Issue, type LogSurvey, survey } from './summary.ts';

export interface LogQuestion {
  table: Table;
  /** The warnings from loading the log, which qualify every count. */
  warnings: Warning[];
  since?: string;
  timeZone?: string;
  now: number;
}

const MOST_LEVELS = 14;
const PATTERN_BYTES = 160;
const NOTE_BYTES = 440;
/** An entry counts as dated in the future only beyond this, because two machines' clocks differ. */
const SKEW = 5 * MINUTE;

const shortIso = (time: string | null): string | null => time?.replace('.000Z', 'Z') ?? null;
const entries = (count: number): string => plural(count, 'entry', 'entries');

export function countLevels(question: LogQuestion): ToolResult {
  const { found, context } = surveyWindow(question);
  const levels = [...found.levels];
  const others = levels.splice(MOST_LEVELS).reduce((sum, [, count]) => sum + count, 0);
  if (others > 0) levels.push(['(others)', others]);
  return { total: found.total, levels: Object.fromEntries(levels), errors: found.errorRows.length, ...context };
}

export function topIssues(question: LogQuestion): ToolResult {
  const { found, context } = surveyWindow(question);
  const all = groupIssues(question.table, found.errorRows);
  const errors = found.errorRows.length;
  function answerWith(issues: Issue[]): ToolResult {
    const moreErrors = issues.reduce((rest, { count }) => rest - count, errors);
    const more = moreErrors > 0 && { moreIssues: all.length - issues.length, moreErrors };
    return { issues, errors, ...more, ...context };
  }
  let shown: Issue[] = [];
  for (const { pattern, count, first, last } of all) {
    const longer = [
      ...shown,
      { pattern: clipped(pattern, PATTERN_BYTES), count, first: shortIso(first), last: shortIso(last) },
    ];
    if (!fits(answerWith(longer))) break;
    shown = longer;
  }
  return answerWith(shown);
}

function surveyWindow({ table, warnings, since, timeZone, now }: LogQuestion): {
  found: LogSurvey;
  context: ToolResult;
} {
  const start = since?.trim() ? new Date(startOfWindow(since, now, timeZone)).toISOString() : undefined;
  const found = survey(table, { since: start, now: new Date(now + SKEW).toISOString() });
  const { last, withoutTime, quietTraces } = found;
  const unlevelled = found.levels.get(NO_LEVEL);
  const notes = [
    ...(start ? notesOnWindow(found, start, now) : []),
    unlevelled && `${entries(unlevelled)} with no level could be errors.`,
    quietTraces && `${entries(quietTraces)} below error level had a stack trace.`,
    ...warnings.filter(({ code }) => start || code !== 'zone-assumed').map(({ message }) => message),
  ].filter(Boolean);
  const context = {
    ...(start && { since: shortIso(start), logEnds: shortIso(last ?? null) }),
    ...(withoutTime > 0 && { withoutTime }),
    ...(notes.length > 0 && { note: clipped(notes.join(' '), NOTE_BYTES) }),
  };
  return { found, context };
}

function notesOnWindow(found: LogSurvey, start: string, now: number): unknown[] {
  const { last, withoutTime, errorsWithoutTime, inFuture } = found;
  const age = last && Date.parse(last) < now ? `, ${describeAge(now - Date.parse(last))} ago` : '';
  return [
    last &&
      last < start &&
      `The log ends at ${shortIso(last)}${age}, before this window, so zero does not mean healthy.`,
    withoutTime && `Not counted: ${entries(withoutTime)} with no time (${plural(errorsWithoutTime, 'error')}).`,
    inFuture && `Counted: ${entries(inFuture)} dated in the future; check the time zone.`,
  ];
}
