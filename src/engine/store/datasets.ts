import { UserError, type Warning } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { type Cell, Table } from '../../tables/table.ts';
import { pack, parseSection, unpack } from './payload.ts';
import { checkRoom, liveLayers } from './queue.ts';
import type { DatasetRef, Session } from './session.ts';
import { LAYER_LIFETIME, type Store } from './store.ts';

/** A table in the store. Reading one does not consume it. */
export interface Dataset {
  /** The start of its id, such as "dataset" or "logs". */
  type: string;
  title: string;
  /** The file, service or dataset that it came from. */
  source: string;
  table: Table;
  warnings: Warning[];
  /** For a log: the time zone that it was read in, if one was given. */
  timeZone?: string;
}

type DatasetHeader = Omit<Dataset, 'table'> & Pick<Table, 'columns' | 'rowCount'>;

/** Each column is a section of JSON, parsed when first read. */
export async function storeDataset(store: Store, sessionId: string, { table, ...rest }: Dataset): Promise<DatasetRef> {
  const { columns, rowCount } = table;
  const sections = columns.map((_, index) => Buffer.from(JSON.stringify(table.column(index))));
  const bytes = pack({ ...rest, columns, rowCount } satisfies DatasetHeader, sections);
  const payload = await store.putPayload(sessionId, bytes);
  const { type, title, source } = rest;
  const stored = { type, title, source, payload, rowCount, columnCount: columns.length, bytes: bytes.length };
  return store.referTo(payload, sessionId, (session) => {
    const now = store.now();
    const ref = { datasetId: `${type}-${session.counter++}`, ...stored, expiresAt: now + LAYER_LIFETIME };
    session.datasets = [...liveDatasets(session, now), ref];
    checkRoom([...liveLayers(session, now), ...session.datasets]);
    return ref;
  });
}

export function liveDatasets({ datasets }: Session, now: number): DatasetRef[] {
  return datasets.filter(({ expiresAt }) => expiresAt > now);
}

/** Loads a dataset and renews its lifetime, so that it cannot expire in the middle of a piece of work. */
export async function openDataset(store: Store, sessionId: string, datasetId: string): Promise<Dataset> {
  const ref = await store.update(sessionId, (session) =>
    Object.assign(findDataset(session, datasetId, store.now()), { expiresAt: store.now() + LAYER_LIFETIME }),
  );
  await store.extendPayload(ref.payload, LAYER_LIFETIME);
  return loadDataset(store, ref);
}

export async function loadDataset(store: Store, { payload, datasetId }: DatasetRef): Promise<Dataset> {
  const what = `The data of ${datasetId}`;
  const { header, sections } = unpack<DatasetHeader>(await store.getPayload(payload, datasetId), what);
  const { columns, rowCount, ...rest } = header;
  const cells = sections.map((section) => () => parseSection<Cell[]>(section, what));
  return { ...rest, table: new Table(columns, cells, rowCount) };
}

export function findDataset(session: Session, datasetId: string, now: number): DatasetRef {
  const live = liveDatasets(session, now);
  const found = live.find((dataset) => dataset.datasetId === datasetId);
  if (found) return found;
  const name = truncate(oneLine(datasetId), 40);
  if (session.datasets.some((dataset) => dataset.datasetId === datasetId)) {
    throw new UserError('dataset-expired', `${name} has expired.`, {
      hint: 'A dataset lasts 30 minutes from its last use. Retrieve it again.',
    });
  }
  const ids = live.slice(-12).map((dataset) => dataset.datasetId);
  throw new UserError('dataset-not-found', `There is no dataset ${name}.`, {
    hint: ids.length > 0 ? `Choose from ${ids.join(', ')}.` : 'Retrieve one first.',
  });
}
