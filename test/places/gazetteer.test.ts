import { describe, expect, test } from 'vitest';
import { boxAt, encloses } from '../../src/geo/box.ts';
import { milesBetween } from '../../src/geo/measure.ts';
import { findPlace } from '../../src/places/find-place.ts';
import { exactMatches, misspeltMatches, townsNear } from '../../src/places/gazetteer/gazetteer.ts';

const searchGazetteer = (words) => (exactMatches(words).length > 0 ? exactMatches(words) : misspeltMatches(words));
const namesFor = (words) => searchGazetteer(words).map(({ name }) => name);
const places = async () => ({ places: [], sources: [] });
const find = (words, { covers, near } = {}) => findPlace(words, { feeds: { covers, places }, memory: { near } });
const ALL_TOWNS = townsNear([-180, 0, 180, 90], 0);
const SECTION_J = [-121.6, 47.2, -120.4, 48];
const AT_SNOQUALMIE_PASS = [-121.415, 47.427];

describe('searching the gazetteer', () => {
  test.each([
    ['Leavenworth WA', 'Leavenworth, WA'],
    ['leavenworth, washington', 'Leavenworth, WA'],
    ['Leavenworth in Washington, USA', 'Leavenworth, WA'],
    ['Levenworth Washingtn', 'Leavenworth, WA'],
    ['Mt. Shasta', 'Mount Shasta, CA'],
    ['Saint Helens OR', 'St. Helens, OR'],
    ['Ft Collins', 'Fort Collins, CO'],
    ['Lapine', 'La Pine, OR'],
    ['Dalles', 'The Dalles, OR'],
    ['Canon City', 'Cañon City, CO'],
    ["coeur d'alene", "Coeur d'Alene, ID"],
    ['Charleston West Virginia', 'Charleston, WV'],
    ['Kelowna', 'Kelowna, BC'],
    ['Trail BC', 'Trail, BC'],
    ['Seatle', 'Seattle, WA'],
    ['Seattel', 'Seattle, WA'],
    ['Winthrup WA', 'Winthrop, WA'],
    ['the Cascades', 'Cascades'],
    ['Cascade Range', 'Cascades'],
    ['Cascades WA', 'Cascades'],
    ['Sierra', 'Sierra Nevada'],
    ['the Sierras', 'Sierra Nevada'],
    ['Rockies', 'Rocky Mountains'],
    ['Oregan', 'Oregon'],
    ['OR', 'Oregon'],
    ['wa', 'Washington'],
    ['MT', 'Montana'],
    ['West Virginia', 'West Virginia'],
    ['Washington DC', 'Washington, DC'],
  ])('%s is %s', (words, name) => {
    expect(namesFor(words)[0]).toBe(name);
  });

  test.each([
    ...['', '?', 'me', 'ME', 'or', 'hi', 'home', 'trail', 'smoke', 'weather', 'survey', 'roadside', 'frontiers'],
    ...['Zorblyville', 'Mirror Lake WA', 'Seattle OR', 'Cascades TX', '(.*', '東京'],
  ])('"%s" is nowhere', (words) => {
    expect(namesFor(words)).toEqual([]);
  });

  test('namesakes come largest first', () => {
    expect(namesFor('Levenworth')).toEqual(['Leavenworth, KS', 'Leavenworth, WA', 'Leavenworth, IN']);
  });

  test.each([
    ['Leavenworth WA', -120.661, 47.596],
    ['San Francisco', -122.419, 37.775],
    ['Anchorage AK', -149.9, 61.218],
    ['Skykomish', -121.36, 47.709],
  ])('%s is at its centre', (words, lon, lat) => {
    expect(milesBetween(searchGazetteer(words)[0].point, [lon, lat])).toBeLessThan(1);
  });

  test('boxes hold the whole of a range or state', () => {
    expect(encloses(searchGazetteer('Cascades')[0].box, [-122.9, 40.2, -120, 49.2])).toBe(true);
    expect(searchGazetteer('Alaska')[0].box.map(Math.round)).toEqual([172, 51, 230, 71]);
  });

  test('no two towns have one name', () => {
    expect(ALL_TOWNS.length).toBeGreaterThan(33_000);
    expect(new Set(ALL_TOWNS.map(({ name }) => name)).size).toBe(ALL_TOWNS.length);
  });
});

