// SAME codes, by which a county's own message says where it applies: 006037 is state 06, county 037.
import { NWS_ORIGIN } from '../../feeds/nws.ts';

/** Each state's FIPS number, then its postal code. */
const STATES =
  '01AL 02AK 04AZ 05AR 06CA 08CO 09CT 10DE 11DC 12FL 13GA 15HI 16ID 17IL 18IN 19IA 20KS 21KY 22LA 23ME 24MD 25MA ' +
  '26MI 27MN 28MS 29MO 30MT 31NE 32NV 33NH 34NJ 35NM 36NY 37NC 38ND 39OH 40OK 41OR 42PA 44RI 45SC 46SD 47TN 48TX ' +
  '49UT 50VT 51VA 53WA 54WV 55WI 56WY 60AS 66GU 69MP 72PR 78VI';

const POSTAL_CODES = new Map(STATES.split(' ').map((state) => [state.slice(0, 2), state.slice(2)]));

/**
 * The link to a county's zone. A code's first digit, for part of a county, is ignored, as parts have no shape. County
 * 000, a whole state, gets no link.
 */
export function countyZone(same: unknown): string | undefined {
  const [, state, county] = /^\d(\d\d)(\d{3})$/.exec(String(same)) ?? [];
  const code = POSTAL_CODES.get(state);
  return code && county !== '000' ? `${NWS_ORIGIN}/zones/county/${code}C${county}` : undefined;
}
