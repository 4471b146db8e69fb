// What the table tools share: naming a dataset, and fitting what they say of it into a result.
import { z } from 'zod';
import type { Warning } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { type Dataset, useDataset } from '../../store/datasets.ts';
import { oneLine, truncate } from '../../text.ts';
import { type ActionContext, type Facts, resultBytes } from '../tool.ts';

/** Under 1 KB by either count of it. */
const MOST_BYTES = LIMITS.toolResultBytes - 25;

export const datasetId = z.string().trim().min(1).max(60);
export const columnName = z.string().min(1).max(300);

export function datasetOf({ workspace, sessionId }: ActionContext, id: string): Promise<Dataset> {
  // biome-ignore lint/correctness/useHookAtTopLevel: it is no React hook
  return useDataset(workspace.store, sessionId, id);
}

export function fits(result: Facts): boolean {
  return resultBytes(result) <= MOST_BYTES;
}

/** The greatest count, up to `most`, whose result fits. */
export function mostThatFit(most: number, resultOf: (count: number) => Facts): number {
  let count = 0;
  while (count < most && fits(resultOf(count + 1))) count++;
  return count;
}

/** On one line, and cut by the bytes that it takes in JSON, which may be six for a character. */
export function clipped(text: string, bytes: number): string {
  const line = oneLine(text.slice(0, bytes * 4));
  for (let length = bytes; ; ) {
    const cut = truncate(line, length);
    const over = Buffer.byteLength(JSON.stringify(cut)) - '""'.length - bytes;
    if (over <= 0) return cut;
    length = cut.length - Math.ceil(over / 6);
  }
}

export function warningFacts(warnings: Warning[]): Facts {
  return warnings.length > 0 ? { warning: clipped(warnings.map(({ message }) => message).join(' '), 200) } : {};
}

/** What is made from an old or incomplete dataset is old or incomplete too. */
export function inheritedWarnings(...datasets: Dataset[]): Warning[] {
  const all = datasets.flatMap(({ warnings }) => warnings);
  const lasting = all.filter(({ code }) => /^(source-.*|file-cut-short|lines-skipped|number-assumed)$/.test(code));
  return [...new Map(lasting.map((warning) => [warning.message, warning])).values()];
}
