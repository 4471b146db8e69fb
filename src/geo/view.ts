import { SphericalMercator } from '@mapbox/sphericalmercator';
import { LIMITS } from '../base/limits.ts';
import { type Box, type LonLat, wrapLongitude } from './box.ts';
import { milesPerDegree, RADIANS } from './measure.ts';

export type Pixel = [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

/** Zoom is Mapbox's: the world is 512 × 2^zoom pixels wide. The centre is the middle pixel. */
export interface View extends Size {
  center: LonLat;
  zoom: number;
  /** Degrees from straight down. `Projection` ignores pitch and bearing: see `coverOf` in camera.ts. */
  pitch?: number;
  /** The compass direction at the top of the image. */
  bearing?: number;
}

export interface Margins {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export const MAX_ZOOM = LIMITS.zoom;
const MAX_LATITUDE = 85.0511287798;
const WORLD_PIXELS = 512;

// The library's px() rounds at whole zooms and clamps past 180, so only its conversions to and from metres are used.
const mercator = new SphericalMercator();
const [HALF_WORLD_METERS] = mercator.forward([180, 0]);

/**
 * From 0 at the top of the world to 1 at the bottom. Computed without the library, as it runs for every vertex drawn.
 */
export function worldY(lat: number): number {
  const sin = Math.sin(Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, lat)) * RADIANS);
  return 0.5 - Math.log((1 + sin) / (1 - sin)) / (4 * Math.PI);
}

function latitudeAt(y: number): number {
  return mercator.inverse([0, (1 - 2 * y) * HALF_WORLD_METERS])[1];
}

/** Web Mercator for one view. Longitudes past 180 carry on to the right. */
export class Projection {
  readonly view: View;
  readonly worldSize: number;
  /** The image's top left corner, in world pixels. */
  readonly left: number;
  readonly top: number;

  constructor(view: View) {
    this.view = view;
    this.worldSize = WORLD_PIXELS * 2 ** view.zoom;
    this.left = (view.center[0] / 360 + 0.5) * this.worldSize - view.width / 2;
    this.top = worldY(view.center[1]) * this.worldSize - view.height / 2;
  }

  x(lon: number): number {
    return (lon / 360 + 0.5) * this.worldSize - this.left;
  }

  y(lat: number): number {
    return worldY(lat) * this.worldSize - this.top;
  }

  project([lon, lat]: LonLat): Pixel {
    return [this.x(lon), this.y(lat)];
  }

  unproject([x, y]: Pixel): LonLat {
    return [((x + this.left) / this.worldSize - 0.5) * 360, latitudeAt((y + this.top) / this.worldSize)];
  }

  /** What is in view, and that many pixels around it. */
  bounds(border = 0): Box {
    const [west, north] = this.unproject([-border, -border]);
    const [east, south] = this.unproject([this.view.width + border, this.view.height + border]);
    return [west, south, east, north];
  }

  /** At the centre. */
  get milesPerPixel(): number {
    return (milesPerDegree(this.view.center[1]).x * 360) / this.worldSize;
  }
}

/** Mapbox rounds zooms to two decimals, so ours never have more. */
export function roundZoom(zoom: number): number {
  return Math.max(0, Math.min(MAX_ZOOM, Math.floor(zoom * 100 + 1e-6) / 100));
}

/** The view that shows the whole box inside the margins, as close as `maxZoom` allows. */
export function fitView([west, south, east, north]: Box, size: Size, margins: Margins, maxZoom: number): View {
  const [top, bottom] = [worldY(north), worldY(south)];
  const across = Math.max(1, size.width - margins.left - margins.right) / ((east - west) / 360);
  const down = Math.max(1, size.height - margins.top - margins.bottom) / (bottom - top);
  const zoom = roundZoom(Math.min(maxZoom, Math.log2(Math.min(across, down) / WORLD_PIXELS)));
  const worldSize = WORLD_PIXELS * 2 ** zoom;
  const lon = (west + east) / 2 + (((margins.right - margins.left) / 2) * 360) / worldSize;
  const lat = latitudeAt((top + bottom) / 2 + (margins.bottom - margins.top) / 2 / worldSize);
  return { ...size, center: [wrapLongitude(lon), lat], zoom };
}
