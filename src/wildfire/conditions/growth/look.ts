// A progression map: each outline over the later ones, from pale for the oldest to red for the newest ground.
import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { groupDigits, round } from '../../../base/text.ts';
import { toIso } from '../../../base/time.ts';
import { KEEP_CLEAR, type Layer, type Look, type StyleLayer } from '../../../engine/store/layer.ts';
import { centerOf } from '../../../geo/box.ts';
import { FeaturesBuilder } from '../../../geo/builder.ts';
import type { Features } from '../../../geo/features.ts';
import { localTime } from '../../../places/local-time.ts';
import { readFire } from '../../hazards/fire/fire.ts';
import { distinctStages, type Series } from './series.ts';

/** The properties of a growth layer's features, which come newest first. */
export type GrowthOutline = {
  name: string;
  /** Its date or, where that cannot be trusted, its number. */
  label: string;
  outline: number;
  acres: number;
  mappedAt: string | null;
  /** An index into the colours. */
  band: number;
};

export const GROWTH_TYPE = 'growth';
const MOST_OUTLINES = 24;
/** Darker with each step, so that the order holds in greyscale. */
const COLORS = ['#fff3bf', '#fdd37a', '#fba446', '#f06a2a', '#d62f1e', '#9e0f17'];

export function growthFeatures(series: Series): Features {
  const { features, outlineCount } = series;
  const stages = series.stages.length > 0 ? distinctStages(series, MOST_OUTLINES) : [];
  const bands = Math.min(COLORS.length, stages.length);
  const builder = new FeaturesBuilder();
  for (const [at, { index, number, acres, time }] of [...stages.entries()].reverse()) {
    const local = time && localTime(time, centerOf(features.box(index)));
    const place = bands > 1 ? Math.floor((at * bands) / stages.length) / (bands - 1) : 1;
    const outline: GrowthOutline = {
      name: readFire(features.properties[index], true).name,
      label: local ? `${local.date}, ${local.clock}` : `Outline ${number} of ${outlineCount}`,
      outline: number,
      acres: round(acres, 1),
      mappedAt: time ? toIso(time) : null,
      band: Math.round(place * (COLORS.length - 1)),
    };
    builder.copy(features, index, outline);
  }
  return builder.build();
}

export function growthLook(features: Features): Look & Pick<Layer, 'caption'> {
  const outlines = features.properties as GrowthOutline[];
  const bands = [...new Set(outlines.map(({ band }) => band))];
  const inBand = (band: number): ExpressionSpecification => ['==', ['get', 'band'], band];
  const style = bands.flatMap((band): StyleLayer[] => [
    { id: `growth-${band}`, type: 'fill', filter: inBand(band), paint: { 'fill-color': COLORS[band] } },
    {
      id: `growth-${band}-edge`,
      type: 'line',
      filter: inBand(band),
      metadata: KEEP_CLEAR,
      paint: { 'line-color': '#5c1a0a', 'line-opacity': 0.55, 'line-width': 1 },
    },
  ]);
  const [newest] = outlines;
  // An early outline can overshoot, so the edge as it stands is drawn over them all.
  const edge = { 'line-color': '#7d0a0a', 'line-width': 2.5 };
  if (newest)
    style.push({
      id: 'growth-now',
      type: 'line',
      filter: ['==', ['get', 'outline'], newest.outline],
      layout: { 'line-join': 'round' },
      paint: edge,
    });
  const legend = bands.toReversed().map((band) => {
    const { label, mappedAt, outline } = outlines.find((each) => each.band === band) as GrowthOutline;
    return {
      label: mappedAt ? `By ${label.replace(/, \d{4},| \S+$/g, '')}` : `By outline ${outline}`,
      styleIds: [`growth-${band}`, `growth-${band}-edge`],
    };
  });
  const caption =
    newest && `${newest.label}${newest.mappedAt ? '' : ' (dates unknown)'}: ${groupDigits(newest.acres)} acres.`;
  return { type: GROWTH_TYPE, style, legend, caption };
}
