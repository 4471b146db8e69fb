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

/** How to draw one map. The methods are called only when needed, as a bare map of a given view needs no measuring. */
export interface MapPlan {
  /** Bottom first. */
  layers: Layer[];
  /** The notice to print if the base is satellite imagery. */
  imageryNotice: string;
  frame(): Frame;
  shownIn(view: View): Promise<Shown>;
  marks(): Promise<Marks>;
}

export interface Frame {
  box: Box;
  /** What to keep in the middle when zooming in. */
  focus: LonLat;
  /** A point that must stay in view. If the zoom is too close to show it from the focus, the view centres on it. */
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

/** What an assistant adds to a map that is not bare: its title, and the marks for each view. */
export interface Marks {
  title: string;
  /** The noun in the banner on sample data, as in "invented data, not real". */
  invented: string;
  /** The layers whose names the marks draw, though their own style does not. */
  named: Layer[];
  inView(view: View, shown: Shown): MarksInView;
}

export interface MarksInView {
  /** These go before any others, as the last of many are cut. */
  alerts: string[];
  notices: string[];
  /** The marks for a given clear area. Called again for each trial layout. */
  within(window: ClearArea): {
    subtitle: string;
    /** The layers that the legend explains. */
    keyed: Drawable[];
    drawables(furniture: Furniture): Drawable[];
  };
}

/** The part of the image between the header and the footer. */
export interface ClearArea {
  screen: Screen;
  clear: Rect;
  scale: number;
}
