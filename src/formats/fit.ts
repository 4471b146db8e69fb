// Garmin's FIT: recorded activities, and courses with their points.
import FitParser from 'fit-file-parser';
import type { LonLat } from '../geo/box.ts';
import { METERS_PER_MILE, stepMiles } from '../geo/measure.ts';
import { LIMITS } from '../limits.ts';
import type { Collector } from './collector.ts';
import { tooLarge, unreadable } from './refusals.ts';

/** The parser's own types call a time a string, and leave out a course. */
interface Message {
  timestamp?: Date;
  position_lat?: number;
  position_long?: number;
  name?: string;
  type?: string;
  event?: string;
  event_type?: string;
}

interface Fit {
  records?: Message[];
  events?: Message[];
  course_points?: Message[];
  course?: Message;
}

const CRC_BYTES = 2;
/** A lost fix is worth a warning only if the hiker moved meanwhile. */
const LONGEST_QUIET_GAP_MILES = 60 / METERS_PER_MILE;

/** A device may chain several files into one. */
export async function collectFit(bytes: Buffer, into: Collector): Promise<string | undefined> {
  if (bytes.length > LIMITS.fitBytes) throw tooLarge(into.label, 'fitBytes');
  let name: string | undefined;
  let at = 0;
  // Some pad the end with zeros.
  const end = bytes.findLastIndex(Boolean);
  while (at <= end) {
    const fit = await parse(bytes.subarray(at), into.label);
    at += bytes[at] + bytes.readUInt32LE(at + 4) + CRC_BYTES;
    name ??= fit.course?.name;
    const segments = segmentsOf(fit, into);
    if (segments.length > 0) into.add('LineString', segments, fit.course?.name ? { name: fit.course.name } : {});
    for (const point of fit.course_points ?? [])
      into.add('Point', [positionOf(point) ?? []], { name: point.name || undefined, type: point.type });
  }
  return name;
}

async function parse(bytes: Buffer, label: string): Promise<Fit> {
  try {
    // By default it skips the checksums.
    return (await new FitParser({ force: false }).parseAsync(bytes as Buffer<ArrayBuffer>)) as unknown as Fit;
  } catch {
    throw unreadable(
      label,
      'is a FIT file that is damaged or cut short',
      'Copy it from the device again, or export the activity as GPX.',
    );
  }
}

/** What lies between a stop of the timer and the next record is not trail. A course's times are made up. */
function segmentsOf({ records = [], events = [], course }: Fit, into: Collector): number[][] {
  const stops = (course ? [] : events)
    .filter(({ event, event_type }) => event === 'timer' && /^stop/.test(String(event_type)))
    .map(({ timestamp }) => Number(timestamp))
    .filter(Number.isFinite)
    .sort((a, b) => b - a);
  const segments: number[][] = [];
  let last: LonLat | undefined;
  let unfixed = 0;
  for (const record of records) {
    while ((stops.at(-1) ?? Infinity) < Number(record.timestamp)) {
      stops.pop();
      last = undefined;
    }
    const position = positionOf(record);
    if (!position) {
      unfixed++;
      continue;
    }
    if (!last) segments.push([]);
    else if (unfixed > 0 && stepMiles(...last, ...position) > LONGEST_QUIET_GAP_MILES)
      into.skip('point', 'with no fix, where the track is drawn straight', unfixed);
    into.extend(segments[segments.length - 1], ...position);
    last = position;
    unfixed = 0;
  }
  return segments;
}

/** Some watches write 0, 0 for no fix. */
function positionOf({ position_long: lon, position_lat: lat }: Message): LonLat | undefined {
  return typeof lon === 'number' && typeof lat === 'number' && (lon || lat) ? [lon, lat] : undefined;
}
