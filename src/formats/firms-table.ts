// NASA FIRMS tables of heat detections: reading a row, and writing them as CSV.

import { simplify } from '../base/text.ts';
import { DAY, HOUR, MINUTE, toIso } from '../base/time.ts';
import type { Features } from '../geo/features.ts';
import type { TextTable } from './table.ts';
import { dateReader } from './values/dates.ts';
import { toSmallNumber } from './values/numbers.ts';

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

const COLUMNS = {
  date: /^acq(uisition)? ?date$/,
  time: /^acq(uisition)? ?time$/,
  frp: /^frp\b/,
  confidence: /^confidence$/,
  satellite: /^satellite$/,
};

/**
 * A reader of rows, or undefined if this is no FIRMS table. Columns are found by name, as the area API and the keyless
 * files differ in their columns and in how they write them.
 */
export function detectionReader(
  { columns, rows }: TextTable,
  label: string,
): ((row: string[]) => Detection) | undefined {
  const [date, time, frp, confidence, satellite] = Object.values(COLUMNS).map((name) =>
    columns.findIndex((column) => name.test(simplify(column))),
  );
  if (date < 0) return undefined;
  const dayOf = dateReader(
    rows.map((row) => row[date]),
    label,
  );
  const isoOf = new Map<number, string>();
  return (row) => {
    const day = dayOf(row[date]) ?? Number.NaN;
    // With a date and no time, a detection is taken to be as recent as it can be.
    const moment = day + sinceMidnight(row[time]?.trim() || (day % DAY === 0 ? '2359' : '0'));
    const isKnown = !Number.isNaN(moment);
    // A satellite sees thousands of spots in the same minute.
    if (isKnown && !isoOf.has(moment)) isoOf.set(moment, toIso(moment));
    const power = toSmallNumber(row[frp] ?? '') ?? -1;
    return {
      detectedAt: isoOf.get(moment) ?? null,
      time: isKnown ? moment : null,
      frp: power >= 0 ? power : null,
      confidence: toConfidence(row[confidence] ?? ''),
      satellite: row[satellite] || null,
    };
  };
}

/** HHMM, which the area API leaves unpadded: "45" is 00:45. A spreadsheet may have made it "0:45", "45.0" or "1,845". */
function sinceMidnight(text: string): number {
  const digits = text.replace(/(?<=:\d\d):\d\d$|[.,]0{1,2}$/, '').replace(/[:,.'\s]/g, '');
  const [hours, minutes] = [Math.floor(Number(digits) / 100), Number(digits) % 100];
  return hours >= 0 && hours < 24 && minutes < 60 ? hours * HOUR + minutes * MINUTE : Number.NaN;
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
