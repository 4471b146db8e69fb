// Evaluates the filters and properties of style-spec layers for each feature.
import {
  convertFilter,
  type FilterSpecification,
  featureFilter,
  latest,
  normalizePropertyExpression,
  type StylePropertySpecification,
} from '@maplibre/maplibre-gl-style-spec';
import type { StyleLayer } from '../engine/store/layer.ts';
import type { Features, Properties, Shape } from '../geo/features.ts';
import { quickFilter } from './quick-filter.ts';

type PropertyGroup = 'paint' | 'layout';

interface StyledFeature {
  type: Shape;
  properties: Properties;
}

/** A style property's value for each feature. */
export interface Property<T> {
  (index: number): T;
  isConstant: boolean;
}

const compiled = new WeakMap<object, Map<string, unknown>>();

/** Caches compiled expressions: a map reads each style several times, and a batch draws many maps in one style. */
function compiledOnce<T>(owner: object, name: string, compile: () => T): T {
  const known = compiled.get(owner) ?? new Map<string, unknown>();
  compiled.set(owner, known);
  if (!known.has(name)) known.set(name, compile());
  return known.get(name) as T;
}

/** One style layer at one zoom, over one set of features. */
export class Styled {
  readonly layer: StyleLayer;
  readonly features: Features;
  readonly zoom: number;

  constructor(layer: StyleLayer, features: Features, zoom: number) {
    this.layer = layer;
    this.features = features;
    this.zoom = zoom;
  }

  get isVisible(): boolean {
    const { minzoom = 0, maxzoom = Infinity, layout } = this.layer;
    return this.zoom >= minzoom && this.zoom < maxzoom && layout?.visibility !== 'none';
  }

  filter(): (index: number) => boolean {
    const { filter } = this.layer as { filter?: FilterSpecification };
    if (filter === undefined) return () => true;
    const quick = compiledOnce(this.layer, 'quick filter', () => quickFilter(filter));
    const full = (): ReturnType<typeof featureFilter> =>
      compiledOnce(this.layer, 'filter', () => featureFilter(filter));
    // As in GL, a filter sees whole zooms.
    const zoom = Math.floor(this.zoom);
    return (index) => quick(this.features, index, zoom) ?? full().filter({ zoom }, this.#feature(index));
  }

  has(name: string): boolean {
    return this.#raw(name) !== undefined;
  }

  get<T = number>(name: string): Property<T> {
    const expression = this.expression(name);
    const globals = { zoom: this.zoom };
    if (expression.kind === 'constant' || expression.kind === 'camera') {
      const value = expression.evaluate(globals);
      return Object.assign(() => value, { isConstant: true });
    }
    return Object.assign((index: number) => expression.evaluate(globals, this.#feature(index)), { isConstant: false });
  }

  /** A colour or a text, as a string. */
  text(name: string): Property<string> {
    const value = this.get<unknown>(name);
    if (!value.isConstant) return Object.assign((index: number) => String(value(index) ?? ''), { isConstant: false });
    const text = String(value(0) ?? '');
    return Object.assign(() => text, { isConstant: true });
  }

  expression(name: string): ReturnType<typeof normalizePropertyExpression> {
    const specifications = latest as unknown as Record<string, Record<string, StylePropertySpecification>>;
    const { type } = this.layer;
    const specification = specifications[`paint_${type}`][name] ?? specifications[`layout_${type}`][name];
    const raw = this.#raw(name);
    // A default is the same for every layer.
    return compiledOnce(raw === undefined ? specification : this.layer, name, () =>
      normalizePropertyExpression((raw ?? specification.default) as never, specification),
    );
  }

  #raw(name: string): unknown {
    const { paint, layout } = this.layer as Partial<Record<PropertyGroup, Record<string, unknown>>>;
    return paint?.[name] ?? layout?.[name];
  }

  #feature(index: number): StyledFeature {
    return new LazyFeature(this.features, index);
  }
}

/** Parses the layer's properties only if an expression reads one. */
class LazyFeature implements StyledFeature {
  readonly type: Shape;
  readonly #features: Features;
  readonly #index: number;

  constructor(features: Features, index: number) {
    this.type = features.shape(index);
    this.#features = features;
    this.#index = index;
  }

  get properties(): Properties {
    return this.#features.properties[this.#index];
  }
}

/** Limits a fill layer to polygons, as GL would otherwise close a line and fill it. */
export function fillOnlyPolygons(layer: StyleLayer): object {
  if (!layer.type.startsWith('fill')) return layer;
  const { filter } = layer as { filter?: Parameters<typeof convertFilter>[0] };
  return {
    ...layer,
    filter: ['all', ['==', ['geometry-type'], 'Polygon'], filter === undefined ? true : convertFilter(filter)],
  };
}
