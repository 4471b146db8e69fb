// What a feed or a file leaves unsaid must not make a hazard look older or tamer.
import { expect, test } from 'vitest';
import { readFeatures } from '../../../src/formats/read.ts';
import { FeaturesBuilder } from '../../../src/geo/builder.ts';
import { Styled } from '../../../src/render/evaluate.ts';
import { mergeFires } from '../../../src/wildfire/hazards/fire/wfigs.ts';
import { HOTSPOT_LOOK } from '../../../src/wildfire/hazards/heat/look.ts';
import { HOUR, incident, NOW, perimeter, square, toFeatures } from '../../support/geo.ts';

test.each([
  ['2026-08-14,', '2026-08-14T23:59:00Z'],
  ['2026-08-14,0', '2026-08-14T00:00:00Z'],
  ['2026-08-14T09:30:00Z,', '2026-08-14T09:30:00Z'],
])('heat detected at "%s" is dated %s', async (when, detectedAt) => {
  const { features } = await readFeatures(
    Buffer.from(`latitude,longitude,acq_date,acq_time\n47.5,-121.3,${when}`),
    'a',
  );
  expect(features.properties).toMatchObject([{ detectedAt }]);
});

test('heat of unknown age is drawn as the newest', () => {
  const features = new FeaturesBuilder().addPoint([0, 0], { time: null }).build();
  const style = JSON.parse(JSON.stringify(HOTSPOT_LOOK.style).replaceAll('["global-state","now"]', NOW));
  const drawn = style.filter((layer) => new Styled(layer, features, 8).filter()(0)).map(({ id }) => id);
  expect(HOTSPOT_LOOK.legend.filter(({ styleIds }) => drawn.includes(styleIds[0]))).toMatchObject([
    { label: 'Heat, under 6h' },
  ]);
});

test.each([
  [100, null],
  [40, 40],
])('after %i%% contained, a newer report with no figure gives %s', (earlier, containedPercent) => {
  const fields = { attr_PercentContained: earlier, attr_ModifiedOnDateTime_dt: NOW - 9 * HOUR };
  const outlines = toFeatures(perimeter('Alder', [square(-121.3, 47.5, 0.02)], fields));
  const merged = mergeFires(outlines, toFeatures(incident('Alder', [-121.3, 47.5])), NOW);
  expect(merged.properties).toMatchObject([{ containedPercent }]);
});

test.each([[null], [NOW + 99 * HOUR]])(
  'a report of an active fire dated %s is not outweighed by a contained outline',
  (date) => {
    const fields = { attr_PercentContained: 100, attr_ModifiedOnDateTime_dt: NOW - 9 * HOUR };
    const outlines = toFeatures(perimeter('Alder', [square(-121.3, 47.5, 0.02)], fields));
    const report = incident('Alder', [-121.3, 47.5], { PercentContained: 30, ModifiedOnDateTime_dt: date });
    expect(mergeFires(outlines, toFeatures(report), NOW).properties).toMatchObject([{ containedPercent: 30 }]);
  },
);
