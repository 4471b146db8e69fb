// What an assistant hands to a map besides its layers: how to frame them, and what to mark and say.
import type { Warning } from '../base/errors.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { Box, LonLat } from '../geo/box.ts';
import type { View } from '../geo/view.ts';
import type { Furniture } from '../render/furniture/furniture.ts';
import type { Rect, SceneLayer } from '../render/scene.ts';
import type { Screen } from '../render/screen.ts';
import type { Contents } from './contents.ts';

export const OLD_IMAGERY = 'Imagery is not current.';

export interface Cartographer {
  /** Whether a map that leaves this layer out must say so. */
  mustShow(layer: { type: string }): boolean;
  plan(contents: Contents, now: number): MapPlan;
  /** For an animation: the earlier states of the contents, and then the present one. */
  framesOf?(contents: Contents): Promise<Contents[] | undefined>;
}

/** Its parts are asked for only when needed, as a bare map of a given view needs no measuring. */
export interface MapPlan {
  /** Bottom first. */
  layers: Layer[];
  /** What a map on imagery says of it. */
  imageryNotice: string;
  frame(): Frame;
  shownIn(view: View): Promise<Shown>;
  marks(): Promise<Marks>;
}

export interface Frame {
  box: Box;
  /** What to keep in the middle when zooming in. */
  focus: LonLat;
  /** A point that must stay in view, when that is too close to hold it beside the focus. */
  edge?: LonLat;
}

export type Drawable = SceneLayer & Pick<Layer, 'legend' | 'hasOwnStyle' | 'growsWithImage'> & { title?: string };

/** The layers as one view draws them. */
export interface Shown {
  drawables: Drawable[];
  /** To be printed on the map. */
  faults: Warning[];
  warnings: Warning[];
}

export interface Marks {
  title: string;
  /** What the stamp of sample data says is invented. */
  invented: string;
  /** The layers whose names the marks draw, though their own style does not. */
  named: Layer[];
  inView(view: View, shown: Shown): MarksInView;
}

export interface MarksInView {
  alerts: string[];
  notices: string[];
  /** Asked again for each trial of the layout. */
  within(window: ClearArea): {
    subtitle: string;
    /** What the legend explains. */
    keyed: Drawable[];
    drawables(furniture: Furniture): Drawable[];
  };
}

/** The part of the image that a map's own words leave clear. */
export interface ClearArea {
  screen: Screen;
  clear: Rect;
  scale: number;
}
