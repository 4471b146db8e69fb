import { z } from 'zod';
import { UserError, type Warning } from '../../base/errors.ts';
import { warningField } from '../../base/result.ts';
import type { SourceReport } from '../../base/status.ts';
import { clipped, plural, round } from '../../base/text.ts';
import { KEEP_CLEAR, type Look, type StyleLayer } from '../../engine/store/layer.ts';
import { commitLayer } from '../../engine/tools/commit.ts';
import { action } from '../../engine/tools/tool.ts';
import { Collector } from '../../formats/collector.ts';
import { coordinateColumns, pointReader } from '../../formats/values/positions.ts';
import { centerOf, type LonLat } from '../../geo/box.ts';
import type { Features } from '../../geo/features.ts';
import { MOST_LABELLED, pointNames } from '../../maps/looks.ts';
import { columnName } from '../../tables/query-input.ts';
import type { Table } from '../../tables/table.ts';
import { datasetId, datasetOf, inheritedWarnings } from './datasets.ts';

/** A point is a stray if it is this many times further from the median position than 95% of the points are. */
const STRAY_FACTOR = 4;
const NAME_COLUMN = /^(?:(?:station|site|place|store)[_ ]?)?name$|^(?:title|label)$/i;

export const mapDataset = action({
  name: 'map_dataset',
  description:
    "Queue a dataset's rows as points for generate_map. Its latitude and longitude columns are found by name.",
  input: z
    .strictObject({
      datasetId,
      title: z.string().trim().min(1).max(60).optional(),
      latitude: columnName.optional(),
      longitude: columnName.optional(),
    })
    .refine(({ latitude, longitude }) => !latitude === !longitude, 'give both latitude and longitude, or neither'),
  effect: 'adds',
  isLocal: true,
  async run(input, context) {
    const dataset = await datasetOf(context, input.datasetId);
    const { table, source } = dataset;
    const { latitude, longitude } = input;
    const found =
      latitude && longitude ? [table.indexOf(longitude), table.indexOf(latitude)] : coordinateColumns(table.columns);
    if (!found) {
      throw new UserError('no-geometry', `${input.datasetId} has no latitude and longitude columns.`, {
        hint: 'Name them as latitude and longitude, or join it with a dataset that has them.',
      });
    }
    const { features, warnings: skipped } = collectRows(table, found, input.datasetId).finish();
    if (features.count === 0) {
      throw new UserError('no-geometry', `No row of ${input.datasetId} has a position.`, {
        hint: 'Look at its rows with query_dataset.',
      });
    }
    const title = clipped(input.title ?? dataset.title, 120);
    const inherited = inheritedWarnings(dataset);
    const fault = inherited.find(({ code }) => code.startsWith('source-'));
    const warnings = [...skipped, ...strays(features), ...inherited.filter((warning) => warning !== fault)];
    const layer = {
      ...pointsLook(title, features.count),
      title,
      features,
      sources: [reportOn(source, fault)],
      warnings,
      retrievedAt: context.now(),
    };
    const summary = {
      ...(features.count < table.rowCount && { rowsLeftOut: table.rowCount - features.count }),
      ...warningField(warnings),
    };
    return commitLayer(context, { layer, summary }, { request: `map_dataset ${input.datasetId}`, refresh: true });
  },
});

/** A source's fault is printed on the map. */
function reportOn(name: string, fault?: Warning): SourceReport {
  if (!fault) return { name, status: 'ok', asOf: null };
  return { name, status: fault.code === 'source-stale' ? 'stale' : 'partial', asOf: null, problem: fault.message };
}

function collectRows(table: Table, found: number[], label: string): Collector {
  const collector = new Collector(label);
  const columns = found.map((at) => table.column(at));
  const pointOf = pointReader(
    found.map((_, at) => at),
    found.map((at) => table.columns[at]),
  );
  const nameAt = table.columns.findIndex((name) => NAME_COLUMN.test(name));
  const points = Array.from({ length: table.rowCount }, (_, row) =>
    pointOf(columns.map((cells) => String(cells[row] ?? ''))),
  );
  const isOffGlobe = (point?: LonLat): boolean => !!point && Math.abs(point[1]) > 90;
  // When most points are off the globe, the columns are the wrong way round, and the collector says so.
  const areFewOff = points.filter(isOffGlobe).length * 2 < points.length;
  for (const [row, point] of points.entries()) {
    const name = nameAt < 0 ? null : table.column(nameAt)[row];
    // 0, 0 is what a failed geocoder writes.
    if (!point || (point[0] === 0 && point[1] === 0)) collector.skip('row', 'with no position');
    else if (areFewOff && isOffGlobe(point)) collector.skip('row', 'with a latitude past 90');
    else collector.add('Point', [point], name === null ? {} : { name: clipped(String(name), 40) });
  }
  return collector;
}

/** One misplaced row shrinks all the rest into a corner. It is still drawn, since it may be right. */
function strays(features: Features): Warning[] {
  const points = features.indices().map((index) => centerOf(features.box(index)));
  const share = (values: number[], part: number): number =>
    Float64Array.from(values).sort()[Math.floor((values.length - 1) * part)];
  const [lon, lat] = [0, 1].map((axis) =>
    share(
      points.map((point) => point[axis]),
      0.5,
    ),
  );
  const degrees = points.map(([x, y]) => Math.hypot(x - lon, y - lat));
  const reach = Math.max(1, share(degrees, 0.95) * STRAY_FACTOR);
  const far = points.filter((_, at) => degrees[at] > reach);
  if (far.length === 0) return [];
  const example = `latitude ${round(far[0][1], 2)}, longitude ${round(far[0][0], 2)}`;
  const message = `The map is widened by ${plural(far.length, 'point')} far from the rest, as at ${example}. A filter on position would close in.`;
  return [{ code: 'far-points', message }];
}

/** Above this many points, each is drawn smaller. */
const CROWD = 500;

function pointsLook(title: string, count: number): Look {
  const isFew = count <= MOST_LABELLED;
  const points: StyleLayer = {
    id: 'points',
    type: 'circle',
    metadata: KEEP_CLEAR,
    paint: {
      'circle-color': '#5b21b6',
      'circle-radius': isFew ? 10 : count > CROWD ? 4 : 7,
      'circle-stroke-color': '#ffffff',
      'circle-stroke-width': count > CROWD ? 0.75 : 1.5,
    },
  };
  return {
    type: 'points',
    style: isFew ? [points, pointNames('#3b0f80')] : [points],
    legend: [{ label: title, styleIds: ['points'] }],
  };
}
