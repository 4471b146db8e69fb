import type { StyleLayer } from '../../engine/store/layer.ts';
import { FeaturesBuilder } from '../../geo/builder.ts';
import type { Features, Properties } from '../../geo/features.ts';
import type { View } from '../../geo/view.ts';
import { LANDMARKS } from '../../places/trails/list.ts';
import type { Backdrop } from '../../render/scene.ts';
import { atlasImages } from './atlas-raster.ts';
import { ATLAS_STYLES, PASS_ZOOM } from './atlas-style.ts';
import { AtlasVectors } from './atlas-vector.ts';

const CREDIT = '© OpenStreetMap, GeoNames, Natural Earth, NASA';

/** The relief fades out between these zooms, as enlarged further it is a blur that could be taken for landforms. */
const RELIEF_FADES = { from: 7.8, to: 9.2 };
/** From this zoom in, the atlas shows so little that a coordinate grid is added. */
const GRID_ZOOM = 8.5;

const PASSES = LANDMARKS.filter(({ name }) => / (Pass|Summit)$/.test(name));

/** The base map that ships in assets/. It covers every view. */
export async function loadAtlas(
  view: View,
  kind: 'map' | 'imagery',
  hasPictures = true,
): Promise<Backdrop & { credit: string; needsGrid: boolean }> {
  const { raster, color, layers: styles } = ATLAS_STYLES[kind];
  const { zoom } = view;
  const opacity = kind === 'map' ? Math.min(1, (RELIEF_FADES.to - zoom) / (RELIEF_FADES.to - RELIEF_FADES.from)) : 1;
  // Pictures decode on other threads while the vectors are read.
  const [images, layers] = await Promise.all([
    atlasImages(raster, view, color, hasPictures ? opacity : 0),
    AtlasVectors.load(view).then((vectors) =>
      Object.entries(styles).flatMap(([name, all]) => {
        const style = all.filter((layer) => isShown(layer, zoom));
        if (style.length === 0) return [];
        const features = name === 'passes' ? passes() : vectors.features(name, (found) => showsAtZoom(found, zoom));
        return features.count > 0 ? [{ features, style }] : [];
      }),
    ),
  ]);
  return { color, images, layers, credit: CREDIT, needsGrid: kind === 'map' && zoom >= GRID_ZOOM };
}

function isShown({ minzoom = 0, maxzoom = Infinity }: StyleLayer, zoom: number): boolean {
  return zoom >= minzoom && zoom < maxzoom;
}

/** A label's `from` is its first zoom, in tenths. It is tested here because a style's filter sees only whole zooms. */
function showsAtZoom({ from = 0, name }: Properties, zoom: number): boolean {
  if ((from as number) > zoom * 10) return false;
  // A settlement that is named after a pass would repeat the pass's own label.
  return name === undefined || zoom < PASS_ZOOM || !PASSES.some((pass) => pass.name === name);
}

function passes(): Features {
  return PASSES.reduce((builder, { name, point }) => builder.addPoint(point, { name }), new FeaturesBuilder()).build();
}
