// What a model may read and show when RidgeText is a library.
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { createApp } from '../../src/index.ts';
import { afterTest } from '../support/cleanup.ts';
import { serveModel, use } from '../support/model.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';

test.each([
  [{}, {}, false],
  [{ cwd: '.' }, {}, true],
  [{ allow: ['samples'] }, {}, true],
  [{}, { tools: 'maps' }, true],
])('with %j and %j, the file tool is offered: %s', async (settings, options, isOffered) => {
  const box = sampleSandbox();
  const model = await serveModel(box, 'Hello.');
  const app = await createApp({ env: box.env, ...settings });
  afterTest(app.close);
  await app.respond('draw my customers file', options);
  expect(model.bodies[0].tools.some(({ name }) => name === 'retrieve_file_layer')).toBe(isOffered);
});

test.each([
  ['passes', 'Your zones', { fault: 'none' }, 'Your zones'],
  ['is refused', 'All safe today', { fault: 'reassures' }, 'Avalanche zones'],
  ['holds a new number', 'Rating 1', { fault: 'none' }, 'Avalanche zones'],
  ['cannot be checked', 'Your zones', new Reply(400, {}), 'Avalanche zones'],
])("a map's title that %s", async (_, title, verdict, drawn) => {
  const box = sandbox();
  const model = await serveModel(box, [use('retrieve_zones_layer'), use('generate_map', { title })], '{f1}');
  model.checker = () => verdict;
  const app = await createApp({ env: box.env, assistant: packagePath('examples/snow/assistant.mjs') });
  afterTest(app.close);
  await app.respond('zones?');
  expect((await box.session()).maps.map((map) => map.title)).toEqual([drawn]);
});
