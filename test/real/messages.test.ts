import { expect, test } from 'vitest';
import { METERS_PER_MILE, milesBetween } from '../../src/geo/measure.ts';
import { findCoordinates } from '../../src/places/coordinates/coordinates.ts';
import { findTrailMile } from '../../src/places/trails/names/mile.ts';
import { dataJson } from './data.ts';

const { messages } = dataJson('../messages.json');
const located = messages.filter((message) => message.position_lat_lon);

test('the reference texts include positions', () => {
  expect(located.length).toBeGreaterThan(5);
});

test.each(located)('$id is placed within 100 m', ({ text, position_lat_lon: [lat, lon] }) => {
  expect(milesBetween(findCoordinates(text).point, [lon, lat]) * METERS_PER_MILE).toBeLessThan(100);
  expect(findTrailMile(text)).toBeUndefined();
});

test.each(messages.filter((message) => !message.position_lat_lon))('$id holds no position', ({ text }) => {
  expect(findCoordinates(text)).toBeUndefined();
});
