// What the table tools share: naming a dataset, and fitting what they say of it into a result.
import { z } from 'zod';
import { distinct, type Warning } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { type Dataset, openDataset } from '../../store/datasets.ts';
import { clipped } from '../../text.ts';
import { type ActionContext, type Facts, resultBytes } from '../tool.ts';

export const datasetId = z.string().trim().min(1).max(60);
export const columnName = z.string().min(1).max(300);

export function datasetOf({ workspace, sessionId }: ActionContext, id: string): Promise<Dataset> {
  return openDataset(workspace.store, sessionId, id);
}

export function fits(result: Facts): boolean {
  return resultBytes(result) <= LIMITS.toolResultBytes;
}

/** The greatest count, up to `most`, whose result fits. */
export function mostThatFit(most: number, resultOf: (count: number) => Facts): number {
  let count = 0;
  while (count < most && fits(resultOf(count + 1))) count++;
  return count;
}

export function warningFacts(warnings: Warning[]): Facts {
  return warnings.length > 0 ? { warning: clipped(warnings.map(({ message }) => message).join(' '), 200) } : {};
}

/** What is made from an old or incomplete dataset is old or incomplete too. */
export function inheritedWarnings(...datasets: Dataset[]): Warning[] {
  const all = datasets.flatMap(({ warnings }) => warnings);
  return distinct(all.filter(({ code }) => /^(source-.*|file-cut-short|lines-skipped|number-assumed)$/.test(code)));
}
