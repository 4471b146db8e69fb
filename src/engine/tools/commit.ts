// Stores a retrieval's layer, dataset or failure in the session, and builds the result that the model sees.

import type { SourceError } from '../../base/errors.ts';
import { mostThatFit, type ToolResult, warningField } from '../../base/result.ts';
import { describeOrigin, problemsOf, sourceWarnings } from '../../base/status.ts';
import { truncate } from '../../base/text.ts';
import { DATA_MISSING } from '../facts/fact.ts';
import { storeDataset } from '../store/datasets.ts';
import { closeGaps, enqueue, recordGap, storeLayer } from '../store/queue.ts';
import { statusOfError } from './failures.ts';
import type { ActionContext, FailedSearch, Retrieved, RetrievedDataset, ToolOutput } from './tool.ts';

const MOST_COLUMNS_TOLD = 100;

export async function commitLayer(
  { workspace: { store }, sessionId }: ActionContext,
  { layer, summary, remember }: Retrieved,
  { request, refresh }: { request: string; refresh: boolean },
): Promise<ToolOutput> {
  const stored = await storeLayer(store, sessionId, layer, request);
  const { layerId, featureCount, bytes, status } = await store.referTo(stored.payload, sessionId, (session) => {
    Object.assign(session.memory, remember);
    closeGaps(session, layer, request);
    return enqueue(session, stored, { refresh, now: store.now() });
  });
  return {
    result: {
      status: 'queued',
      layerId,
      featureCount,
      ...summary,
      ...(layer.origin && { data: describeOrigin(layer.origin) }),
      ...(status !== 'ok' && { warning: `${status}: ${truncate(problemsOf(layer.sources), 240)}`, ref: DATA_MISSING }),
    },
    details: { layer, status, keptBytes: bytes, warnings: [...sourceWarnings(layer), ...layer.warnings] },
  };
}

/** The list of columns takes whatever room the summary leaves. */
export async function commitDataset(
  { workspace: { store }, sessionId }: ActionContext,
  { dataset, summary, status = 'ok' }: RetrievedDataset,
): Promise<ToolOutput> {
  const { datasetId, rowCount, columnCount, bytes } = await storeDataset(store, sessionId, dataset);
  const { table, warnings } = dataset;
  const withColumns = (count: number): ToolResult => ({
    status: 'stored',
    datasetId,
    rowCount,
    columnCount,
    columns: table.columns.slice(0, count),
    ...(count < columnCount && { moreColumns: 'query_dataset with findColumns lists the rest' }),
    ...summary,
    ...warningField(warnings),
  });
  const count = mostThatFit(Math.min(columnCount, MOST_COLUMNS_TOLD), withColumns);
  return { result: withColumns(count), details: { status, warnings, keptBytes: bytes } };
}

export async function commitFailure(
  { workspace: { store }, sessionId }: ActionContext,
  error: SourceError & FailedSearch,
  { request, type }: { request: string; type: string },
): Promise<void> {
  const { box, sources } = error;
  const gap = { type, request, box, sources, status: statusOfError(error), message: error.message, at: store.now() };
  await store.update(sessionId, (session) => recordGap(session, gap));
}
