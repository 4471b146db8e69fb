import { milesPerDegree } from './measure.ts';

export type LonLat = [lon: number, lat: number];

/** A box that crosses the date line runs past 180, so west is never above east. */
export type Box = [west: number, south: number, east: number, north: number];

export function boxAt([lon, lat]: LonLat): Box {
  return [lon, lat, lon, lat];
}

export function centerOf([west, south, east, north]: Box): LonLat {
  return [(west + east) / 2, (south + north) / 2];
}

export function wrapLongitude(lon: number): number {
  return Math.abs(lon) <= 180 ? lon : lon - 360 * Math.round(lon / 360);
}

/** The whole turns of the globe, in degrees, that bring a longitude closest to another. */
export function turnsToward(lon: number, target: number): number {
  return 360 * Math.round((target - lon) / 360);
}

function alignedWith(box: Box, other: Box): Box {
  const shift = turnsToward(centerOf(box)[0], centerOf(other)[0]);
  return shift ? [box[0] + shift, box[1], box[2] + shift, box[3]] : box;
}

export function union(a: Box, b: Box): Box {
  const [west, south, east, north] = alignedWith(b, a);
  return [Math.min(a[0], west), Math.min(a[1], south), Math.max(a[2], east), Math.max(a[3], north)];
}

export function unionOf(boxes: Box[]): Box | undefined {
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}

export function intersection(a: Box, b: Box): Box | undefined {
  const [west, south, east, north] = b[2] - b[0] >= 360 ? [a[0], b[1], a[2], b[3]] : alignedWith(b, a);
  const box: Box = [Math.max(a[0], west), Math.max(a[1], south), Math.min(a[2], east), Math.min(a[3], north)];
  return box[0] <= box[2] && box[1] <= box[3] ? box : undefined;
}

export function overlaps(a: Box, b: Box): boolean {
  // Nearly every pair is settled without the date line, and so with nothing to allocate.
  return a[1] <= b[3] && b[1] <= a[3] && ((a[0] <= b[2] && b[0] <= a[2]) || intersection(a, b) !== undefined);
}

export function encloses(outer: Box, inner: Box): boolean {
  return intersection(inner, outer)?.every((edge, side) => edge === inner[side]) ?? false;
}

/** A box that holds everything within that many miles of this one. */
export function expand([west, south, east, north]: Box, miles: number): Box {
  const latitudes = miles / milesPerDegree(0).y;
  const [bottom, top] = [Math.max(-90, south - latitudes), Math.min(90, north + latitudes)];
  const longitudes = Math.min(180, miles / milesPerDegree(Math.min(89, Math.max(-bottom, top))).x);
  return [west - longitudes, bottom, east + longitudes, top];
}

/** As GeoJSON writes it: longitudes within 180, so west is above east across the date line. */
export function toGeoJsonBox([west, south, east, north]: Box): Box {
  return east - west >= 360 ? [-180, south, 180, north] : [wrapLongitude(west), south, wrapLongitude(east), north];
}

export function fromGeoJsonBox([west, south, east, north]: Box): Box {
  return [west, south, east < west ? east + 360 : east, north];
}

/** One box, or two either side of the date line, for services that know nothing past 180. */
export function splitAtDateLine(box: Box): Box[] {
  const [west, south, east, north] = toGeoJsonBox(box);
  if (west <= east) return [[west, south, east, north]];
  return [
    [west, south, 180, north],
    [-180, south, east, north],
  ];
}

/** How much of a box lies within another, from 0 to 1. */
export function shareWithin(box: Box, other: Box): number {
  const areaOf = ([west, south, east, north]: Box): number => (east - west) * (north - south);
  const shared = intersection(box, other);
  return shared ? (areaOf(box) > 0 ? areaOf(shared) / areaOf(box) : 1) : 0;
}
