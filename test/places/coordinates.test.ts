import fc from 'fast-check';
import mgrs from 'mgrs';
import utm from 'utm';
import { describe, expect, test } from 'vitest';
import { deviceLinkIn, withoutDeviceText } from '../../src/engine/sms/device-text.ts';
import { METERS_PER_MILE, milesBetween } from '../../src/geo/measure.ts';
import { findCoordinates, hasUnreadLink } from '../../src/places/coordinates/coordinates.ts';
import { countryAt } from '../../src/places/countries.ts';
import { findTrailMile } from '../../src/places/trails/names/mile.ts';

const SISTERS = [-121.8, 44.1];
const WHITNEY = [-118.292, 36.578];
const SYDNEY = [151.21, -33.87];

function expectAt(text, point) {
  const found = findCoordinates(text);
  expect(found, text).toBeDefined();
  expect(milesBetween(found.point, point) * METERS_PER_MILE, text).toBeLessThan(100);
  return found;
}

// The grid references were projected by PROJ's cs2cs.
const SPELLINGS = [
  '44.1, -121.8',
  '(44.100;−121.800)',
  '44.1/-121.8',
  '44.1000-121.8000',
  '44,1 -121,8',
  '44,100,-121,800',
  'Lon: -121.8, Lat: 44.1',
  '44.1°N 121.8°W',
  '121.8 W 44.1 N',
  '44,1 norte 121,8 O',
  "N44°06.000'W121°48.000'",
  '44º 6’ 0” N, 121º 48′ 0″ W',
  "44°06'00''N 121°48'W",
  '44d06m00s -121d48m00s',
  '44 deg 6 min N 121 deg 48 min W',
  '44:06:00 -121:48:00',
  '44 06 00 N 121 48 00 W',
  '44-06.0N 121-48.0W',
  'N44-06-00 W121-48-00',
  '44_06.0 -121_48.0',
  '44/06/00N 121/48/00W',
  '10T 596047 4883680',
  'UTM zone 10N 0596047mE 4883680mN',
  '10 T E 596047 N 4883680',
  '10T EP 96047 83680',
  '10tep9604783680',
  'https://www.google.com/maps/place/Camp/@45.5,-120.1,9z/data=!3d44.1!4d-121.8',
  'https://www.google.com/maps/place/44%C2%B006%2700.0%22N+121%C2%B048%2700.0%22W/@45.5,-120.1,9z',
  'google.com/maps/@44.1,-121.8,12z',
  'https://maps.google.com/?q=44.1%2C-121.8&ll=45.5,-120.1',
  'maps.apple.com/?ll=44.1,-121.8&q=Camp%ZZ',
  'https://www.openstreetmap.org/?mlat=44.1&mlon=-121.8#map=9/45.5/-120.1',
  'https://osm.org/#map=9/44.1/-121.8',
  'https://caltopo.com/map.html#ll=44.1,-121.8&z=14',
  'https://www.gaiagps.com/map/?loc=13.5/-121.8/44.1',
  'https://www.bing.com/maps?cp=44.1~-121.8',
  'geo:44.1,-121.8;u=10',
  'geo:0,0?q=44.1,-121.8(Camp)',
];

