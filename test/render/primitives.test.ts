// One small case for each primitive, on pixels before JPEG encoding.
import { expect, test } from 'vitest';
import { Projection } from '../../src/geo/view.ts';
import { renderWithCanvas } from '../../src/render/canvas/render.ts';
import { feature, pairs, toFeatures } from '../support/geo.ts';
import { isBlue, ofCanvas } from '../support/pixels.ts';

const VIEW = { center: [-121, 47], zoom: 10, width: 64, height: 64 };
const [WHITE, BLUE, RED] = [
  [255, 255, 255],
  [0, 0, 255],
  [255, 0, 0],
];

/** Geometry is given in pixels. */
const at = (...flat) => pairs(...flat).map((pixel) => new Projection(VIEW).unproject(pixel));
const box = (from, to) => at(from, from, to, from, to, to, from, to, from, from);
const point = (x, y, properties) => feature('Point', at(x, y)[0], properties);

async function draw(features, style, view = VIEW) {
  const layers = [{ features: toFeatures(...features), style: style.map((layer, id) => ({ id: `${id}`, ...layer })) }];
  return ofCanvas(await renderWithCanvas({ view, backdrop: { color: '#fff', images: [], layers: [] }, layers }));
}

const FILL = { type: 'fill', paint: { 'fill-color': '#00f' } };

test.each([
  ['wound like its shell', [box(8, 56), box(24, 40)]],
  ['wound the other way', [box(8, 56), box(24, 40).reverse()]],
  ['listed first', [box(24, 40), box(8, 56)]],
])('fill: a hole %s shows the base', async (_, rings) => {
  const picture = await draw([feature('Polygon', rings)], [FILL]);
  expect([picture.at(32, 32), picture.at(16, 32), picture.at(4, 32)]).toEqual([WHITE, BLUE, WHITE]);
  expect(picture.find(isBlue).count).toBe(48 * 48 - 16 * 16);
});

test('fill: opacity, expressions and stacking order', async () => {
  const features = [
    feature('Polygon', [box(0, 40)], { color: 'red' }),
    feature('Polygon', [box(24, 64)], { color: 'blue' }),
  ];
  const picture = await draw(features, [
    {
      type: 'fill',
      paint: { 'fill-color': ['get', 'color'], 'fill-opacity': ['match', ['get', 'color'], 'red', 1, 0.5] },
    },
  ]);
  expect(picture.at(8, 8)).toEqual(RED);
  expect(picture.at(32, 32).map((channel) => Math.round(channel / 64))).toEqual([2, 0, 2]);
});

test('fill: a shape far larger than the view covers it', async () => {
  const ring = Array.from({ length: 721 }, (_, step) => [
    -121 + Math.cos((step * Math.PI) / 360),
    47 + Math.sin((step * Math.PI) / 360),
  ]);
  expect((await draw([feature('Polygon', [ring])], [FILL])).find(isBlue).count).toBe(64 * 64);
});

test('line: width, and dashes in widths', async () => {
  const line = feature('LineString', at(0, 32, 64, 32));
  const paint = { 'line-color': '#00f', 'line-width': 4 };
  expect((await draw([line], [{ type: 'line', paint }])).find(isBlue)).toEqual({ x: 32, y: 32, count: 64 * 4 });
  const dashed = await draw([line], [{ type: 'line', paint: { ...paint, 'line-dasharray': [2, 2] } }]);
  expect([4, 12, 20].map((x) => dashed.at(x, 32))).toEqual([BLUE, WHITE, BLUE]);
});

test('line: takes the short way across the date line', async () => {
  const line = feature('LineString', pairs(179.99, 0, -179.99, 0));
  const style = [{ type: 'line', paint: { 'line-color': '#00f', 'line-width': 2 } }];
  for (const lon of [180, -180]) {
    const { x, count } = (await draw([line], style, { ...VIEW, center: [lon, 0] })).find(isBlue);
    expect([x, Math.round(count / 4)]).toEqual([32, 14]);
  }
});

