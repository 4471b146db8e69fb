import type { Properties, Shape } from '../../geo/features.ts';
import type { Collector } from '../collector.ts';
import { extendAround, extendBezier, extendThrough, type PlanePoint } from '../curves.ts';
import { flatten, isObject, type JsonObject, type Lifted, liftedParts, listAt, noteTransferLimit } from '../geojson.ts';
import { unprojectionFor } from '../projection/systems.ts';

export function isEsriJson(value: unknown): value is JsonObject {
  if (!isObject(value) || 'type' in value) return false;
  return (
    Array.isArray(value.features) ||
    ['attributes', 'rings', 'paths', 'curveRings', 'curvePaths'].some((key) => key in value)
  );
}

/** Rings are not sorted into shells and holes: they are read even-odd, which is right however they are wound. */
export function collectEsriJson(value: JsonObject, into: Collector, lifted: Lifted): void {
  noteTransferLimit(value, into);
  for (const record of Array.isArray(value.features) ? value.features : [value]) {
    const { attributes, geometry = record } = isObject(record) ? record : ({} as JsonObject);
    const {
      x,
      y,
      points,
      paths,
      rings,
      curvePaths,
      curveRings,
      spatialReference = value.spatialReference,
    } = isObject(geometry) ? geometry : ({} as JsonObject);
    const { latestWkid, wkid, wkt } = isObject(spatialReference) ? spatialReference : ({} as JsonObject);
    into.unproject = unprojectionFor(latestWkid ?? wkid ?? wkt, into);
    const properties = isObject(attributes) ? attributes : {};
    const lines = rings ?? paths;
    if (lines)
      into.add(rings ? 'Polygon' : 'LineString', liftedParts(lines, lifted) ?? listAt(lines).map(flatten), properties);
    else if (curveRings) collectCurves('Polygon', listAt(curveRings), properties, into);
    else if (curvePaths) collectCurves('LineString', listAt(curvePaths), properties, into);
    else into.add('Point', [flatten(points ?? (x === undefined || x === null ? [] : [[x, y]]))], properties);
  }
}

function collectCurves(shape: Shape, curves: unknown[], properties: Properties, into: Collector): void {
  const parts = curves.map((steps) => straightened(listAt(steps), into));
  if (parts.every((part) => part !== undefined)) into.add(shape, parts, properties);
  else {
    into.skip('feature', 'with elliptical arcs (export those densified)');
    if (shape === 'LineString') into.markLostLine();
  }
}

/** A step is a position, or a curve to one: `c` through a point, `a` round a centre, or `b`, a Bézier. */
function straightened(steps: unknown[], into: Collector): number[] | undefined {
  const positionOf = (value: unknown): PlanePoint => flatten([value]) as PlanePoint;
  const line: number[] = [];
  for (const step of steps) {
    const { a, b, c } = isObject(step) ? step : ({} as JsonObject);
    const [to, second, third, clockwise, , , axisRatio = 1] = listAt(a ?? b ?? c);
    const end = positionOf(to ?? step);
    if (axisRatio !== 1) return undefined;
    if (a) extendAround(line, { center: positionOf(second), end, isClockwise: Boolean(clockwise) }, into);
    else if (b) extendBezier(line, [positionOf(second), positionOf(third), end], into);
    else if (c) extendThrough(line, positionOf(second), end, into);
    else into.extend(line, ...end);
  }
  return line;
}