describe('examples', () => {
  test.each(SPELLINGS)('%s', (text) => {
    expect(expectAt(`smoke at ${text} any news?`, SISTERS)).toMatchObject({ text, isAppended: false });
    expect(expectAt(text, SISTERS).assumed).toBeUndefined();
  });

  test.each([
    "it's 44.1, -121.8",
    'heading S 44.1, -121.8',
    'heading S 44.1 N 121.8 W',
    '44.1, -121.8 S of the lake',
    '44.1, -121.8 w/in 5mi',
    'mile 45.5 44.100 -121.800',
    'day 12 44.1 N 121.8 W',
    'pct 44.1, -121.8',
  ])('the words around it are left alone: %s', (text) => {
    expectAt(text, SISTERS);
  });

  test.each([
    ['smoke 44.1, 121.8', SISTERS, 'west'],
    ["44°06' 121°48'", SISTERS, 'west'],
    ['121.8, 44.1', SISTERS, 'west'],
    ['smoke -121.8, 44.1', SISTERS, 'swapped'],
    ['-77.74, 39.32', [-77.74, 39.32], 'swapped'],
    ['44.1 N 121.8 E', [121.8, 44.1], undefined],
    ['smoke -33.87,151.21', SYDNEY, undefined],
    ['46.5, 7.9', [7.9, 46.5], undefined],
    ['44 -121', [-121, 44], undefined],
    ['11S 384408 4048837', WHITNEY, undefined],
    ['11S LA 84408 48837', WHITNEY, undefined],
    ['56S 334436 6250816', SYDNEY, undefined],
    ['56H 334436 6250816', SYDNEY, undefined],
  ])('%s is %j, assuming %s', (text, point, assumed) => {
    expect(expectAt(text, point).assumed).toBe(assumed);
  });

  test('a short grid reference is the middle of its square', () => {
    expect(milesBetween(findCoordinates('10T EP 96 83').point, SISTERS)).toBeLessThan(0.45);
  });

  test.each([
    '1480.5, 1502.0',
    'mile 45.5 to 60.2',
    'miles 45.5, 110.2',
    '45.5-110.2',
    '12.5, 13.2 miles today',
    'we did 12.5, 13.2 and 9',
    'days were long: 12.5, 13.2',
    'grew from 45,000 120,000 acres',
    '10:30 11:45',
    'lows 45°, 75° by noon',
    '$45.50, 99.99',
    '12/25',
    'pct miles 2,400-2,450',
    '45-50.5, 100-10.5',
    '44-06-26 121-48-00',
    '2026-12-25 10:42:48',
    'call +1 555 010 0199',
    '555.010.0199',
    'app 1.44.1, 2.121.8',
    'example.com/44.100,-121.800',
    '0.0000, 0.0000',
    'geo:0,0',
    '95.123, -121.800',
    '44.100, -181.800',
    "44°60.0'N 121°48.0'W",
    '44 65.500, -121 48.000',
    '44 06 61 N 121 48 00 W',
    '10C 596047 4883680',
    '10T ZZ 1234 5678',
    '10T EP 123 4567',
  ])('no position in %s', (text) => {
    expect(findCoordinates(text)).toBeUndefined();
  });
});

describe('devices', () => {
  const SUFFIX = 'inreachlink.com/AbC123  (44.1000, -121.8000)';

  test('the appended position is used unless one was typed', () => {
    expect(expectAt(`news? ${SUFFIX}`, SISTERS)).toMatchObject({ isAppended: true, text: '(44.1000, -121.8000)' });
    expect(expectAt(`36.578 -118.292 ${SUFFIX}`, WHITNEY).isAppended).toBe(false);
    expect(withoutDeviceText(`news? ${SUFFIX}`)).toBe('news?');
  });

  test('stock sentences are not what the person typed', () => {
    const text = [
      'any smoke',
      'View the location or send a reply to Pat Doe: https://us0.explore.garmin.com/textmessage/txtmsg?extId=1',
      'Pat Doe sent this message from: Lat 44.1 Lon -121.8',
      'Do not reply directly to this message.',
    ].join('\n\n');
    expect(withoutDeviceText(text)).toBe('any smoke');
    expect(expectAt(text, SISTERS).isAppended).toBe(true);
  });

  test.each([
    [SUFFIX, 'inreach', false],
    ['inreachlink.com/AbC123  (0.0000, 0.0000)', 'inreach', true],
    ['hi http://sms2zoleo.com/AbC123', 'zoleo', true],
    ['https://maps.app.goo.gl/AbC123', undefined, true],
    ['maps.apple/p/AbC123', undefined, true],
    ['geo:44.1,-121.8', undefined, false],
    ['my inreach says see example.com/fires', undefined, false],
  ])('%s is from %s, unread: %s', (text, device, isUnread) => {
    expect([deviceLinkIn(text), hasUnreadLink(text)]).toEqual([device, isUnread]);
  });
});

