import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import type { ToolResult } from '../../base/result.ts';
import { clipped } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import { action, retriever, type Tool } from '../../engine/tools/tool.ts';
import { gunzipped, isZip } from '../../formats/archive.ts';
import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8 } from '../../formats/encoding.ts';
import { type FileAccess, readInput } from '../../formats/input.ts';
import { unreadable } from '../../formats/refusals.ts';
import { countLevels, type LogQuestion, topIssues } from '../logs/answers.ts';
import { datasetId, datasetOf } from './datasets.ts';
import { isUrl } from './download.ts';

const FORMATS_HINT =
  'retrieve_logs reads JSON lines, logfmt, syslog, log4j or Python style, nginx, Apache and Redis logs. For a table, use retrieve_dataset.';

export const retrieveLogs = retriever({
  name: 'retrieve_logs',
  description:
    'Load a log file once, as a dataset with a row for each entry. Then ask count_log_levels, top_log_issues or query_dataset, as often as needed.',
  input: z.strictObject({
    path: z.string().min(1).max(1000).describe('A log file, plain or gzipped'),
    timeZone: z
      .string()
      .trim()
      .min(1)
      .max(40)
      .optional()
      .describe('For times that name no zone, such as America/Los_Angeles or -07:00. Default: UTC'),
    dateOrder: z.enum(['day-first', 'month-first']).optional().describe('Only for dates such as 03/04/2026'),
  }),
  isLocal: true,
  async retrieve({ path, timeZone, dateOrder }, { files, now }) {
    const [{ utf8, label }, { readLog }] = await Promise.all([readLogFile(path, files), import('../logs/read.ts')]);
    const log = readLog(utf8, label, { now: now(), timeZone, dateOrder });
    const { table, warnings, formats, first, last, lines, withoutTime, notUnderstood } = log;
    if (table.rowCount === 0 && notUnderstood === 0)
      throw unreadable(label, 'is empty', 'If the log was just rotated, load the file before it.');
    if (table.rowCount === 0)
      throw new UserError('not-a-log', `No line of ${label} reads as a log entry.`, { hint: FORMATS_HINT });
    return {
      dataset: { type: 'logs', title: label, source: label, table, warnings, timeZone },
      summary: {
        formats,
        first: first === undefined ? null : toIso(first),
        last: last === undefined ? null : toIso(last),
        lines,
        withoutTime,
        notUnderstood,
        ...(log.withoutZone > 0 && { timeZone: timeZone ?? 'UTC (assumed)' }),
        ...(log.assumedYear && { year: 'assumed: the latest that is not in the future' }),
      },
    };
  },
});

async function readLogFile(path: string, files: FileAccess): Promise<{ utf8: Buffer; label: string }> {
  if (isUrl(path))
    throw new UserError('bad-input', 'A log is read from a file, and not from a URL.', {
      hint: 'Download it, and give its path.',
    });
  const input = await readInput(path, files);
  const label = clipped(input.label, 100);
  const bytes = gunzipped(input.bytes, label);
  if (isZip(bytes)) throw unreadable(label, 'is a zip file', 'Unzip it, and load the log inside.');
  // A log that was cut while its program ran starts with zeros.
  const start = bytes[0] === 0 && bytes[1] === 0 ? bytes.findIndex((byte) => byte !== 0) : 0;
  const utf8 = toUtf8(bytes.subarray(start < 0 ? bytes.length : start));
  if (isBinary(utf8)) throw unreadable(label, NOT_TEXT, `${SAVE_AS_UTF8} ${FORMATS_HINT}`);
  return { utf8, label };
}

const question = z.strictObject({
  datasetId: datasetId.describe('From retrieve_logs'),
  since: z
    .string()
    .max(60)
    .optional()
    .describe('Such as 1h, 30m or 2 days, counted back from now; or an ISO time. Default: the whole log'),
});

function summaryTool(name: string, description: string, answer: (question: LogQuestion) => ToolResult): Tool {
  return action({
    name,
    description,
    input: question,
    effect: 'reads',
    isLocal: true,
    async run({ datasetId, since }, context) {
      const { table, warnings, timeZone } = await datasetOf(context, datasetId);
      return { result: answer({ table, warnings, since, timeZone, now: context.now() }) };
    },
  });
}

export const countLogLevels = summaryTool(
  'count_log_levels',
  "Count a log's entries by level. `errors` adds up error and worse, such as fatal. Pass on any note.",
  countLevels,
);

export const topLogIssues = summaryTool(
  'top_log_issues',
  "A log's errors (and worse) grouped by pattern, commonest first, with numbers, ids and addresses masked. Pass on any note.",
  topIssues,
);
