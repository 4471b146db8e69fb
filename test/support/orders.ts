// Invented records of evacuations, closures and air, in the shapes that their agencies send.
import { feature, HOUR, NOW } from './geo.ts';

export const calZone = (STATUS, ring, fields = {}) =>
  feature('Polygon', [ring], { ZONE_ID: 'US-CA-TST-1', COUNTY: 'TEST', STATUS, EDIT_DATE: NOW - 20 * HOUR, ...fields });

export const oregonZone = (level, ring, fields = {}) =>
  feature('Polygon', [ring], {
    Fire_Evacuation_Level: level,
    Evac_Area_Name: 'Quillwort Flat',
    created_date: NOW - 20 * HOUR,
    ...fields,
  });

export const bcZone = (ORDER_ALERT_STATUS, ring) =>
  feature('Polygon', [ring], {
    ORDER_ALERT_STATUS,
    ORDER_ALERT_NAME: 'Quillwort Creek',
    DATE_MODIFIED: NOW - 20 * HOUR,
  });

export const forestClosure = (type, coordinates, fields = {}) =>
  feature(type, coordinates, {
    ClosureOrderName: 'Quillwort Closure',
    ClosureOrderNumber: '06-17-01',
    ClosureStatus: 'Active',
    ClosureEndDate: Date.UTC(2026, 8, 30, 12),
    ...fields,
  });

/** Measured an hour before NOW. */
export const monitor = (name, [lon, lat], aqi) => [name, lat, lon, '08/14/26', '20:00', aqi, 'Test Air Agency'];

export const hourlyAir = (...monitors) =>
  [['SiteName', 'Latitude', 'Longitude', 'ValidDate', 'ValidTime', 'PM25_AQI', 'DataSource'], ...monitors]
    .map((row) => `"${row.join('","')}"\n`)
    .join('');
