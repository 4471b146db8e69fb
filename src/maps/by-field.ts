// Styles made from one of the features' properties: `--label` and `--color-by`.

import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { Warning } from '../base/errors.ts';
import { UserError } from '../base/errors.ts';
import { groupBy } from '../base/lists.ts';
import { oneLine, quoted, truncate } from '../base/text.ts';
import type { Look, StyleLayer } from '../engine/store/layer.ts';
import type { Features } from '../geo/features.ts';
import { compareValues, describeNumber, isBlank, NO_VALUE } from '../render/furniture/classes.ts';
import { nameLabels } from './looks.ts';

// In both lists each colour is clearly darker than the last, so they stay apart in greyscale and to any colour blindness.
/** Viridis, for amounts. */
const RAMP = ['#fde725', '#addc30', '#5ec962', '#28ae80', '#21918c', '#2c728e', '#3b528b', '#472d7b', '#440154'];
/** For words, which have no order. The middle six are Paul Tol's "medium contrast". */
const HUES = ['#c9f2e4', '#eecc66', '#ee99aa', '#6699cc', '#997700', '#994455', '#004488', '#26122e'];
const RANGES = 5;
const NO_COLOR = '#ffffff';
const EDGE = '#1c1c1e';
const MOST_FIELDS_LISTED = 30;

interface ColorClass {
  label: string;
  filter: ExpressionSpecification;
}

/** The field's name as the features spell it. Case is ignored if nothing matches exactly. */
export function findField(wanted: string, sets: Features[]): string {
  const names = fieldsIn(sets);
  const found =
    names.find((name) => name === wanted) ?? names.find((name) => name.toLowerCase() === wanted.trim().toLowerCase());
  if (found === undefined) throw noSuchField(wanted, sets);
  return found;
}

function fieldsIn(sets: Features[]): string[] {
  return [...new Set(sets.flatMap(({ properties }) => properties.flatMap(Object.keys)))];
}

export function noSuchField(wanted: string, sets: Features[]): UserError {
  const names = fieldsIn(sets);
  const listed = names.slice(0, MOST_FIELDS_LISTED).map((name) => truncate(oneLine(name), 40));
  return new UserError('field-not-found', `No feature has the field ${quoted(wanted)}.`, {
    hint:
      names.length > 0
        ? `Choose from ${listed.join(', ')}${names.length > listed.length ? ' and more' : ''}.`
        : 'These features have no fields at all.',
  });
}

export function hasField({ properties }: Features, field: string): boolean {
  return properties.some((each) => field in each);
}

/** An area's label goes inside it where there is room, and any other beside its feature. */
export function labelsFrom(field: string): StyleLayer[] {
  const { type, layout: usual, paint } = nameLabels(EDGE);
  const layout = { ...usual, 'text-field': ['to-string', ['get', field]] } satisfies typeof usual;
  const isArea: ExpressionSpecification = ['==', ['geometry-type'], 'Polygon'];
  return [
    {
      id: 'area-labels',
      type,
      filter: isArea,
      layout: { ...layout, 'text-variable-anchor': ['center', 'top', 'bottom', 'left', 'right'] },
      paint,
    },
    { id: 'other-labels', type, filter: ['!', isArea], layout, paint },
  ];
}