const CIRCLE = {
  type: 'circle',
  paint: { 'circle-color': '#00f', 'circle-radius': 8, 'circle-stroke-color': '#f00', 'circle-stroke-width': 4 },
};

test.each([1, 2000])('circle: %i of them, drawn or stamped, have the stroke outside the radius', async (count) => {
  const picture = await draw(Array(count).fill(point(20, 30)), [CIRCLE]);
  expect([26, 30, 34].map((x) => picture.at(x, 30))).toEqual([BLUE, RED, WHITE]);
  expect(picture.find(isBlue)).toMatchObject({ x: expect.closeTo(20, 0), y: expect.closeTo(30, 0) });
});

test('filters, zoom ranges and visibility', async () => {
  const points = [point(16, 16, { keep: true }), point(48, 48, { keep: false })];
  expect((await draw(points, [{ ...CIRCLE, filter: ['get', 'keep'] }])).find(isBlue).x).toBeCloseTo(16, 0);
  for (const hidden of [{ minzoom: 11 }, { maxzoom: 10 }, { layout: { visibility: 'none' } }]) {
    expect((await draw(points, [{ ...CIRCLE, ...hidden }])).find(isBlue).count).toBe(0);
  }
});

test('heatmap: a Gaussian kernel whose weights add up', async () => {
  const grey = ['interpolate', ['linear'], ['heatmap-density'], 0, '#000', 1, '#fff'];
  const style = [
    { type: 'heatmap', paint: { 'heatmap-radius': 15, 'heatmap-color': grey, 'heatmap-weight': ['get', 'weight'] } },
  ];
  const one = await draw([point(32.5, 32.5, { weight: 2 })], style);
  for (const pixels of [0, 5, 10])
    expect(one.at(32 + pixels, 32)[0] / 255).toBeCloseTo(2 * 0.3989 * Math.exp(-0.5 * (pixels / 5) ** 2), 2);
  expect((await draw(Array(2).fill(point(32.5, 32.5, { weight: 1 })), style)).data.equals(one.data)).toBe(true);
});

test('symbol: an icon of the given shape and size', async () => {
  const style = [
    {
      type: 'symbol',
      layout: { 'icon-image': 'diamond', 'icon-size': 2, 'icon-allow-overlap': true },
      paint: { 'icon-color': '#00f' },
    },
  ];
  const picture = await draw([point(32, 32)], style);
  expect([picture.at(32, 11), picture.at(14, 14)]).toEqual([BLUE, WHITE]);
});

test('symbol: text is drawn in the bundled font, and never as boxes', async () => {
  const view = { ...VIEW, width: 400 };
  const style = [
    { type: 'symbol', layout: { 'text-field': ['get', 'name'], 'text-size': 30 }, paint: { 'text-color': '#00f' } },
  ];
  const inkOf = async (name) => (await draw([feature('Point', VIEW.center, { name })], style, view)).find(isBlue);
  expect(await inkOf('Cañón & Ridge <2>')).toMatchObject({ x: expect.closeTo(200, -1.5), y: expect.closeTo(32, -1) });
  // A missing glyph would be the same box whatever the letter.
  const counts = await Promise.all(
    ['ñ', 'ó', 'ł', 'Ж', 'Ω', '&', '<'].map(async (letter) => (await inkOf(letter.repeat(5))).count),
  );
  expect(new Set(counts).size).toBe(7);
});

test.each([
  [{ type: 'line', paint: { 'line-blur': 2 } }, 'line-blur'],
  [{ type: 'fill-extrusion' }, 'fill-extrusion'],
  [{ type: 'symbol', layout: { 'icon-image': 'airport-15' } }, 'icon-image'],
  [{ type: 'heatmap', paint: { 'heatmap-radius': ['get', 'r'] } }, 'heatmap-radius'],
])('%j is refused by name', async (layer, name) => {
  await expect(draw([point(1, 1)], [layer])).rejects.toThrow(name);
});
