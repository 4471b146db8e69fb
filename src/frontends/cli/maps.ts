import type { Command } from 'commander';
import { describeBytes, oneLine, round, truncate } from '../../base/text.ts';
import { describeAge, toIso } from '../../base/time.ts';
import type { MapFiles } from '../../engine/store/map-files.ts';
import { findMap } from '../../engine/store/queue.ts';
import type { SavedMap } from '../../engine/store/session.ts';
import { describeMap } from '../../maps/json.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';

export function addMaps(program: Command, terminal: Terminal): void {
  const maps = program
    .command('maps')
    .description("list the session's saved maps")
    .addHelpText(
      'after',
      examples(
        'ridgetext render --sample --trail PCT --fires --save',
        'ridgetext maps',
        'ridgetext maps show map-0',
        'ridgetext render --from map-0 --zoom 12',
      ),
    );
  onRun(maps, terminal, listMaps);
  onRun(maps.command('show <map>').description('its file, view and layers'), terminal, showMap);
}

async function describeSaved(map: SavedMap, mapFiles: MapFiles): Promise<object> {
  return {
    ...describeMap({ ...map, mapUrl: await mapFiles.urlOf(map) }),
    layers: map.layers.map(({ layerId }) => layerId),
    title: map.title,
    createdAt: toIso(map.createdAt),
  };
}

async function listMaps({ app: { store, mapFiles }, sessionId, output }: Invocation): Promise<void> {
  const { maps } = await store.read(sessionId);
  const rows = maps.map(({ mapId, createdAt, view, layers, title }) => [
    mapId,
    `${describeAge(store.now() - createdAt)} ago`,
    view.zoom,
    layers.length,
    truncate(title, 42),
  ]);
  output.result(await Promise.all(maps.map((map) => describeSaved(map, mapFiles))), () =>
    rows.length > 0
      ? output.table(['MAP', 'MADE', 'ZOOM', 'LAYERS', 'TITLE'], rows)
      : 'No maps are saved in this session.',
  );
}

async function showMap({ app: { store, mapFiles }, sessionId, output }: Invocation, [mapId]: string[]): Promise<void> {
  const map = findMap(await store.read(sessionId), mapId);
  const { width, height, center, zoom } = map.view;
  const rows = map.layers.map(({ layerId, featureCount, asOf, status, title }) => [
    layerId,
    featureCount,
    asOf ?? '-',
    status,
    truncate(title, 30),
  ]);
  output.result(await describeSaved(map, mapFiles), () =>
    [
      `${output.paint.bold(map.mapId)}: ${oneLine(map.title)}`,
      oneLine(map.path),
      `${width}x${height}, ${describeBytes(map.bytes)}, zoom ${zoom} at ${round(center[1], 4)},${round(center[0], 4)}, made ${toIso(map.createdAt)}`,
      output.table(['LAYER', 'FEATURES', 'AS OF', 'STATUS', 'WHAT'], rows),
    ].join('\n'),
  );
}