/** One look for all of these features, so that a colour means the same in each file. */
export function colorsBy(field: string, sets: Features[]): Pick<Look, 'style' | 'legend'> & { warnings: Warning[] } {
  const all = sets.flatMap(({ properties }) => properties.map((each) => each[field]));
  const values = all.filter((value) => !isBlank(value));
  const texts = groupBy(values.map(textOf), String)
    .sort((a, b) => b.length - a.length)
    .map(([text]) => text);
  const areNumbers = values.every((value) => typeof value !== 'boolean' && Number.isFinite(Number(value)));
  const text: ExpressionSpecification = ['to-string', ['get', field]];
  const isIn = (some: string[]): ExpressionSpecification => ['in', text, ['literal', some]];
  const blank: ExpressionSpecification = isIn([
    ...new Set(['', ...all.filter(isBlank).map((value) => String(value ?? ''))]),
  ]);
  const byValue = (each: string): ColorClass => ({
    label: areNumbers || /^(true|false)$/.test(each) ? `${field} ${each}` : each,
    filter: isIn([each]),
  });

  const isCrowded = texts.length > HUES.length;
  const commonest = texts.slice(0, isCrowded ? HUES.length - 1 : undefined).sort(compareValues);
  const others = texts.length - commonest.length;
  const rest: ColorClass = { label: `${others} others`, filter: ['!', ['any', blank, isIn(commonest)]] };
  const classes =
    isCrowded && areNumbers
      ? rangesOf(field, values.map(Number), blank)
      : [...(isCrowded ? [rest] : []), ...commonest.map(byValue)];
  const colors = areNumbers ? RAMP : HUES;
  const colorAt = (at: number): string =>
    colors[Math.round((classes.length > 1 ? at / (classes.length - 1) : 0.5) * (colors.length - 1))];
  const looks = [
    ...classes.map((each, at) => classLook(each, colorAt(at), at)),
    classLook({ label: NO_VALUE, filter: blank }, NO_COLOR, classes.length),
  ];
  const message = `"${oneLine(field)}" has ${texts.length} values, more than colours can tell apart, so ${others} share one. --label names each.`;
  return {
    // The darkest go on top, and what has no value beneath them all.
    style: [...looks.slice(-1), ...looks.slice(0, -1)].flatMap(({ style }) => style),
    legend: looks.flatMap(({ legend }) => legend),
    warnings: isCrowded && !areNumbers ? [{ code: 'classes-merged', message }] : [],
  };
}

/** As a style's `to-string` writes it. */
function textOf(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Splits numbers into ranges that each hold about as many distinct values, and start at a round number. */
function rangesOf(field: string, numbers: number[], blank: ExpressionSpecification): ColorClass[] {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const starts = Array.from({ length: RANGES - 1 }, (_, step) => {
    const at = Math.round(((step + 1) * sorted.length) / RANGES);
    const leeway = Math.floor(sorted.length / RANGES / 4);
    return roundest(sorted[at - 1 - leeway], sorted[at + leeway]);
  });
  const value: ExpressionSpecification = ['to-number', ['get', field]];
  return [-Number.MAX_VALUE, ...starts].map((from, at) => {
    const to = starts[at];
    const range =
      at === 0
        ? `under ${describeNumber(to)}`
        : to === undefined
          ? `${describeNumber(from)} or more`
          : `${describeNumber(from)} to under ${describeNumber(to)}`;
    return {
      label: at === 0 ? `${field} ${range}` : range,
      filter: ['all', ['!', blank], ['>=', value, from], ['<', value, to ?? Number.MAX_VALUE]],
    };
  });
}

/** The number with the fewest digits that is above `after`, and no more than `most`. */
function roundest(after: number, most: number): number {
  for (let power = Math.ceil(Math.log10(Math.max(Math.abs(after), Math.abs(most)))); power > -15; power--)
    for (const step of [10 ** power, 10 ** power / 2]) {
      const round = Number((Math.floor(most / step + 1e-9) * step).toPrecision(12));
      if (round > after && round <= most) return round;
    }
  return most;
}

function classLook({ label, filter }: ColorClass, color: string, at: number): Pick<Look, 'style' | 'legend'> {
  const on = (shape: string): ExpressionSpecification => ['all', ['==', ['geometry-type'], shape], filter];
  const line = (id: string, shape: string, ink: string, width: number): StyleLayer => ({
    id: `${id}-${at}`,
    type: 'line',
    filter: on(shape),
    layout: { 'line-join': 'round', 'line-cap': 'round' },
    paint: { 'line-color': ink, 'line-width': width },
  });
  const circle = { 'circle-color': color, 'circle-radius': 8, 'circle-stroke-color': EDGE, 'circle-stroke-width': 1.5 };
  return {
    style: [
      {
        id: `area-${at}`,
        type: 'fill',
        filter: on('Polygon'),
        paint: color === NO_COLOR ? { 'fill-pattern': 'black-grid' } : { 'fill-color': color, 'fill-opacity': 0.85 },
      },
      line('edge', 'Polygon', EDGE, 1.25),
      line('casing', 'LineString', EDGE, 8),
      line('line', 'LineString', color, 6),
      { id: `point-${at}`, type: 'circle', filter: on('Point'), paint: circle },
    ],
    legend: [['point'], ['line', 'casing'], ['area', 'edge']].map((ids) => ({
      label,
      styleIds: ids.map((id) => `${id}-${at}`),
    })),
  };
}
