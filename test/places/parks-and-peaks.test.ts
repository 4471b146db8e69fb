import { expect, test } from 'vitest';
import { findPlace } from '../../src/places/find-place.ts';

const places = async () => ({ places: [], sources: [] });
const find = (words, near, geocode) => findPlace(words, { feeds: { places, geocode }, memory: { near } });

test.each([
  ['Crater Lake', 'Crater Lake National Park'],
  ['crater lake oregon', 'Crater Lake National Park'],
  ['Yosemite', 'Yosemite National Park'],
  ['yosemitie', 'Yosemite National Park'],
  ['Rocky Mountain', 'Rocky Mountain National Park'],
  ['Glacier NP', 'Glacier National Park'],
  ['Mt Rainier', 'Mount Rainier, WA'],
  ['mt. st. helens', 'Mount Saint Helens, WA'],
  ['Mount Rainier MD', 'Mount Rainier, MD'],
  ['Mount Shasta, CA', 'Mount Shasta, CA'],
  ['Zion, IL', 'Zion, IL'],
  ['Eagle Creek PA', 'Eagle Creek, PA'],
  ['Mammoth Lakes', 'Mammoth Lakes, CA'],
  ['Salt Lake City', 'Salt Lake City, UT'],
])('%s is %s', async (words, name) => expect((await find(words)).name).toBe(name));

test('of two peaks with one name, the one near the hiker is meant', async () => {
  expect((await find('Mt Washington', [-121.7, 45.3])).name).toBe('Mount Washington, OR');
  await expect(find('Mt Washington')).rejects.toMatchObject({
    candidates: ['Mount Washington, OR', 'Mount Washington, NH'],
  });
});

test('a landform is not taken for a far-off village of its name, and the geocoder is asked', async () => {
  await expect(find('Eagle Creek', [-121.7, 45.3])).rejects.toThrow('except the town of Eagle Creek, PA');
  const creek = { name: 'Eagle Creek, Oregon', point: [-121.9, 45.6], box: [-121.9, 45.6, -121.9, 45.6] };
  expect(await find('Eagle Creek', undefined, async () => [creek])).toBe(creek);
});
