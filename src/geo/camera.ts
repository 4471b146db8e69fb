// A view that is turned or tilted.
import type { LonLat } from './box.ts';
import { METERS_PER_MILE, RADIANS } from './measure.ts';
import { type Pixel, Projection, roundZoom, type View } from './view.ts';

/** The ground's elevation, in metres. */
export type HeightAt = (point: LonLat) => number;

/** MapLibre's camera stands this many image heights from the centre. */
const CAMERA_DISTANCE = 1.5;
const LARGEST_COVER_PIXELS = 2400;

/** A flat, north-up view that holds all the ground that this one shows. */
export function coverOf(view: View): View {
  const { width, height, center, zoom, pitch = 0, bearing = 0 } = view;
  if (!pitch && !bearing) return view;
  // How much more ground a pixel holds in the top row than in the middle one.
  const stretch = 1 / (1 - Math.tan(pitch * RADIANS) / (2 * CAMERA_DISTANCE));
  const side = stretch * Math.hypot(width, height / Math.cos(pitch * RADIANS));
  const coarser = roundZoom(zoom - Math.max(0, Math.log2(side / LARGEST_COVER_PIXELS)));
  const pixels = Math.ceil(side * 2 ** (coarser - zoom));
  return { center, zoom: coarser, width: pixels, height: pixels };
}

/** Backs away from a fitted view far enough that turning and tilting it cut nothing off. */
export function withRoomToTurn(view: View, { pitch = 0, bearing = 0 }: Pick<View, 'pitch' | 'bearing'>): View {
  const turned = Math.abs(Math.cos(bearing * RADIANS)) + Math.abs(Math.sin(bearing * RADIANS));
  const nearer = 1 + Math.sin(pitch * RADIANS) / (3 * CAMERA_DISTANCE);
  return { ...view, zoom: roundZoom(view.zoom - Math.log2(turned * nearer)) };
}

/** Where MapLibre's camera draws a point on the ground. */
export function lensOf(view: View, heightAt: HeightAt = () => 0): (point: LonLat) => Pixel {
  const { width, height, center, pitch = 0, bearing = 0 } = view;
  const flat = new Projection(view);
  const [tilt, turn] = [pitch, bearing].map((degrees) => ({
    sin: Math.sin(degrees * RADIANS),
    cos: Math.cos(degrees * RADIANS),
  }));
  const distance = CAMERA_DISTANCE * height;
  const [middleHeight, metersPerPixel] = [heightAt(center), flat.milesPerPixel * METERS_PER_MILE];
  return (point) => {
    const [east, north] = [flat.x(point[0]) - width / 2, height / 2 - flat.y(point[1])];
    const right = east * turn.cos - north * turn.sin;
    // Ground behind the camera would come out mirrored, so it is clamped to a line just out of view.
    const ahead = Math.max(east * turn.sin + north * turn.cos, -height);
    const up = (heightAt(point) - middleHeight) / metersPerPixel;
    const nearness = distance / Math.max(distance / 10, distance + ahead * tilt.sin - up * tilt.cos);
    return [width / 2 + right * nearness, height / 2 - (ahead * tilt.cos + up * tilt.sin) * nearness];
  };
}
