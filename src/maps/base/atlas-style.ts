// The built-in atlas's styles. They are pale and grey: red, orange and purple are kept for data, and blue for water.
import type {
  ExpressionSpecification,
  LineLayerSpecification,
  SymbolLayerSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import type { StyleLayer } from '../../engine/store/layer.ts';

type SymbolLayout = SymbolLayerSpecification['layout'];
type Zooms = Pick<StyleLayer, 'minzoom' | 'maxzoom'>;

export interface AtlasStyle {
  /** The name of the raster archive in assets/ that is drawn under the vectors. */
  raster: string;
  color: string;
  /** Style layers for each layer of the vector tiles, bottom first. `passes` is not in the tiles: atlas.ts adds it. */
  layers: Record<string, StyleLayer[]>;
}

interface Palette {
  water: string;
  border: string;
  town: string;
  area: string;
  halo: string;
}

export const PASS_ZOOM = 7;

const MAP: Palette = { water: '#b9d5e6', border: '#8f948f', town: '#4f5552', area: '#737a73', halo: '#f7f7f1' };
const IMAGERY: Palette = { water: '#1b3550', border: '#d5d8d0', town: '#ffffff', area: '#e6e8df', halo: '#20281f' };
const RIVER = '#a9cbe0';

const isKind = (kind: string): ExpressionSpecification => ['==', ['get', 'kind'], kind];
const byZoom = (...stops: number[]): ExpressionSpecification => ['interpolate', ['linear'], ['zoom'], ...stops];

function line(id: string, kind: string, paint: LineLayerSpecification['paint'], zooms: Zooms = {}): StyleLayer {
  const layout = { 'line-join': 'round', 'line-cap': paint?.['line-dasharray'] ? 'butt' : 'round' } as const;
  return { id: `atlas-${id}`, type: 'line', filter: isKind(kind), layout, paint, ...zooms };
}

function water({ water: color }: Palette): StyleLayer[] {
  return [{ id: 'atlas-water', type: 'fill', paint: { 'fill-color': color } }];
}

function borders({ border }: Palette): StyleLayer[] {
  const dashed = { 'line-color': border, 'line-width': byZoom(4, 1, 9, 1.6), 'line-dasharray': [5, 3] };
  return [
    line('state-border', 'state', dashed, { minzoom: 2.5 }),
    line('country-border', 'country', { 'line-color': border, 'line-width': byZoom(2, 0.7, 4, 1, 5, 1.6, 9, 2.4) }),
  ];
}

const RIVERS: StyleLayer[] = [
  // Closer in, these lines are visibly off their valleys.
  { id: 'atlas-river', type: 'line', minzoom: 3, maxzoom: 9, paint: { 'line-color': RIVER, 'line-width': 1 } },
];

const ROADS: StyleLayer[] = [
  line(
    'road',
    'road',
    { 'line-color': '#b9b5a6', 'line-width': byZoom(8, 0.9, 8.6, 1, 9, 1.5, 12, 3) },
    { minzoom: 7.8 },
  ),
  line('highway', 'highway', { 'line-color': '#afa998', 'line-width': byZoom(6, 0.8, 7, 1, 9, 2.4, 12, 4.5) }),
  line('freeway', 'freeway', { 'line-color': '#a9a391', 'line-width': byZoom(4, 0.6, 5.5, 1, 9, 3.4, 12, 6) }),
];

const ROUTE_NUMBERS: StyleLayer = {
  id: 'atlas-route',
  type: 'symbol',
  filter: isKind('route'),
  minzoom: 5.5,
  layout: {
    'text-field': ['get', 'name'],
    'text-size': 17,
    'text-padding': 10,
    'icon-image': 'plate',
    'icon-text-fit': 'both',
    'symbol-sort-key': ['get', 'from'],
  },
  paint: { 'text-color': '#666a63', 'icon-color': '#f9f8f3', 'icon-halo-color': '#b0aa99', 'icon-halo-width': 1 },
};

function label(id: string, color: string, halo: string, layout: SymbolLayout): StyleLayer & { type: 'symbol' } {
  return {
    id: `atlas-${id}`,
    type: 'symbol',
    layout: { 'text-field': ['get', 'name'], 'text-padding': 6, ...layout },
    paint: {
      'text-color': color,
      'text-halo-color': halo,
      'text-halo-width': 2,
      'icon-color': color,
      'icon-halo-color': halo,
      'icon-halo-width': 1.5,
    },
  };
}

function beside(icon: string, iconSize: number, textSize: number): SymbolLayout {
  return {
    'icon-image': icon,
    'icon-size': iconSize,
    'text-size': textSize,
    'text-variable-anchor': ['left', 'right', 'bottom', 'top'],
    'text-radial-offset': 0.5,
  };
}

/** Later layers win collisions. */
function names({ town, area, halo }: Palette): StyleLayer[] {
  const ofKind = (kind: string, color: string, layout: SymbolLayout, zooms: Zooms = {}): StyleLayer => ({
    ...label(kind, color, halo, { 'symbol-sort-key': ['get', 'from'], ...layout }),
    filter: isKind(kind),
    ...zooms,
  });
  const spread: SymbolLayout = {
    'text-size': 18,
    'text-variable-anchor': ['center', 'top', 'bottom'],
    'text-radial-offset': 0.8,
  };
  const capitals: SymbolLayout = { ...spread, 'text-transform': 'uppercase', 'text-letter-spacing': 0.1 };
  return [
    ofKind('range', area, { ...spread, 'text-letter-spacing': 0.12 }, { minzoom: 4.5, maxzoom: 8 }),
    ofKind('town', town, beside('dot', 0.3, 19)),
    ofKind('state', area, capitals, { minzoom: 3.5, maxzoom: 7 }),
    ofKind('city', town, beside('dot', 0.36, 21)),
    ofKind('country', area, capitals, { maxzoom: 5 }),
  ];
}

function passes({ town, halo }: Palette): StyleLayer[] {
  return [{ ...label('pass', town, halo, beside('diamond', 0.5, 20)), minzoom: PASS_ZOOM }];
}

/** For points with a `name`, and a `kind` of "peak" or "lake". */
export const LANDFORM_NAMES: StyleLayer[] = [
  {
    ...label('lake', '#3f7096', MAP.halo, { 'text-size': 18, 'text-font': ['Noto Sans Italic'], 'text-padding': 22 }),
    filter: isKind('lake'),
  },
  {
    ...label('peak', MAP.town, MAP.halo, { ...beside('triangle', 0.5, 19), 'text-padding': 18 }),
    filter: isKind('peak'),
  },
];

export const ATLAS_STYLES: Record<'map' | 'imagery', AtlasStyle> = {
  map: {
    raster: 'relief',
    color: '#f1f2e8',
    layers: {
      rivers: RIVERS,
      water: water(MAP),
      roads: ROADS,
      borders: borders(MAP),
      labels: [ROUTE_NUMBERS, ...names(MAP)],
      passes: passes(MAP),
    },
  },
  imagery: {
    raster: 'imagery',
    color: IMAGERY.water,
    layers: { water: water(IMAGERY), borders: borders(IMAGERY), labels: names(IMAGERY), passes: passes(IMAGERY) },
  },
};
