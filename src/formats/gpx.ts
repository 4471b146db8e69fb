import type { Element } from '@xmldom/xmldom';
import type { Collector } from './collector.ts';
import { childrenOf, textOf } from './xml.ts';

/** Tracks, routes and waypoints. Each segment stays its own part: the gaps between them are not trail. */
export function collectGpx(gpx: Element, into: Collector): string | undefined {
  for (const track of childrenOf(gpx, 'trk')) {
    const segments = childrenOf(track, 'trkseg').map((segment) => positions(childrenOf(segment, 'trkpt')));
    into.add('LineString', segments, describe(track));
  }
  for (const route of childrenOf(gpx, 'rte'))
    into.add('LineString', [positions(childrenOf(route, 'rtept'))], describe(route));
  for (const waypoint of childrenOf(gpx, 'wpt')) into.add('Point', [positions([waypoint])], describe(waypoint));
  return textOf(childrenOf(gpx, 'metadata')[0] ?? gpx, 'name');
}

function positions(points: Element[]): number[] {
  const degrees = (text: string | null): number => (text?.trim() ? Number(text.replace(',', '.')) : Number.NaN);
  return points.flatMap((point) => [degrees(point.getAttribute('lon')), degrees(point.getAttribute('lat'))]);
}

function describe(element: Element): Record<string, string> {
  const fields = ['name', 'desc', 'type', 'sym', 'time'].map((field) => [field, textOf(element, field)]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}
