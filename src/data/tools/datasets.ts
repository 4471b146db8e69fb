// What the table tools share: naming, opening and storing a dataset.
import { z } from 'zod';
import { distinct, type Warning } from '../../base/errors.ts';
import { type Dataset, openDataset, storeDataset } from '../../engine/store/datasets.ts';
import type { ActionContext, ToolOutput } from '../../engine/tools/tool.ts';

export const datasetId = z.string().trim().min(1).max(60);

export function datasetOf({ workspace, sessionId }: ActionContext, id: string): Promise<Dataset> {
  return openDataset(workspace.store, sessionId, id);
}

/** Stores a table that was made from others. The caller adds its own fields to the result. */
export async function storeDerived({ workspace, sessionId }: ActionContext, dataset: Dataset): Promise<ToolOutput> {
  const { datasetId, rowCount, columnCount, bytes } = await storeDataset(workspace.store, sessionId, dataset);
  return {
    result: { status: 'stored', datasetId, rowCount, columnCount },
    details: { warnings: dataset.warnings, keptBytes: bytes },
  };
}

/** What is made from an dataset that is old, incomplete or read by a guess has the same fault. */
export function inheritedWarnings(...datasets: Dataset[]): Warning[] {
  const all = datasets.flatMap(({ warnings }) => warnings);
  return distinct(all.filter(({ code }) => /^(source-.*|file-cut-short|.*-skipped|.*-assumed)$/.test(code)));
}
