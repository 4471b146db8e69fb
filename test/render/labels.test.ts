import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Projection } from '../../src/geo/view.ts';
import { jobsFor } from '../../src/render/canvas/render.ts';
import { roundDistance } from '../../src/render/furniture/instruments.ts';
import { placeLabels } from '../../src/render/labels/place.ts';
import { Placer } from '../../src/render/labels/placer.ts';
import { collide, rectAround } from '../../src/render/labels/rects.ts';
import { skia } from '../../src/render/native.ts';
import { Screen } from '../../src/render/screen.ts';
import { feature, toFeatures } from '../support/geo.ts';

const VIEW = { center: [-121, 47], zoom: 10, width: 500, height: 400 };
const projection = new Projection(VIEW);

function labelled(points, anchors = ['left', 'right', 'top', 'bottom']) {
  const features = toFeatures(
    ...points.map(([x, y, name, rank]) => feature('Point', projection.unproject([x, y]), { name, rank })),
  );
  const layout = {
    'text-field': ['get', 'name'],
    'text-size': 24,
    'text-variable-anchor': anchors,
    'symbol-sort-key': ['coalesce', ['get', 'rank'], 0],
  };
  return jobsFor(
    [{ features, style: [{ id: 'names', type: 'symbol', layout }] }],
    skia().createCanvas(1, 1).getContext('2d'),
    new Screen(VIEW),
  );
}

const place = (data, backdrop = [], keepOut = []) =>
  placeLabels({ view: VIEW, keepOut }, { data, backdrop }).map(({ text }) => ({
    words: text.look.words,
    ...text.rect,
  }));

test('labels never collide, leave the image or enter the furniture', () => {
  const header = { left: 0, top: 0, right: 500, bottom: 80 };
  const point = fc.tuple(
    fc.integer({ min: 0, max: 500 }),
    fc.integer({ min: 0, max: 400 }),
    fc.stringMatching(/^[A-Z][a-z]{2,14}$/),
  );
  const check = (points) => {
    const rects = place(labelled([[250, 250, 'Sure'], ...points]), [], [header]);
    expect(rects.length).toBeGreaterThan(0);
    for (const rect of rects) {
      expect(rect.left >= 0 && rect.right <= 500 && rect.bottom <= 400).toBe(true);
      expect([header, ...rects].filter((other) => other !== rect && collide(rect, other))).toEqual([]);
    }
  };
  fc.assert(fc.property(fc.array(point, { maxLength: 60 }), check), { seed: 1, numRuns: 40 });
});

test('a label at the edge moves to its other side', () => {
  expect(place(labelled([[490, 200, 'Edge']]))[0].right).toBeCloseTo(490, 3);
});

test("the data's labels beat the base's, and a lower sort key beats a higher", () => {
  const only = (name, rank) => [250, 200, name, rank];
  expect(place(labelled([only('Fire')], ['center']), labelled([only('Town')], ['center']))).toMatchObject([
    { words: 'Fire' },
  ]);
  expect(place(labelled([only('Second', 2), only('First', 1)], ['center']))).toMatchObject([{ words: 'First' }]);
});

test('a label avoids ink, and hides it only if allowed and there is no other way', () => {
  const placer = new Placer(VIEW);
  placer.inkLine(100, 0, 100, 400);
  const [across, beside] = [rectAround(100, 200, 60, 20), rectAround(160, 200, 60, 20)];
  expect(placer.choose([across, beside], { mayHideInk: true })).toBe(1);
  expect(placer.choose([across], { mayHideInk: true })).toBe(0);
  expect(placer.choose([across])).toBeUndefined();
});

test('the scale bar is a round distance of the right length', () => {
  expect(roundDistance(0.025)).toEqual({ label: '5 mi', pixels: 200 });
  expect(roundDistance(1 / 5280)).toEqual({ label: '200 ft', pixels: 200 });
});
