// The Continental Divide Trail. Its course is model-written, from memory.
import type { KnownTrail } from './known-trail.ts';

const root = 'https://services8.arcgis.com/WyuHwdftppQLa5KO/arcgis/rest/services';

/** Both layers hold other routes too, whose miles start again at 0. */
const only = { field: 'Label', value: 'CDT Primary Route' };

export const CDT = {
  key: 'cdt',
  name: 'Continental Divide Trail',
  official: {
    agency: 'CDTC',
    credit: 'Continental Divide Trail Coalition (CC BY)',
    line: { root, service: 'Continental_Divide_Trail_2', only, fields: 'Label', orderBy: 'Label' },
    markers: { root, service: 'Mile_Markers', only, mileField: 'MileText', orderBy: 'MileText' },
  },
  count: { miles: 3040, from: 'Mexico', to: 'Canada', towards: 'north' },
  course: [
    ['Crazy Cook', 31.5, -108.21],
    ['Lordsburg', 32.35, -108.71],
    ['Pie Town', 34.3, -108.13],
    ['Grants', 35.15, -107.85],
    ['Cuba', 36.02, -106.96],
    ['Cumbres Pass', 37.02, -106.45],
    ['Stony Pass', 37.8, -107.55],
    ['Monarch Pass', 38.5, -106.33],
    ['Berthoud Pass', 39.8, -105.78],
    ['Rabbit Ears Pass', 40.38, -106.61],
    ['Rawlins', 41.79, -107.24],
    ['South Pass City', 42.47, -108.8],
    ['Togwotee Pass', 43.75, -110.07],
    ['Old Faithful', 44.46, -110.83],
    ['Bannock Pass', 44.81, -113.27],
    ['Chief Joseph Pass', 45.68, -113.93],
    ['MacDonald Pass', 46.56, -112.31],
    ['Marias Pass', 48.32, -113.36],
    ['Waterton Lake', 49, -113.91],
  ],
} satisfies KnownTrail;