describe('properties', () => {
  const SEEDED = { seed: 2650, numRuns: 150 };
  const between = (min, max) => fc.noBias(fc.integer({ min: min * 1e5, max: max * 1e5 })).map((steps) => steps / 1e5);
  const points = fc.tuple(between(-165, -55), between(25, 70)).filter((point) => countryAt(point) !== undefined);
  const sentences = fc.constantFrom('_', 'fires _', '_ any smoke?', 'day 3, at _, within 20 mi', 'estoy en (_).');

  const fixed = (degrees) => degrees.toFixed(5);
  const minutes = (degrees, [d, m]) => {
    const total = Math.round(Math.abs(degrees) * 60_000);
    return `${Math.floor(total / 60_000)}${d}${((total % 60_000) / 1000).toFixed(3)}${m}`;
  };
  const seconds = (degrees, [d, m, s]) => {
    const total = Math.round(Math.abs(degrees) * 3600);
    return `${Math.floor(total / 3600)}${d}${Math.floor(total / 60) % 60}${m}${total % 60}${s}`;
  };

  test.each([
    ['decimal degrees', (lon, lat) => `${fixed(lat)}, ${fixed(lon)}`],
    ['decimal commas', (lon, lat) => `${fixed(lat)} ${fixed(lon)}`.replaceAll('.', ',')],
    ['labels', (lon, lat) => `long=${fixed(lon)} lat=${fixed(lat)}`],
    ['longitude first', (lon, lat) => `${fixed(lon)},${fixed(lat)}`],
    ['a dropped minus', (lon, lat) => `${fixed(lat)} ${fixed(-lon)}`],
    ['minutes', (lon, lat) => `N ${minutes(lat, "°'")} W ${minutes(lon, "°'")}`],
    ['bare minutes', (lon, lat) => `${minutes(lat, [' ', ''])} -${minutes(lon, [' ', ''])}`],
    ['seconds', (lon, lat) => `${seconds(lat, 'º’”')}N ${seconds(lon, 'º’”')}O`],
    ['bare seconds', (lon, lat) => `${seconds(lat, '   ')}n ${seconds(lon, '   ')}w`],
    ['colons', (lon, lat) => `${seconds(lat, [':', ':', ''])}, -${seconds(lon, [':', ':', ''])}`],
    ['MGRS', (lon, lat) => mgrs.forward([lon, lat], 4)],
    ['a link', (lon, lat) => `https://maps.google.com/?q=${encodeURIComponent(`${lat},${lon}`)}`],
    ['inReach', (lon, lat) => `inreachlink.com/x9  (${lat.toFixed(4)}, ${lon.toFixed(4)})`],
    [
      'UTM',
      (lon, lat) => {
        const { zoneNum, zoneLetter, easting, northing } = utm.fromLatLon(lat, lon);
        return `${zoneNum}${zoneLetter} ${Math.round(easting)} ${Math.round(northing)}`;
      },
    ],
  ])('%s comes back within 100 m', (_kind, spell) => {
    const comesBack = (point, sentence) => void expectAt(sentence.replace('_', spell(...point)), point);
    fc.assert(fc.property(points, sentences, comesBack), SEEDED);
  });

  const READERS = [findCoordinates, hasUnreadLink, withoutDeviceText, findTrailMile];

  test('mangled text never throws, and yields only points on Earth', () => {
    const noise = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[0-9A-Z .,°'%-]{0,4}$/));
    const mangled = fc
      .tuple(fc.constantFrom(...SPELLINGS), fc.nat(40), fc.nat(3), noise)
      .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
    const isSound = (text) => {
      const [found] = READERS.map((read) => read(text));
      return !found || (Math.abs(found.point[0]) <= 180 && Math.abs(found.point[1]) <= 90 && text.includes(found.text));
    };
    fc.assert(fc.property(mangled, isSound), { ...SEEDED, numRuns: 3000 });
  });
});
