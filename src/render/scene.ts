import type { StyleLayer } from '../engine/store/layer.ts';
import type { HeightAt } from '../geo/camera.ts';
import type { Features } from '../geo/features.ts';
import type { View } from '../geo/view.ts';
import type { Canvas } from './native.ts';

/** Features, and the style-spec layers that draw them. A renderer knows nothing else about them. */
export interface SceneLayer {
  features: Features;
  style: StyleLayer[];
  /** For labels that belong to the image and not to the ground: they stay put when the view is turned or tilted. */
  isOnScreen?: boolean;
}

/** An encoded picture and its position, in pixels of the view or, if that is turned or tilted, of `coverOf(view)`. */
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
  /** Tiles that cover only part of the view. They go over the rest of the backdrop. */
  patches?: PlacedImage[];
}

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** All that a renderer is given. The same scene gives the same pixels. */
export interface Scene {
  view: View;
  backdrop: Backdrop;
  /** Bottom layer first. */
  layers: SceneLayer[];
  /** Where the title and legend will go. Labels stay out. */
  keepOut?: Rect[];
  /** Shrinks or grows labels with the image. At 0 there are none. */
  labelScale?: number;
  terrain?: Terrain;
}

/** Heights, as Terrarium tiles. */
export interface Terrain {
  tileSize: number;
  minZoom: number;
  maxZoom: number;
  get(tile: { z: number; x: number; y: number }): Promise<Buffer | undefined>;
  /** For labels, which are laid out outside the browser. */
  heightAt?: HeightAt;
}

export interface Renderer {
  /** True for a renderer that cannot rotate, tilt or draw 3D terrain. */
  isFlat?: boolean;
  render(scene: Scene, signal?: AbortSignal): Promise<Canvas>;
  close(): Promise<void>;
}
