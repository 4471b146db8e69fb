// Legend classes for a style that colours by data. The style is evaluated on each feature, so any expression works.
import { convertFilter, type FilterSpecification } from '@maplibre/maplibre-gl-style-spec';
import { groupBy } from '../../base/lists.ts';
import type { StyleLayer } from '../../engine/store/layer.ts';
import type { Styled } from '../evaluate.ts';

export interface StyleClass {
  label: string;
  color: string;
  /** The least value in the class. */
  value: unknown;
  /** The features in the class. */
  indices: number[];
}

/** With more colours than this, a style is a smooth ramp, and a few steps along it stand for the rest. */
const MOST_CLASSES = 12;
const RAMP_STEPS = 5;

export const NO_VALUE = 'No value';

function colorProperty({ type }: StyleLayer): string {
  return `${type === 'symbol' ? 'icon' : type}-color`;
}

/** The properties that decide whether a layer draws a feature, and in what colour. */
export function classFields(layer: StyleLayer): string[] {
  const { filter, paint } = layer as { filter?: FilterSpecification; paint?: Record<string, unknown> };
  const text = JSON.stringify([filter && convertFilter(filter), paint?.[colorProperty(layer)]]);
  const names = text.matchAll(/(?:\["get",|"property":)("(?:[^"\\]|\\.)*")/g);
  return [...new Set([...names].map(([, name]) => JSON.parse(name)))];
}

/**
 * The classes that these features fall into, ordered by value. Undefined if the style uses no field to tell them apart.
 */
export function classesOf(style: Styled, indices: number[]): StyleClass[] | undefined {
  const fields = classFields(style.layer);
  if (fields.length === 0 || !/^(fill|line|circle|symbol)$/.test(style.layer.type)) return undefined;
  const { properties } = style.features;
  const colorOf = style.text(colorProperty(style.layer));
  const firstValue = (index: number): unknown => properties[index][fields[0]];
  // The field holds colours, which would mean nothing as legend labels.
  if (indices.some((index) => /^(#|rgb|hsl)/.test(String(firstValue(index))))) return undefined;
  const groups = groupBy(
    indices.toSorted((a, b) => compareValues(firstValue(a), firstValue(b))),
    colorOf,
  );
  const toClass = (group: number[], drawn = group): StyleClass => ({
    label: fields
      .map((field) =>
        describeValues(
          field,
          group.map((index) => properties[index][field]),
        ),
      )
      .join(', '),
    color: colorOf(group[0]),
    value: firstValue(group[0]),
    indices: drawn,
  });
  if (groups.length <= MOST_CLASSES) return groups.map((group) => toClass(group));
  const steps = Array.from({ length: RAMP_STEPS }, (_, at) =>
    Math.round((at * (groups.length - 1)) / (RAMP_STEPS - 1)),
  );
  return steps.map((at) => toClass(groups[at], [...groups[at], ...indices]));
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || String(value).trim() === '';
}

/** Numbers by size, words by the alphabet, and blanks last. */
export function compareValues(one: unknown, other: unknown): number {
  return (
    Number(isBlank(one)) - Number(isBlank(other)) ||
    Number(one) - Number(other) ||
    String(one).localeCompare(String(other), 'en', { numeric: true })
  );
}

export function describeNumber(value: unknown): string {
  return Number(value).toLocaleString('en', {
    maximumSignificantDigits: 7,
    useGrouping: Math.abs(Number(value)) >= 10_000,
  });
}

/** A class's label. Numbers and booleans follow the field's name, as alone they would mean nothing. */
function describeValues(field: string, values: unknown[]): string {
  const known = [...new Set(values.filter((value) => !isBlank(value)))].sort(compareValues);
  if (known.length === 0) return NO_VALUE;
  if (known.some((value) => typeof value === 'boolean')) return `${field} ${known.join(', ')}`;
  if (!known.every((value) => Number.isFinite(Number(value)))) return known.slice(0, MOST_CLASSES).join(', ');
  return `${field} ${[...new Set([known[0], known.at(-1)].map(describeNumber))].join(' to ')}`;
}
