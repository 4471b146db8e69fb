import { featureFilter } from '@maplibre/maplibre-gl-style-spec';
import { expect, test, vi } from 'vitest';
import { FeaturesBuilder } from '../../src/geo/builder.ts';
import { quickFilter } from '../../src/render/quick-filter.ts';
import { WILDFIRE_LOOK } from '../../src/wildfire/hazards/fire/look.ts';
import { HOTSPOT_LOOK } from '../../src/wildfire/hazards/heat/look.ts';

const OURS = JSON.parse(
  JSON.stringify([...WILDFIRE_LOOK.style, ...HOTSPOT_LOOK.style]).replaceAll('["global-state","now"]', '9e7'),
).map(({ filter }) => filter);
const THEIRS = [
  ['==', 'acres', 100],
  ['==', '$type', 'Point'],
  ['has', '$id'],
  ['all', ['<', 'acres', 100], ['has', 'acres']],
  ['<', ['get', 'category'], 'q'],
  ['==', ['coalesce', ['get', 'category'], 'wildfire'], 'wildfire'],
  ['>=', ['-', ['get', 'acres']], -100],
  ['!', ['get', 'isEarlierOutline']],
  ['in', ['get', 'category'], ['literal', ['prescribed']]],
];
const USUAL = {
  acres: [null, 100, 60_000],
  category: ['wildfire', 'prescribed'],
  containedPercent: [null, 100],
  outlineZoom: [3, 9],
  time: [1, 8e7],
  isEarlierOutline: [true],
};

/** Every mix of the values, each field also left out. */
function featuresOf(values) {
  const rows = Object.entries(values).reduce(
    (sofar, [field, each]) => sofar.flatMap((row) => [row, ...each.map((value) => ({ ...row, [field]: value }))]),
    [{}],
  );
  const builder = new FeaturesBuilder();
  for (const row of rows) builder.addPoint([0, 0], row).add('Polygon', [[0, 0, 1, 0, 1, 1]], row);
  return builder.build();
}

test('our own looks never need the style library', () => {
  const features = featuresOf(USUAL);
  for (const quick of OURS.map(quickFilter))
    expect(features.indices().filter((index) => quick(features, index, 6) === undefined)).toEqual([]);
});

test('a quick answer is the one that the style library gives, whatever the filter and the values', () => {
  vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const features = featuresOf({ ...USUAL, acres: [...USUAL.acres, '100'], outlineZoom: [9, 'x'], time: [8e7, true] });
  for (const filter of [...OURS, ...THEIRS]) {
    const [quick, full] = [quickFilter(filter), featureFilter(filter)];
    const differing = features.indices().filter((index) => {
      const answer = quick(features, index, 6);
      const feature = { type: features.shape(index), properties: features.properties[index] };
      return answer !== undefined && answer !== full.filter({ zoom: 6 }, feature);
    });
    expect(differing, JSON.stringify(filter)).toEqual([]);
  }
});
