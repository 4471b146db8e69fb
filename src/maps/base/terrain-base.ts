// `--base terrain`: relief and contours from heights, under the atlas's roads, water and towns.
import { ignoreNamed, sourceFailed } from '../../base/errors.ts';
import { groupDigits } from '../../base/text.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import { METERS_PER_MILE } from '../../geo/measure.ts';
import { type Pixel, Projection, type View } from '../../geo/view.ts';
import { peaksIn } from '../../places/gazetteer/parks-and-peaks.ts';
import { inkScaleOf } from '../../render/scale.ts';
import type { SceneLayer } from '../../render/scene.ts';
import { loadAtlas } from './atlas.ts';
import { LANDFORM_NAMES } from './atlas-style.ts';
import { contoursOf } from './contours.ts';
import { type Base, type BaseSettings, missingTileNotices } from './ground.ts';
import { type Heights, heightsOf } from './heights.ts';
import { shadedRelief } from './relief.ts';
import { heightSource } from './terrain.ts';
import { enlargement, fetchTiles, levelFor } from './tiles.ts';

interface TileFetching {
  inTime<T>(source: string, work: () => Promise<T>): Promise<T>;
  signal?: AbortSignal;
}

const STEP_PIXELS = 2.7;
const FIRST_ZOOM = { contours: 8, names: 9.5 };
/** Height tiles enlarged more than this get no contours, which would be guesses. */
const MOST_ENLARGED = 40;
const LANDFORMS: Record<string, string> = { summit: 'peak', peak: 'peak', lake: 'lake', reservoir: 'lake' };
/** A built-in peak's position may be this far off, so its label moves to the highest ground within this distance. */
const PEAK_SLACK_MILES = 1;

export async function terrainBase(view: View, settings: BaseSettings, fetching: TileFetching): Promise<Base> {
  const step = STEP_PIXELS * inkScaleOf(view);
  const { images, missing, label, credit, isBlurred } = await settings.tape(
    `tiles terrain ${settings.terrain} ${JSON.stringify(view)}`,
    async () => {
      const source = await heightSource(settings.terrain, settings);
      const level = levelFor({ ...view, zoom: view.zoom - Math.log2(step) }, source);
      const tiles = await fetching.inTime(source.label, () => fetchTiles(source, view, fetching.signal, level));
      const isBlurred = enlargement(source, view) > MOST_ENLARGED;
      return { ...tiles, label: source.label, credit: source.credit, isBlurred };
    },
  );
  if (images.length === 0) throw sourceFailed(`${label} has no heights for this view.`);
  const [heights, atlas] = await Promise.all([heightsOf(images, view, step), loadAtlas(view, 'map', missing > 0)]);
  const relief = shadedRelief(heights, new Projection(view).milesPerPixel * METERS_PER_MILE);
  const contours = view.zoom >= FIRST_ZOOM.contours && !isBlurred ? contoursOf(heights, view) : undefined;
  const names = await landforms(view, heights, settings, fetching);
  const credits = [
    contours && `contours every ${groupDigits(contours.intervalFeet)} ft`,
    credit,
    ...names.credits,
    atlas.credit,
  ];
  const blurred = `${label} has no detail this close, so there are no contours. Zoom out, or choose another --base.`;
  const gaps = missingTileNotices({ label, missing });
  return {
    color: atlas.color,
    images: [...atlas.images, await relief],
    layers: [...(contours ? [contours.layer] : []), ...atlas.layers, names.layer],
    credit: credits.filter(Boolean).join('; '),
    notice: gaps.notice,
    needsGrid: isBlurred || (missing > 0 && atlas.needsGrid),
    warnings: [...(isBlurred ? [{ code: 'base-blurred', message: blurred }] : []), ...gaps.warnings],
  };
}

/** The names of peaks and lakes. They are optional, so a failed look-up gives no warning. */
async function landforms(
  view: View,
  heights: Heights,
  { feeds }: BaseSettings,
  { inTime, signal }: TileFetching,
): Promise<{ layer: SceneLayer; credits: string[] }> {
  const projection = new Projection(view);
  const box = projection.bounds();
  const found =
    feeds && view.zoom >= FIRST_ZOOM.names
      ? await inTime('Place names', async () => (await feeds()).places({ box }, signal)).catch(ignoreNamed)
      : undefined;
  const listed = found?.places.filter(({ kind = '' }) => Object.hasOwn(LANDFORMS, kind)) ?? [];
  const builder = new FeaturesBuilder();
  for (const { name, point } of peaksIn(box).filter((peak) => !listed.some(({ name }) => name === peak.name))) {
    const top = highestNear(projection.project(point), PEAK_SLACK_MILES / projection.milesPerPixel, heights);
    builder.addPoint(projection.unproject(top), { name, kind: 'peak' });
  }
  for (const { name, kind = '', points } of listed) builder.addPoint(points[0], { name, kind: LANDFORMS[kind] });
  const credits = [...new Set(listed.flatMap(({ credit }) => credit ?? []))];
  return { layer: { features: builder.build(), style: LANDFORM_NAMES }, credits };
}

function highestNear([x, y]: Pixel, pixels: number, { values, columns, rows, step }: Heights): Pixel {
  let [top, highest]: [Pixel, number] = [[x, y], -Infinity];
  const span = (middle: number, count: number): number[] => [
    Math.max(0, Math.floor((middle - pixels) / step)),
    Math.min(count - 1, Math.ceil((middle + pixels) / step)),
  ];
  const [[west, east], [north, south]] = [span(x, columns), span(y, rows)];
  for (let row = north; row <= south; row++) {
    for (let column = west; column <= east; column++)
      if (values[row * columns + column] > highest)
        [top, highest] = [[column * step, row * step], values[row * columns + column]];
  }
  return top;
}
