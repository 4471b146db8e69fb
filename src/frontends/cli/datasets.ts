// Datasets, as `layers` shows them.

import { oneLine, plural, truncate } from '../../base/text.ts';
import { toIso } from '../../base/time.ts';
import { findDataset, loadDataset } from '../../engine/store/datasets.ts';
import type { DatasetRef } from '../../engine/store/session.ts';
import type { Table } from '../../tables/table.ts';
import type { Invocation } from './command.ts';

const SAMPLE_ROWS = 3;

/** With a layer's fields too, so that a script can treat every entry of the list alike. */
export function describeDataset({ payload: _, expiresAt, ...fields }: DatasetRef): object {
  const asLayer = { layerId: fields.datasetId, featureCount: fields.rowCount, bbox: null, lengthMiles: 0, asOf: null };
  return { ...asLayer, ...fields, expiresAt: toIso(expiresAt) };
}

export async function isDataset({ app: { store }, sessionId }: Invocation, id: string): Promise<boolean> {
  return (await store.read(sessionId)).datasets.some(({ datasetId }) => datasetId === id);
}

export async function showDataset(invocation: Invocation, id: string): Promise<void> {
  const { output } = invocation;
  const [ref, table] = await open(invocation, id);
  const count = Math.min(SAMPLE_ROWS, table.rowCount);
  const firstValues = (at: number): string => truncate(table.column(at).slice(0, count).join(', '), 46);
  output.result({ ...describeDataset(ref), columns: table.columns, firstRows: recordsOf(table, count) }, () =>
    [
      `${output.paint.bold(id)}: ${oneLine(ref.title)}, ${plural(table.rowCount, 'row')}`,
      output.table(
        ['COLUMN', 'FIRST VALUES'],
        table.columns.map((name, at) => [truncate(name, 30), firstValues(at)]),
      ),
    ].join('\n'),
  );
}

export async function printDatasetRows(invocation: Invocation, id: string): Promise<void> {
  const [, table] = await open(invocation, id);
  invocation.output.json(recordsOf(table, table.rowCount));
}

async function open({ app: { store }, sessionId }: Invocation, id: string): Promise<[DatasetRef, Table]> {
  const ref = findDataset(await store.read(sessionId), id, store.now());
  return [ref, (await loadDataset(store, ref)).table];
}

function recordsOf(table: Table, count: number): object[] {
  return Array.from({ length: count }, (_, row) =>
    Object.fromEntries(table.columns.map((name, at) => [name, table.column(at)[row]])),
  );
}
