import type { Features } from '../geo/features.ts';
import type { View } from '../geo/view.ts';
import type { StyleLayer } from '../store/layer.ts';

/** Features, and the style-spec layers that draw them. A renderer knows nothing else about them. */
export interface SceneLayer {
  features: Features;
  style: StyleLayer[];
}

/** An encoded picture, and the pixels of the map that it covers. */
export interface PlacedImage {
  bytes: Buffer;
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Backdrop {
  color: string;
  images: PlacedImage[];
  /** Drawn over the images and under the data. */
  layers: SceneLayer[];
}

/** All that a renderer is given. The same scene gives the same pixels. */
export interface Scene {
  view: View;
  backdrop: Backdrop;
  /** Bottom layer first. */
  layers: SceneLayer[];
}
