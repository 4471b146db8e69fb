import type { Collector } from '../collector.ts';
import { type Element, pick, toDegrees, type Visitor } from './elements.ts';

/** Tracks, routes and waypoints. Each segment stays its own part: the gaps between them are not trail. */
export function gpxVisitor(into: Collector): Visitor {
  let segments: number[][] = [];
  let points: number[] = [];
  let stroke: string | undefined;
  return (element, ancestors) => {
    const { name, text, fields } = element;
    const properties = (): Record<string, string> => pick(fields, 'name', 'desc', 'type', 'sym', 'time');
    // Garmin nests a route's bends in the point before them. That point ends after they do, so it is added here, first.
    if (name === 'rpt' && ancestors[2]?.name === 'rtept') {
      if (!ancestors[2].attributes.isPlaced) into.extend(points, ...positionOf(ancestors[2]));
      ancestors[2].attributes.isPlaced = 'yes';
    }
    if (/^(trkpt|rtept|rpt)$/.test(name) && !element.attributes.isPlaced) into.extend(points, ...positionOf(element));
    // Garmin names a colour. Other apps give hex digits, with or without a #, and OsmAnd puts the opacity first.
    if (/^(display)?color$/.test(name) && /^(trk|rte)$/.test(ancestors[1]?.name) && ancestors[2]?.name === 'extensions')
      stroke = text.replace(/^#?(?:[\da-f]{2})?([\da-f]{6})$/i, '#$1');
    if (name === 'wpt') into.add('Point', [positionOf(element)], properties());
    if (name === 'trkseg' || name === 'rte' || (name === 'trk' && points.length > 0)) {
      segments.push(points);
      points = [];
    }
    if (name === 'trk' || name === 'rte') {
      into.add('LineString', segments, { ...properties(), ...(stroke && { stroke }) });
      [segments, stroke] = [[], undefined];
    }
  };
}

function positionOf({ attributes }: Element): [number, number] {
  return [toDegrees(attributes.lon ?? attributes.LON), toDegrees(attributes.lat ?? attributes.LAT)];
}
