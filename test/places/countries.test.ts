import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { countriesIn, countryAt } from '../../src/places/countries.ts';
import { townsNear } from '../../src/places/gazetteer/gazetteer.ts';

test.each([
  ['Campo', 32.5897, -116.467, 'US'],
  ['500 m south of Campo', 32.585, -116.467, undefined],
  ['400 m south of Monument 78', 48.9965, -120.802, 'US'],
  ['400 m north of Monument 78', 49.004, -120.802, 'CA'],
  ['Manning Park', 49.063, -120.788, 'CA'],
  ['Victoria', 48.428, -123.365, 'CA'],
  ['Friday Harbor', 48.534, -123.017, 'US'],
  ['Point Roberts', 48.985, -123.07, 'US'],
  ['Windsor', 42.314, -83.036, 'CA'],
  ['Detroit', 42.331, -83.046, 'US'],
  ['the Northwest Angle', 49.33, -95.07, 'US'],
  ['Tijuana', 32.525, -117.038, undefined],
  ['El Paso', 31.759, -106.487, 'US'],
  ['Ciudad Juárez', 31.738, -106.487, undefined],
  ['Juneau', 58.302, -134.42, 'US'],
  ['Whitehorse', 60.721, -135.057, 'CA'],
  ['Iqaluit', 63.747, -68.517, 'CA'],
  ['Lahaina', 20.878, -156.683, 'US'],
  ['San Juan', 18.466, -66.106, 'US'],
  ['Adak', 51.88, -176.658, 'US'],
  ['Adak, past 180', 51.88, 183.342, 'US'],
  ['Attu', 52.9, 172.9, 'US'],
  ['Saint-Pierre', 46.78, -56.18, undefined],
  ['the open Pacific', 35, -140, undefined],
])('the country at %s', (_, lat, lon, country) => {
  expect(countryAt([lon, lat])).toBe(country);
});

test.each([
  ['Section J', [-121.5, 47.4, -121, 47.8], ['US']],
  ['the north end of the PCT', [-121, 48.8, -120.5, 49.1], ['US', 'CA']],
  ['the south end of the PCT', [-116.6, 32.5, -116.3, 32.8], ['US', 'elsewhere']],
  ['just north of Mexico', [-116.48, 32.595, -116.45, 32.7], ['US']],
  ['just south of Canada', [-121, 48.8, -120.5, 48.995], ['US']],
  ['Alberta', [-115, 52, -113, 54], ['CA']],
  ['a box around all Hawaii', [-162, 17, -153, 24], ['US']],
  ['the Aleutians across the date line', [177, 51, 184, 53], ['US']],
  ['the Bering Strait', [-172, 65, -166, 67], ['US', 'elsewhere']],
  ['one point in Paris', [2.35, 48.86, 2.35, 48.86], ['elsewhere']],
  ['Tahiti', [-149.5, -17.7, -149.4, -17.6], ['elsewhere']],
  ['the open Pacific', [-142, 33, -138, 37], []],
  ['the world', [-180, -90, 180, 90], ['US', 'CA', 'elsewhere']],
])('the countries in %s', (_, box, expected) => {
  const touched = Object.entries(countriesIn(box)).flatMap(([country, isTouched]) => (isTouched ? [country] : []));
  expect(touched).toEqual(expected);
});

test('towns on every shore and border are in their own country', () => {
  const countryOf = (name) => (/, (AB|BC|MB|NB|NL|NS|NT|NU|ON|PE|QC|SK|YT)$/.test(name) ? 'CA' : 'US');
  const strays = townsNear([-180, 0, 180, 90], 0).filter(({ name, point }) => countryAt(point) !== countryOf(name));
  expect(strays.map(({ name }) => name)).toEqual([]);
});

test('the outlines stay small', () => {
  expect(statSync(packagePath('assets/regions.json')).size).toBeLessThan(150_000);
});
