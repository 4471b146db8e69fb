// Checks where a map's names went, against the fires' own vertices and with none of the code that placed them.
import { lensOf } from '../../src/geo/camera.ts';
import { ringsContain } from '../../src/geo/rings.ts';
import { drawMap } from '../../src/maps/draw.ts';
import { jobsFor } from '../../src/render/canvas/render.ts';
import { placeLabels } from '../../src/render/labels/place.ts';
import { skia } from '../../src/render/native.ts';
import { Screen } from '../../src/render/screen.ts';
import { FIRE_CARTOGRAPHER } from '../../src/wildfire/map/cartographer.ts';

/** A symbol, or the grid that names are placed on, can be this far from the outline itself. */
const SLACK_PIXELS = 9;

/** Lays a map out without painting it, and gives each name with its place. */
export async function layOut(layers, options) {
  let result = null;
  async function render(scene) {
    const canvas = skia().createCanvas(1, 1);
    const data = jobsFor(scene.layers, canvas.getContext('2d'), new Screen(scene.view));
    const lines = placeLabels(scene, { backdrop: [], data }).filter(({ callout }) => callout);
    const names = [...new Set(lines.map(({ callout }) => callout.index))].map((index) => {
      const own = lines
        .filter(({ callout }) => callout.index === index)
        .sort((a, b) => a.text.rect.top - b.text.rect.top);
      const [name, ...notes] = own.map(({ text }) => text.look.words);
      return { name, notes, ...own[0].callout };
    });
    const [header, footer] = scene.keepOut;
    result = {
      names,
      view: scene.view,
      clear: { left: 0, right: header.right, top: header.bottom, bottom: footer.top },
    };
    return canvas;
  }
  await drawMap(
    { layers, gaps: [], expired: [] },
    { base: 'none', ...options },
    { settings: { now: Date.now }, renderer: { render }, cartographer: FIRE_CARTOGRAPHER },
  );
  return result;
}

/** Only what the title and legend leave in sight counts. */
function gapTo({ left, top, right, bottom }, rings, clear) {
  if (ringsContain(rings, [left, top])) return 0;
  let least = Infinity;
  for (const ring of rings) {
    for (let at = 2; at < ring.length; at += 2) {
      const [x1, y1, x2, y2] = ring.slice(at - 2, at + 2);
      const steps = Math.min(500, Math.ceil(Math.hypot(x2 - x1, y2 - y1) / 2) || 1);
      for (let step = 0; step <= steps; step++) {
        const [x, y] = [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps];
        if (y < clear.top || y > clear.bottom) continue;
        least = Math.min(least, Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)));
      }
    }
  }
  return least;
}

function shareOf({ left, top, right, bottom }, rings) {
  const SIDE = 24;
  const samples = Array.from({ length: SIDE ** 2 }, (_, at) => [
    left + (((at % SIDE) + 0.5) / SIDE) * (right - left),
    top + ((Math.floor(at / SIDE) + 0.5) / SIDE) * (bottom - top),
  ]);
  return samples.filter((sample) => ringsContain(rings, sample)).length / samples.length;
}

/** What is wrong with a layout, in words, and how many fires covered a tenth of it. */
export function faultsOf({ names, view, clear }, features) {
  const lens = lensOf(view);
  const isOnImage = (index) => {
    const [west, south, east, north] = features.box(index);
    const corners = [west, east].flatMap((lon) => [south, north].map((lat) => lens([lon, lat])));
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return Math.max(...xs) > 0 && Math.min(...xs) < view.width && Math.max(...ys) > 0 && Math.min(...ys) < view.height;
  };
  const inPixels = (ring) =>
    Array.from({ length: ring.length / 2 }, (_, at) => lens([ring[at * 2], ring[at * 2 + 1]])).flat();
  const fires = features
    .indices()
    .filter(isOnImage)
    .map((index) => ({ name: features.properties[index].name, rings: features.parts(index).map(inPixels) }));
  const shown = names.filter(({ notes }) => notes[0] !== 'off the map');
  const isNamed = (fire, name) => (name.endsWith('...') ? fire.name.startsWith(name.slice(0, -3)) : fire.name === name);
  const misplaced = shown.filter(({ name, rect, leader }) => {
    const least = (among, from) => Math.min(...among.map(({ rings }) => gapTo(from, rings, clear)));
    const own = fires.filter((fire) => isNamed(fire, name));
    if (!leader)
      return !(
        least(own, rect) <
        least(
          fires.filter((fire) => !own.includes(fire)),
          rect,
        )
      );
    const [, [x, y]] = leader;
    return least(own, { left: x, right: x, top: y, bottom: y }) > SLACK_PIXELS;
  });
  const large = fires.filter(({ rings }) => shareOf(clear, rings) >= 0.1);
  const unnamed = large.filter((fire) => !shown.some(({ name }) => isNamed(fire, name)));
  const faults = [
    ...misplaced.map(({ name }) => `${name} is misplaced`),
    ...unnamed.map(({ name }) => `${name} has no name`),
  ];
  return { faults, largeCount: large.length };
}
