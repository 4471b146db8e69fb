// The keyword responder for the data tools. It loads a file and answers two questions of a log; the rest needs the model.

import type { ToolResult } from '../base/result.ts';
import { groupDigits, plural, truncate } from '../base/text.ts';
import { liveDatasets } from '../engine/store/datasets.ts';
import type { Turn } from '../engine/turn/turn.ts';

export const DATA_USAGE =
  'Try "load app.log" or "load stations.csv", then "how many errors in the last hour?" or "what are the main issues?". Joins and queries need the model, or ridgetext tools call.';
const SOURCE = /(?:^|\s)(https?:\/\/\S+|\S+\.(?:log|txt|csv|tsv|jsonl?|geojson)(?:\.\d+)?(?:\.gz)?)(?=[?,.]?(?:\s|$))/i;
const WINDOW = /\b(?:last|past) (\d+)? ?(min|h|d)/i;

export async function answerByDataKeywords(turn: Turn): Promise<string[]> {
  const { text } = turn;
  const source = SOURCE.exec(text)?.[1];
  const question = /\b(issues|problems)\b/i.test(text)
    ? 'top_log_issues'
    : /\b(errors|warnings|levels)\b/i.test(text) && 'count_log_levels';
  const said: string[] = [];
  async function call(name: string, input: ToolResult): Promise<ToolResult | undefined> {
    const [{ result, details }] = await turn.callTools([{ name, input }]);
    if (details.error) said.push(`${details.error.message} ${details.error.hint}`);
    return details.error ? undefined : result;
  }

  let datasetId: unknown = liveDatasets(turn.session, turn.now).findLast(({ type }) => type === 'logs')?.datasetId;
  if (source) {
    const isLog = question || /\.log\b|\blogs?\b/i.test(text);
    const stored = await call(isLog ? 'retrieve_logs' : 'retrieve_dataset', { path: source });
    if (!stored) return said;
    datasetId = stored.datasetId;
    said.push(
      `Stored ${datasetId}: ${plural(Number(stored.rowCount), isLog ? 'entry' : 'row', isLog ? 'entries' : 'rows')}.`,
      String(stored.warning ?? ''),
    );
  }
  if (question && datasetId) {
    const [, count = '1', unit] = WINDOW.exec(text) ?? [];
    const result = await call(question, { datasetId, since: unit && count + unit[0].toLowerCase() });
    if (result) said.push(describe(result));
  }
  return said.length > 0 ? said : [DATA_USAGE];
}

function describe(result: ToolResult): string {
  const {
    total,
    errors,
    levels = {},
    issues,
    note,
  } = result as {
    total: number;
    errors: number;
    levels?: Record<string, number>;
    issues?: { pattern: string; count: number }[];
    note?: string;
  };
  const counts = Object.entries(levels).map(([level, count]) => `${groupDigits(count)} ${level}`);
  const commonest = issues
    ?.slice(0, 3)
    .map(({ pattern, count }) => `${groupDigits(count)} x ${truncate(pattern, 100)}`);
  const answer = commonest
    ? [`${plural(errors, 'error')}.`, ...commonest]
    : [
        `${plural(errors, 'error')} in ${plural(total, 'entry', 'entries')}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}.`,
      ];
  return [...answer, note].filter(Boolean).join('\n');
}
