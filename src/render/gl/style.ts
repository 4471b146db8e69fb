// A scene, as one MapLibre style and the files that it refers to.

import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import { coverOf } from '../../geo/camera.ts';
import type { Features } from '../../geo/features.ts';
import { toGeoJson } from '../../geo/geojson.ts';
import { Projection } from '../../geo/view.ts';
import { fillOnlyPolygons, Styled } from '../evaluate.ts';
import { isMarkLayer } from '../labels/symbols.ts';
import type { PlacedImage, Scene, SceneLayer } from '../scene.ts';
import { FONT_FACES } from './assets.ts';
import { ORIGIN, type ServedFiles } from './browser.ts';
import { isCanvasLabel } from './labels.ts';
import { rasterSource } from './rasters.ts';
import type { Sprites } from './sprites.ts';
import { asPlacedSymbols } from './symbols.ts';

type GlSource = StyleSpecification['sources'][string];

export function toStyle(scene: Scene, site: ServedFiles, sprites: Sprites): object {
  const { view, backdrop, terrain } = scene;
  const ground = new Projection(coverOf(view));
  const sources: Record<string, GlSource> = {};
  const layers: object[] = [{ id: 'paper', type: 'background', paint: { 'background-color': backdrop.color } }];
  const labels: object[] = [];
  let count = 0;

  function addSource(describe: (path: string) => GlSource): string {
    const id = `source-${count++}`;
    sources[id] = describe(`/${id}`);
    return id;
  }
  function addFeatures(features: Features): string {
    return addSource((path) => {
      // This sorts rings into shells and holes: GL does not fill even-odd.
      site.set(path, async () => JSON.stringify(toGeoJson(features, { wrap: false })));
      return { type: 'geojson', data: ORIGIN + path, maxzoom: 22 };
    });
  }
  function addImages(images: PlacedImage[]): void {
    if (images.length === 0) return;
    const source = addSource((path) => rasterSource(images, ground, path, site));
    layers.push({ id: source, type: 'raster', source, paint: { 'raster-fade-duration': 0 } });
  }
  function addLayer(each: SceneLayer): void {
    const { features } = each;
    const style = each.style.filter((layer) => !isCanvasLabel(each, layer, view.zoom));
    if (style.length === 0) return;
    const source = addFeatures(features);
    for (const layer of style) {
      const id = `layer-${count++}`;
      if (layer.type !== 'symbol') {
        layers.push({ ...fillOnlyPolygons(layer), id, source });
        continue;
      }
      const styled = new Styled(layer, features, view.zoom);
      const { points, ...symbols } = asPlacedSymbols(styled, { ground, sprites, labelScale: scene.labelScale ?? 1 });
      (isMarkLayer(styled) ? layers : labels).push({ ...symbols, id, source: points ? addFeatures(points) : source });
    }
  }

  addImages(backdrop.images);
  backdrop.layers.forEach(addLayer);
  addImages(backdrop.patches ?? []);
  if (terrain) {
    const { minZoom: minzoom, maxZoom: maxzoom, tileSize } = terrain;
    site.set('/terrain', (z, x, y) => terrain.get({ z, x, y }));
    // MapLibre wants one source for the shape of the ground and another for its shading.
    for (const id of ['heights', 'shading'])
      sources[id] = {
        type: 'raster-dem',
        encoding: 'terrarium',
        tiles: [`${ORIGIN}/terrain/{z}/{x}/{y}`],
        minzoom,
        maxzoom,
        tileSize,
      };
    layers.push({
      id: 'shading',
      type: 'hillshade',
      source: 'shading',
      paint: { 'hillshade-exaggeration': 0.3, 'hillshade-shadow-color': '#46523f' },
    });
  }
  scene.layers.forEach(addLayer);
  return {
    version: 8,
    sources,
    layers: [...layers, ...labels],
    'font-faces': FONT_FACES,
    ...(terrain && { terrain: { source: 'heights' } }),
  };
}
