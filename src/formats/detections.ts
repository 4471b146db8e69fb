import { parse } from 'csv-parse/sync';
import type { Features } from '../geo/features.ts';
import { toIso } from '../time.ts';
import { type Collector, unreadable } from './collector.ts';

/** A satellite's sighting of heat. */
export type Detection = {
  detectedAt: string | null;
  /** The same in epoch milliseconds, for styles. */
  time: number | null;
  /** Fire radiative power, in megawatts. */
  frp: number | null;
  confidence: 'low' | 'nominal' | 'high' | null;
  satellite: string | null;
};

export function isFirmsTable(text: string): boolean {
  return /^latitude,.*\bacq_date\b/i.test(text.slice(0, 500));
}

export function collectDetections(text: string, into: Collector, label: string): void {
  let rows: Record<string, string>[];
  try {
    rows = parse(text, { columns: true, skip_empty_lines: true });
  } catch {
    throw unreadable(label, 'is cut short or is not CSV');
  }
  for (const row of rows)
    into.add('Point', [[Number.parseFloat(row.longitude), Number.parseFloat(row.latitude)]], toDetection(row));
}

/** By column name, as the area API and the keyless files differ in their columns and in how they write them. */
export function toDetection({
  acq_date,
  acq_time = '0',
  frp,
  confidence = '',
  satellite,
}: Record<string, string | undefined>): Detection {
  // The area API leaves HHMM unpadded: "45" is 00:45.
  const clock = acq_time.padStart(4, '0');
  const time = Date.parse(`${acq_date}T${clock.slice(0, 2)}:${clock.slice(2)}:00Z`);
  const power = Number.parseFloat(frp ?? '');
  return {
    detectedAt: Number.isNaN(time) ? null : toIso(time),
    time: Number.isNaN(time) ? null : time,
    frp: power >= 0 ? power : null,
    confidence: toConfidence(confidence),
    satellite: satellite || null,
  };
}

/** VIIRS gives a word or its initial; MODIS a percentage. */
function toConfidence(text: string): Detection['confidence'] {
  const percent = Number.parseFloat(text);
  if (percent >= 0) return percent < 30 ? 'low' : percent < 80 ? 'nominal' : 'high';
  return (['low', 'nominal', 'high'] as const).find((word) => word[0] === text[0]?.toLowerCase()) ?? null;
}

export function areDetections(features: Features): boolean {
  return features.count > 0 && features.shape(0) === 'Point' && 'detectedAt' in features.properties[0];
}

export function toFirmsCsv(features: Features): string {
  const rows = features.indices().map((index) => {
    const { detectedAt, frp, confidence, satellite } = features.properties[index] as Detection;
    const [lon, lat] = features.firstVertex(index);
    return [
      lat,
      lon,
      detectedAt?.slice(0, 10),
      detectedAt?.slice(11, 16).replace(':', ''),
      satellite?.replace(/\W/g, ''),
      confidence,
      frp,
    ].join();
  });
  return ['latitude,longitude,acq_date,acq_time,satellite,confidence,frp', ...rows, ''].join('\n');
}
