import type Proj4 from 'proj4';
import { requireUnbundled } from '../../base/package.ts';
import type { Unprojection } from '../web-mercator.ts';

/** Required, not imported, as the JSON readers cannot wait and seldom need it. */
export function proj4(): typeof Proj4 {
  return requireUnbundled('proj4');
}

/** A point that cannot be converted becomes NaN, which the collector reports. */
export function converterFrom(system: InstanceType<typeof Proj4.Proj> | string): Unprojection {
  const converter = proj4()(system, 'WGS84');
  return (point) => {
    try {
      return converter.forward(point);
    } catch {
      return [Number.NaN, Number.NaN];
    }
  };
}
