// The files that people write by hand may have comments and trailing commas.
import { expect, test } from 'vitest';
import { readScenario } from '../../../src/engine/feeds/scenario.ts';
import { readUserStyle } from '../../../src/maps/checked-style.ts';
import { sandbox } from '../../support/sandbox.ts';

test('in scenario.json', async () => {
  const box = sandbox();
  box.write('scenario.json', `{\n"now": "2026-08-14T21:00:00Z", // the day's end\n"covers": [-122, 48, -119, 49,],\n}`);
  expect(await readScenario(box.cwd)).toMatchObject({ now: '2026-08-14T21:00:00Z', covers: [-122, 48, -119, 49] });
});

test('in a style', async () => {
  const box = sandbox();
  box.write('style.json', '/* mine */ [{ "type": "line", "paint": { "line-color": "teal", }, },]');
  expect(await readUserStyle('style.json', box)).toMatchObject([{ paint: { 'line-color': 'teal' } }]);
});
