import type { Command } from 'commander';
import { describeOrigin } from '../../base/status.ts';
import { describeBytes, groupDigits, oneLine, plural, round, truncate } from '../../base/text.ts';
import { describeAge, toIso } from '../../base/time.ts';
import { liveDatasets } from '../../engine/store/datasets.ts';
import { expiredLayers, findLayer, liveLayers, loadLayer, noSuchLayer } from '../../engine/store/queue.ts';
import type { LayerRef, Session } from '../../engine/store/session.ts';
import { toGeoJsonBox } from '../../geo/box.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { describeDataset, isDataset, printDatasetRows, showDataset } from './datasets.ts';
import { addLayerEdits } from './layer-edits.ts';

const SAMPLE_FEATURES = 5;

export function addLayers(program: Command, terminal: Terminal): void {
  const layers = program
    .command('layers')
    .description('list, inspect or change queued layers and datasets')
    .addHelpText(
      'after',
      examples(
        'ridgetext queue trail PCT --sample --session debug',
        'ridgetext layers --session debug',
        'ridgetext layers show trail-0 --session debug',
        'ridgetext layers export trail-0 --session debug > trail.geojson',
        'ridgetext layers clear --session debug',
      ),
    );
  onRun(layers, terminal, listLayers);
  onRun(
    layers.command('show <layer>').description('its sources, extent and style, and a preview'),
    terminal,
    showLayer,
  );
  onRun(
    layers.command('export <layer>').description('print it as GeoJSON, or a dataset as a JSON list'),
    terminal,
    exportLayer,
  );
  addLayerEdits(layers, terminal);
  onRun(layers.command('rm <layer>').description('take it off the queue'), terminal, removeLayer);
  onRun(
    layers.command('clear').description('empty the queue and free its room; also resets a damaged session'),
    terminal,
    clearLayers,
  );
}

async function listLayers({ app: { store }, sessionId, output }: Invocation): Promise<void> {
  const session = await store.read(sessionId);
  const now = store.now();
  const layers = liveLayers(session, now);
  const rows = layers.map(({ layerId, featureCount, bytes, expiresAt, title, status }) => [
    layerId,
    groupDigits(featureCount),
    describeBytes(bytes),
    describeAge(expiresAt - now),
    truncate(status === 'ok' ? title : `[${status}] ${title}`, 40),
  ]);
  const datasets = liveDatasets(session, now);
  for (const { datasetId, rowCount, bytes, expiresAt, title } of datasets)
    rows.push([
      datasetId,
      plural(rowCount, 'row'),
      describeBytes(bytes),
      describeAge(expiresAt - now),
      truncate(title, 36),
    ]);
  output.result([...layers.map(describe), ...datasets.map(describeDataset)], () =>
    rows.length > 0
      ? output.table(['LAYER', 'FEATURES', 'SIZE', 'EXPIRES', 'WHAT (bottom layer first)'], rows)
      : `No layers are queued. Try: ridgetext ${session.maps.length > 0 ? 'maps show last' : 'queue --help'}`,
  );
  output.warn(
    expiredLayers(session, now).map(({ layerId }) => ({
      code: 'layer-expired',
      message: `${layerId} expired before it was drawn.`,
    })),
  );
  output.warn(session.gaps.map(({ status, message }) => ({ code: `source-${status}`, message })));
}

async function showLayer(invocation: Invocation, [layerId]: string[]): Promise<void> {
  if (await isDataset(invocation, layerId)) return showDataset(invocation, layerId);
  const {
    app: { store },
    sessionId,
    output,
  } = invocation;
  const ref = findLayer(await store.read(sessionId), layerId, store.now());
  const layer = await loadLayer(store, ref);
  const { features, style, sources, warnings, searched, origin } = layer;
  const shown = {
    ...describe(ref),
    data: origin && describeOrigin(origin),
    vertexCount: features.geometry.coords.length / 2,
    searched: searched && toGeoJsonBox(searched).map((edge) => round(edge, 4)),
    names: features.properties.flatMap(({ name }) => (name ? String(name) : [])).slice(0, SAMPLE_FEATURES),
  };
  output.result({ ...shown, sources, warnings, style }, () => {
    const rows = Object.entries(shown).filter(
      ([, value]) => value !== undefined && value !== null && String(value) !== '',
    );
    const lines = [
      ...rows.map(([field, value]) => [
        field,
        Array.isArray(value)
          ? value.map((each) => (typeof each === 'number' ? round(each, 4) : each)).join(', ')
          : value,
      ]),
      ...sources.map(({ name, status, problem }) => ['checked', `${name}: ${status}${problem ? ` (${problem})` : ''}`]),
      ...warnings.map(({ message }) => ['warning', message]),
      ['style', `${style.map(({ id, type }) => `${id} (${type})`).join(', ')}; --json prints it whole`],
    ];
    return lines
      .map(([field, value]) => `${output.paint.dim(String(field).padEnd(13))}${oneLine(String(value))}`)
      .join('\n');
  });
  if (process.stdout.isTTY && !output.isJson)
    await (await import('./layer-preview.ts')).previewLayer(invocation, layer);
}

async function exportLayer(invocation: Invocation, [layerId]: string[]): Promise<void> {
  if (await isDataset(invocation, layerId)) return printDatasetRows(invocation, layerId);
  const {
    app: { store },
    sessionId,
    output,
  } = invocation;
  const { features } = await loadLayer(store, findLayer(await store.read(sessionId), layerId, store.now()));
  output.json((await import('../../geo/geojson.ts')).toGeoJson(features));
}

async function removeLayer({ app: { store }, sessionId, output }: Invocation, [layerId]: string[]): Promise<void> {
  const { removeAndFree } = await import('../../engine/store/remove.ts');
  await removeAndFree(store, sessionId, 'update', (session) => {
    const held = heldIn(session);
    if (!held.some((layer) => layer.layerId === layerId)) throw noSuchLayer(layerId, held);
    session.datasets = session.datasets.filter(({ datasetId }) => datasetId !== layerId);
    session.queue = session.queue.filter((layer) => layer.layerId !== layerId);
  });
  output.result({ removed: [layerId] }, () => `Removed ${layerId}.`);
}

async function clearLayers({ app: { store }, sessionId, output }: Invocation): Promise<void> {
  const { removeAndFree } = await import('../../engine/store/remove.ts');
  const removed = await removeAndFree(store, sessionId, 'repair', (session) => {
    const held = heldIn(session);
    Object.assign(session, { queue: [], datasets: [], gaps: [] });
    return held.map(({ layerId }) => layerId);
  });
  output.result({ removed }, () => `Removed ${plural(removed.length, 'layer')}.`);
}

function heldIn({ queue, datasets }: Session): { layerId: string }[] {
  return [...queue, ...datasets.map(({ datasetId }) => ({ layerId: datasetId }))];
}

function describe({
  payload: _payload,
  shared: _shared,
  request: _request,
  fetchedAt: _fetchedAt,
  expiresAt,
  ...fields
}: LayerRef & { expiresAt?: number }): object {
  return { ...fields, expiresAt: expiresAt === undefined ? null : toIso(expiresAt) };
}
