// The position that a satellite messenger adds to a text.
import { DEVICE_LINK, DEVICE_TEXT, IN_BRACKETS, LABELLED } from '../../engine/sms/device-text.ts';
import type { LonLat } from '../../geo/box.ts';
import { blank, type FoundPair, isFix } from './span.ts';

const APPENDED_POSITIONS = [
  new RegExp(String.raw`${DEVICE_LINK}\s{0,8}(${IN_BRACKETS})`, 'dgi'),
  new RegExp(String.raw`sent this message from:?\s{0,4}(${LABELLED})`, 'dgi'),
];

/** A device drops no minus and swaps nothing, so its numbers are taken as they stand. */
export function appendedPosition(text: string): FoundPair | undefined {
  for (const match of APPENDED_POSITIONS.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const [lat, lon] = match.slice(2).map((degrees) => Number(degrees.replace('−', '-')));
    const point: LonLat = [lon, lat];
    const span = match.indices?.[1];
    if (span && isFix(point)) return { start: span[0], end: span[1], point };
  }
  return undefined;
}

/** Appends a location that was sent with a text, in a device's wording, so that it is stored and replayed too. */
export function withFix(text: string, [lon, lat]: LonLat): string {
  return isFix([lon, lat])
    ? `${text} sent this message from: Lat ${lat.toFixed(6)} Lon ${lon.toFixed(6)}`.trim()
    : text;
}

export function blankDeviceText(text: string): string {
  return blank(text, DEVICE_TEXT);
}
