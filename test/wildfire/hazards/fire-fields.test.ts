import { expect, test } from 'vitest';
import { asFires, hasFireFields } from '../../../src/wildfire/hazards/fire/fire.ts';
import { feature, square, toFeatures } from '../../support/geo.ts';

const fireOf = (fields) => asFires(toFeatures(feature('Polygon', [square(-121, 47, 0.1)], fields))).properties[0];
const NOON = Date.UTC(2026, 7, 14, 12);
const day = (time) => time?.slice(0, 10) ?? null;

test.each([
  [{ Name: 'Elk', AcresBurned: '1,200', PercentContained: '15%', Updated: '2026-08-14T05:00:00-07:00' }, 1200, 15],
  [{ FIRE_NAME: 'ELK', GIS_ACRES: 1200, DATE_CUR: '202608141200' }, 1200, null],
  [{ 'Fire Name': 'Elk', FIRE_SIZE_HECTARES: 100, TRACK_DATE: 20260814 }, 247.11, null],
  [{ incident: 'Elk', size: '2 km²', containment: 15, last_updated: NOON / 1000 }, 494.21, 15],
  [{ name: 'Elk', area: 100, units: 'ha', map_date: '14 August 2026' }, 247.11, null],
  [{ IncidentNa: 'Elk', IncidentSi: 1200, PercentCon: 15, Containmen: NOON, PolygonDat: NOON }, 1200, 15],
  [{ attr_Incid: 1200, poly_Incid: 'Elk', attr_Inc_1: 'Type 3', attr_Perce: 15, poly_Polyg: NOON }, 1200, 15],
  [
    { attr_Incid: 'Type 5 IC', poly_Incid: 'Elk', attr_Inc_1: 1200, attr_FireS: 50, report_dat: '2026-08-14' },
    1200,
    null,
  ],
  [{ irwin_Dail: 1200, irwin_Disc: 1, poly_Incid: 'Elk', irwin_Perc: 0, poly_DateC: '2026-08-14' }, 1200, 0],
])('%j is read', (fields, acres, containedPercent) => {
  const fire = fireOf(fields);
  expect({ ...fire, mappedAt: day(fire.mappedAt) }).toMatchObject({
    name: 'Elk',
    acres,
    containedPercent,
    mappedAt: '2026-08-14',
  });
});

test('what could mean two things stays unknown', () => {
  const fire = fireOf({ FIRE_SIZE: 40, Shape_Area: 9, DiscoveryAcres: 1, Updated: '03/04/2026', ALARM_DATE: 2026 });
  expect(fire).toMatchObject({ acres: null, mappedAt: null, discoveredAt: null });
});

test('the day that a fire started is not the day that it was mapped', () => {
  const { mappedAt, discoveredAt } = fireOf({ ALARM_DATE: '2026-08-01' });
  expect([mappedAt, day(discoveredAt)]).toEqual([null, '2026-08-01']);
});

test("an agency's perimeter is known for one, but not a park or an evacuation zone", () => {
  const shapes = [
    { FIRE_NAME: 'Elk', GIS_ACRES: 9 },
    { NAME: 'Elk Park', GIS_ACRES: 9 },
    { Fire_Name: 'Elk', Level: 3 },
  ];
  expect(shapes.map(hasFireFields)).toEqual([true, false, false]);
});
