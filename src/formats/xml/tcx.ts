import type { Collector } from '../collector.ts';
import { pick, toDegrees, type Visitor } from './elements.ts';

/** Garmin's activities and courses. */
export function tcxVisitor(into: Collector): Visitor {
  let segments: number[][] = [];
  let points: number[] = [];
  let position: [number, number] | undefined;
  let tracksInLap = 0;
  const endSegment = (): void => {
    if (points.length > 0) segments.push(points);
    points = [];
  };
  return ({ name, fields }) => {
    if (name === 'position') position = [toDegrees(fields.longitudedegrees), toDegrees(fields.latitudedegrees)];
    if (name === 'trackpoint' || name === 'coursepoint') {
      // A second track within a lap follows a pause, but a new lap carries straight on.
      if (name === 'trackpoint' && tracksInLap > 0) {
        endSegment();
        tracksInLap = 0;
      }
      // A point with no position holds only a heart rate.
      if (position && name === 'trackpoint') into.extend(points, ...position);
      if (position && name === 'coursepoint') into.add('Point', [position], pick(fields, 'name', 'notes'));
      position = undefined;
    }
    if (name === 'track') tracksInLap++;
    if (name === 'lap') tracksInLap = 0;
    if (name === 'activity' || name === 'course') {
      endSegment();
      into.add('LineString', segments, pick(fields, 'name', 'id', 'notes'));
      segments = [];
    }
  };
}
