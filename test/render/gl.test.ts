// What needs no browser. test/services/renderers.test.ts has the rest.
import { expect, test } from 'vitest';
import { checkPeers } from '../../src/base/peers.ts';
import { coverOf } from '../../src/geo/camera.ts';
import { Furniture } from '../../src/render/furniture/furniture.ts';
import { sampleSandbox } from '../support/sandbox.ts';

const VIEW = { center: [-121, 47], zoom: 9, width: 1080, height: 1080 };

test('a missing browser gives the command that installs one, and keeps the queue', async () => {
  const box = sampleSandbox({ RIDGETEXT_BROWSER: '/no/such/browser' });
  await box.call('retrieve_trail_layer', { trailName: 'PCT' });
  const { error } = await box.json('render', '--renderer', 'gl');
  expect(error).toMatchObject({ code: 'not-installed', hint: expect.stringContaining(' install ') });
  expect(await box.queued()).toEqual(['trail-0']);
  expect((await box.json('doctor')).checks).toContainEqual(
    expect.objectContaining({ name: 'GL renderer', status: 'unset', hint: error.hint }),
  );
});

test('only the packages that are missing are named', () => {
  expect(() => checkPeers('This', 'maplibre-gl', 'no-such-package')).toThrow('This needs no-such-package,');
});

test('canvas refuses to tilt, and says what can', async () => {
  const { code, stderr } = await sampleSandbox().run('render', '--trail', 'PCT', '--pitch', '40');
  expect([code, stderr]).toEqual([2, expect.stringContaining('--renderer gl')]);
});

test('a tilted map has no scale bar', () => {
  const captions = { title: 'T', subtitle: '', alerts: [], notices: [], credits: '' };
  const instruments = (view) => new Furniture(captions, [], view).keepOut.length - 2;
  expect([VIEW, { ...VIEW, bearing: 30 }, { ...VIEW, pitch: 30 }].map(instruments)).toEqual([2, 2, 1]);
});

test('the cover of a view holds its far corners', () => {
  expect(coverOf(VIEW)).toBe(VIEW);
  expect(coverOf({ ...VIEW, bearing: 45 }).width).toBe(Math.ceil(1080 * Math.SQRT2));
  // From 60 degrees the top corners lie 2,555 px ahead and 1,278 px aside.
  const { width, zoom } = coverOf({ ...VIEW, pitch: 60 });
  expect((width / 2) * 2 ** (VIEW.zoom - zoom)).toBeCloseTo(Math.hypot(2555, 1278), -1);
});