describe('townsNear', () => {
  test.each([
    ['Stevens Pass', [-121.089, 47.746]],
    ['Attu, across the date line', [172.9, 52.9]],
    ['the Brooks Range', [-152, 68.5]],
  ])('holds the five nearest to %s', (_, point) => {
    const nearest = ALL_TOWNS.map((town) => ({ town, miles: milesBetween(point, town.point) }))
      .sort((a, b) => a.miles - b.miles)
      .slice(0, 5);
    const found = townsNear(boxAt(point), 5);
    expect(found).toEqual(expect.arrayContaining(nearest.map(({ town }) => town)));
    expect(found.length).toBeLessThan(40);
  });

  test('holds every town in the box', () => {
    const inside = ALL_TOWNS.filter(({ box }) => encloses(SECTION_J, box));
    expect(inside.map(({ name }) => name)).toContain('Skykomish, WA');
    expect(townsNear(SECTION_J, 1)).toEqual(inside);
  });
});

describe('findPlace', () => {
  test.each([
    ['Stevens Pass WA', {}, 'Stevens Pass'],
    ['Stevens Pas', {}, 'Stevens Pass'],
    ['Snoqualmy Pass', {}, 'Snoqualmie Pass'],
    ['stevens', { near: AT_SNOQUALMIE_PASS }, 'Stevens Pass'],
    ['stevens', { covers: SECTION_J }, 'Stevens Pass'],
    ['Snoqualmie WA', { near: AT_SNOQUALMIE_PASS }, 'Snoqualmie, WA'],
    ['Campo', {}, 'Campo'],
    ['Campo CO', {}, 'Campo, CO'],
    ['Leavenworth', { covers: SECTION_J }, 'Leavenworth, WA'],
    ['Leavenworth', { near: [-94.6, 39.1] }, 'Leavenworth, KS'],
    ['Leavenworth KS', { covers: SECTION_J }, 'Leavenworth, KS'],
    ['Dallas', {}, 'Dallas, TX'],
    ['Dallas', { near: [-123, 44.9] }, 'Dallas, OR'],
    ['Washington', { near: [-120.326, 39.317] }, 'Washington'],
    ['Paradise CA', {}, 'Paradise, CA'],
    ['Paradise CA', { near: [-118.4, 37.36] }, 'Paradise (Mono Co.), CA'],
  ])('%s, given %j, is %s', async (words, context, name) => {
    expect((await find(words, context)).name).toBe(name);
  });

  test('a town is a point and a range is an area', async () => {
    expect((await find('Leavenworth WA')).point).toEqual([-120.661, 47.596]);
    expect(await find('the Cascades')).toEqual({ name: 'Cascades', box: [-122.9, 40.2, -120, 49.2] });
  });

  test.each([
    ['Leavenworth', ['Leavenworth, WA', 'Leavenworth, KS', 'Leavenworth, IN']],
    ['Bridgeport', ['Bridgeport, CA', 'Bridgeport, CT', 'Bridgeport, WV']],
    ['Snoqualmie', ['Snoqualmie Pass', 'Snoqualmie, WA']],
    ['stevens', ['Stevens Pass', 'Stevens, PA']],
  ])('%s is asked about, and each answer settles it', async (words, candidates) => {
    await expect(find(words)).rejects.toMatchObject({ code: 'ambiguous-place', candidates });
    for (const name of candidates) expect((await find(name)).name).toBe(name);
  });

  test('the name of a town finds that town', async () => {
    const sample = ALL_TOWNS.filter(({ name }, at) => at % 150 === 0 || (name.includes('(') && at % 5 === 0));
    for (const { name } of sample) expect((await find(name)).name).toBe(name);
  });

  test.each(['Zorblyville', 'Stevens Pass OR', 'Highway 139', 'rainy'])('%s is not found', async (words) => {
    await expect(find(words)).rejects.toMatchObject({ code: 'place-not-found' });
  });
});
