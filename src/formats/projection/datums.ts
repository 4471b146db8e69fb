// An old datum puts the same degrees up to a few hundred metres from where GPS does: NAD27 by 90 m in Washington.

import { oneLine, truncate } from '../../base/text.ts';
import { EQUATOR_RADIUS_METERS } from '../../geo/measure.ts';
import type { Collector } from '../collector.ts';
import type { Unprojection } from '../web-mercator.ts';
import { catalog, converterFrom, isInArea } from './catalog.ts';

export interface Datum {
  name: string;
  /** The ellipsoid's semi-axes. */
  a: number;
  b: number;
  /** The file's own shift. */
  toWgs84?: number[];
}

const POLAR_RADIUS_METERS = 6_356_752.3;
/** A shift still applies this far outside its area of use, whose box is drawn tight to the coast. */
const MARGIN_DEGREES = 1;
/** EPSG's figure is a typical error, and the worst is about twice that. */
const WORST_CASE = 2;

/** From degrees on this datum to WGS84. Undefined for one that is within a few metres of it, as NAD83 is. */
export function datumShift({ name, a, b, toWgs84 }: Datum, into: Collector): Unprojection | undefined {
  const key = name.toLowerCase().replace(/^d_|[^a-z0-9]/g, '');
  if (/^(wgs(19)?84|nad83|northamerican(datum)?1983)$/.test(key)) return undefined;
  const known = catalog().datums.find(({ keys }) => keys.includes(key));
  const shown = known?.name ?? truncate(oneLine(name), 40);
  const shiftBy = (numbers: number[], outcome: string): Unprojection => {
    const convert = converterFrom(`+proj=longlat +a=${a} +b=${b} +towgs84=${numbers}`);
    const message = `${into.label} is on the datum ${shown}, and was shifted to WGS84 ${outcome}.`;
    return (point) => {
      into.warn('datum-approximate', message);
      return convert(point);
    };
  };
  const advice = 'Export it as WGS84 (EPSG:4326).';
  const noShift = `${into.label} is on the datum ${shown}, whose shift is not known there, so it may be off by a few hundred metres. ${advice}`;
  const unshifted: Unprojection = (point) => {
    into.warn('datum-unknown', noShift);
    return point;
  };

  if (toWgs84 && Math.hypot(...toWgs84.slice(0, 3)) > 10) return shiftBy(toWgs84, 'as the file says, approximately');
  if (!known) {
    // Only satellite-era datums use GPS's ellipsoid, and a sphere stands in for it.
    const isModern = a === b || Math.hypot(a - EQUATOR_RADIUS_METERS, b - POLAR_RADIUS_METERS) < 5;
    return isModern ? undefined : unshifted;
  }
  const shifts = known.shifts.map(({ toWgs84: numbers, meters, box }) => ({
    box,
    shift: shiftBy(numbers, `to within about ${Math.max(5, Math.ceil(meters * WORST_CASE))} m`),
  }));
  return (point) => {
    const best =
      shifts.find(({ box }) => isInArea(box, point)) ?? shifts.find(({ box }) => isInArea(box, point, MARGIN_DEGREES));
    return (best?.shift ?? unshifted)(point);
  };
}
