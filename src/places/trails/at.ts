// The Appalachian Trail. It has no official sections. Its course is model-written, from memory.
import type { KnownTrail } from './known-trail.ts';

export const AT = {
  key: 'at',
  name: 'Appalachian Trail',
  initialsAreAWord: true,
  official: {
    agency: 'ATC',
    credit: 'NPS and ATC',
    line: {
      root: 'https://services1.arcgis.com/fBc8EJBxQRMcHlei/arcgis/rest/services',
      service: 'ANST_Centerline',
      // The line is some 3,000 pieces, whose fields would be larger than their geometry.
      fields: 'OBJECTID',
      isUnordered: true,
    },
    markers: {
      root: 'https://services9.arcgis.com/Nb3RpWJ36xRlYQj2/arcgis/rest/services',
      // The name seems to hold a date, so it may not last.
      service: 'Half_Mile_Points040726_NoM',
      layer: 18,
      mileField: 'Measure',
      orderBy: 'Measure',
    },
    osmRelation: 156553,
  },
  count: { miles: 2198, from: 'Springer Mountain', to: 'Katahdin', towards: 'north' },
  course: [
    ['Springer Mountain', 34.63, -84.19],
    ['Fontana Dam', 35.45, -83.8],
    ['Hot Springs', 35.89, -82.83],
    ['Damascus', 36.63, -81.78],
    ['Pearisburg', 37.33, -80.74],
    ['Rockfish Gap', 38.03, -78.86],
    ['Harpers Ferry', 39.32, -77.73],
    ['Duncannon', 40.39, -77.03],
    ['Delaware Water Gap', 40.98, -75.14],
    ['Bear Mountain', 41.31, -74.01],
    ['Mount Greylock', 42.64, -73.17],
    ['Hanover', 43.7, -72.29],
    ['Mount Washington', 44.27, -71.3],
    ['Monson', 45.29, -69.5],
    ['Katahdin', 45.9, -68.92],
  ],
} satisfies KnownTrail;
