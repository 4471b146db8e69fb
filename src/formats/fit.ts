// Garmin's FIT: recorded activities, and courses with their points.
import FitParser from 'fit-file-parser';
import { messageOf } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { oneLine, truncate } from '../base/text.ts';
import type { LonLat } from '../geo/box.ts';
import { METERS_PER_MILE, stepMiles } from '../geo/measure.ts';
import type { Collector } from './collector.ts';
import { tooLarge, unreadable } from './refusals.ts';

/** The parser's own types call a time a string, and leave out a course. */
interface FitMessage {
  timestamp?: Date;
  position_lat?: number;
  position_long?: number;
  name?: string;
  type?: string;
  event?: string;
  event_type?: string;
}

interface Fit {
  records?: FitMessage[];
  events?: FitMessage[];
  course_points?: FitMessage[];
  course?: FitMessage;
}

const CRC_BYTES = 2;
const SIZE_AT = 4;
const MARK = '.FIT';
const MARK_AT = 8;
/** In bytes. A dying battery leaves at most one half-written record, so more unread than this means lost track. */
const LONGEST_TORN_RECORD = 255;
/** A lost fix is worth a warning only if the hiker moved meanwhile. */
const LONGEST_HARMLESS_GAP_MILES = 60 / METERS_PER_MILE;

/** A device may chain several files into one. */
export async function collectFit(bytes: Buffer, into: Collector): Promise<string | undefined> {
  if (bytes.length > LIMITS.fitBytes) throw tooLarge(into.label, 'fitBytes');
  let name: string | undefined;
  // Padding, or a maker's own bytes, may follow each file.
  for (let at = 0; at >= 0; ) {
    const { fit, size } = await readFirstFile(bytes.subarray(at), into);
    at = bytes.indexOf(MARK, at + size + MARK_AT) - MARK_AT;
    name ??= fit.course?.name;
    const segments = segmentsOf(fit, into);
    if (segments.length > 0) into.add('LineString', segments, fit.course?.name ? { name: fit.course.name } : {});
    for (const point of fit.course_points ?? [])
      into.add('Point', [positionOf(point) ?? []], { name: point.name || undefined, type: point.type });
  }
  return name;
}

async function readFirstFile(bytes: Buffer, into: Collector): Promise<{ fit: Fit; size: number }> {
  try {
    const claimed = bytes.readUInt32LE(SIZE_AT);
    const size = bytes[0] + claimed + CRC_BYTES;
    if (claimed > 0 && size <= bytes.length) return { fit: await parse(bytes, { force: false }), size };
    // A watch writes the size and checksum last. So no size means an unclosed file, and too large a size a truncated
    // copy.
    const { fit, unread } = await parseUnclosed(bytes);
    if (!fit.records?.length) throw new Error('no records');
    if (size - CRC_BYTES > bytes.length || unread > LONGEST_TORN_RECORD) into.markLostLine();
    into.warn(
      'file-cut-short',
      `${into.label} was never closed, or is cut short, so the end of its track may be missing.`,
    );
    return { fit, size: bytes.length };
  } catch (error) {
    throw unreadable(
      into.label,
      `is a FIT file that RidgeText cannot read (${truncate(oneLine(messageOf(error)), 80)})`,
      'Copy it from the device again, or export the activity as GPX.',
    );
  }
}

/** Parses an unclosed or truncated file, up to its first incomplete record. */
async function parseUnclosed(bytes: Buffer): Promise<{ fit: Fit; unread: number }> {
  // Storage that was never written reads as zeros or as ones, and would finish a torn record with a wrong position.
  const copy = Buffer.from(bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== 0xff) + 1));
  const upTo = async (end: number): Promise<{ fit: Fit; unread: number }> => {
    copy.writeUInt32LE(Math.max(0, end - copy[0]), SIZE_AT);
    return { fit: await parse(copy, { force: true }), unread: copy.length - end };
  };
  return upTo(copy.length).catch((error) => (error.byteOffset > 0 ? upTo(error.byteOffset) : Promise.reject(error)));
}

/** `force` skips the checksums. */
async function parse(bytes: Buffer, options: { force: boolean }): Promise<Fit> {
  return (await new FitParser(options).parseAsync(bytes as Buffer<ArrayBuffer>)) as unknown as Fit;
}

/**
 * Splits the track where the timer stopped, as that gap is not trail. A course is never split: its times are made up.
 */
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
    else if (unfixed > 0 && stepMiles(...last, ...position) > LONGEST_HARMLESS_GAP_MILES)
      into.skip('point', 'with no fix, where the track is drawn straight', unfixed);
    into.extend(segments[segments.length - 1], ...position);
    last = position;
    unfixed = 0;
  }
  return segments;
}

/** Some watches write 0, 0 for no fix. */
function positionOf({ position_long: lon, position_lat: lat }: FitMessage): LonLat | undefined {
  return typeof lon === 'number' && typeof lat === 'number' && (lon || lat) ? [lon, lat] : undefined;
}
