// From the coordinate system that a file names, or spells out, to WGS84.
import { UserError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import type { Box } from '../../geo/box.ts';
import type { Collector } from '../collector.ts';
import { unreadable } from '../refusals.ts';
import { fromWebMercator, type Unprojection, WEB_MERCATOR_CODES } from '../web-mercator.ts';
import { catalog, converterFrom, isInArea, proj4 } from './catalog.ts';
import { datumShift } from './datums.ts';

const PLAIN_DEGREES = /\b(4326|4269|4979|CRS:?8[34]h?|WGS ?84)$/i;
/** The first code of a compound system is the horizontal one. */
const CODE = /^(\d+)$|\b(?:EPSG|ESRI)(?::[\d.]{0,9}:|\/[\d.]{1,9}\/|\.xml#|[: ]{0,2})(\d+)\b/i;
const SPELLED_OUT = /^(\+|\w+\[)/;
const CONVERT_IT = 'Export it as WGS84 (EPSG:4326), or run: ogr2ogr -t_srs EPSG:4326 out.geojson FILE';
/**
 * A point further than this outside its system's area gets a warning. It is generous, as people draw Alaska in the
 * Albers of the lower 48.
 */
const STRETCH_DEGREES = 45;

/** Cached for each file, as Esri JSON and WKT may name a system for each of a million features. */
const unprojectionCache = new WeakMap<Collector, Map<string, Unprojection | undefined>>();

/** Takes a code, a name such as "urn:ogc:def:crs:EPSG::26910", WKT or a PROJ string. Undefined for plain degrees. */
export function unprojectionFor(system: unknown, into: Collector): Unprojection | undefined {
  const text = typeof system === 'string' || typeof system === 'number' ? String(system).trim() : '';
  if (!text || (!SPELLED_OUT.test(text) && PLAIN_DEGREES.test(text))) return undefined;
  const known = unprojectionCache.get(into) ?? new Map<string, Unprojection | undefined>();
  unprojectionCache.set(into, known);
  if (!known.has(text)) known.set(text, SPELLED_OUT.test(text) ? fromDefinition(text, into) : fromName(text, into));
  return known.get(text);
}

export function isKnownCode(code: string): boolean {
  return PLAIN_DEGREES.test(code) || WEB_MERCATOR_CODES.has(code) || Object.hasOwn(catalog().systems, code);
}

function fromName(name: string, into: Collector): Unprojection | undefined {
  const [, bare, code = bare] = CODE.exec(name.replace(/(OGC:[\d.]*:)?CRS:?27$/, 'EPSG:4267')) ?? [];
  const shown = code ? `the coordinate system ${code}` : `the coordinate system "${truncate(oneLine(name), 50)}"`;
  if (WEB_MERCATOR_CODES.has(code)) return unprojectUnlessDegrees(fromWebMercator, shown, into);
  const [definition, datum, area] = catalog().systems[code] ?? [];
  if (definition) return unprojectionOf(definition, { shown, datum, area }, into);
  return ([x, y]) => {
    const unknown = `${into.label} names ${shown}, which RidgeText does not know.`;
    if (Math.abs(x) > 360 || Math.abs(y) > 360)
      throw new UserError('projected-coordinates', unknown, { hint: CONVERT_IT });
    into.warn('projection-assumed', `${unknown} Its coordinates were read as WGS84 degrees.`);
    return [x, y];
  };
}

/** Takes WKT or a PROJ string. Exported for a .prj file, which never holds a code or a name. */
export function fromDefinition(definition: string, into: Collector): Unprojection | undefined {
  try {
    return unprojectionOf(definition, { shown: 'a projection' }, into);
  } catch {
    const start = truncate(oneLine(definition), 50);
    throw unreadable(into.label, `has a projection that cannot be read (${start})`, CONVERT_IT);
  }
}

/** The fields that proj4 parses, but leaves out of its types. */
interface ProjInternals {
  projName: string;
  datumCode?: string;
  datum_params?: (string | number)[];
  from_greenwich?: number;
  units?: string;
  a: number;
  b: number;
  datum: unknown;
}

function unprojectionOf(
  definition: string,
  { shown, datum, area }: { shown: string; datum?: string; area?: Box },
  into: Collector,
): Unprojection | undefined {
  const { Proj } = proj4();
  const system = new Proj(definition);
  const parts = system as unknown as ProjInternals;
  const { projName, datumCode, datum_params, from_greenwich, units, a, b } = parts;
  if (projName === 'identity' || /^gr?a?[do]/i.test(units ?? '') || !(a > 0 && b > 0)) throw new Error('not on Earth');
  const toWgs84 = /towgs84/i.test(definition) ? datum_params?.map(Number) : undefined;
  const name = datum ?? /\bDATUM\["([^"]*)/.exec(definition)?.[1] ?? datumCode ?? 'with no name';
  const shift = datumShift({ name, a, b, toWgs84 }, into);
  const isProjected = projName !== 'longlat';
  if (!isProjected && !from_greenwich) return shift;

  // proj4 shifts some datums and silently ignores others, so it gets no datum, and `shift` does that step.
  parts.datum = (new Proj('+proj=longlat +datum=none') as unknown as ProjInternals).datum;
  const toDegrees = converterFrom(system);
  const farOff = `${into.label} lies far from where ${shown} is used, so it may be misplaced. Check it on a map.`;
  const unproject: Unprojection = (point) => {
    const degrees = toDegrees(point);
    if (Number.isNaN(degrees[0] + degrees[1])) return degrees;
    if (area && !isInArea(area, degrees, STRETCH_DEGREES)) into.warn('projection-assumed', farOff);
    return shift?.(degrees) ?? degrees;
  };
  return isProjected ? unprojectUnlessDegrees(unproject, shown, into) : unproject;
}

/** A file converted to degrees often keeps its old label. Taken as metres, it would shrink to a dot far away. */
function unprojectUnlessDegrees(unproject: Unprojection, shown: string, into: Collector): Unprojection {
  const message = `${into.label} names ${shown}, but its coordinates look like degrees, and were read as WGS84.`;
  let areDegrees: boolean | undefined;
  return ([x, y]) => {
    // 0, 0 is as likely to be either.
    if (areDegrees === undefined && (x || y) && Number.isFinite(x + y))
      areDegrees = Math.abs(x) <= 180 && Math.abs(y) <= 90;
    if (!areDegrees) return unproject([x, y]);
    into.warn('projection-assumed', message);
    return [x, y];
  };
}
