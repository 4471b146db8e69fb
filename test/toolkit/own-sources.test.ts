// What a user's own source must never be made to say.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { openApp } from '../../src/app/app.ts';
import { toolsOf } from '../../src/app/tools.ts';
import { takeSnapshot } from '../../src/commands/snapshot.ts';
import { Dispatcher } from '../../src/engine/tools/dispatch.ts';
import { defineSource } from '../../src/toolkit/custom/define-source.ts';
import { afterTest } from '../support/cleanup.ts';
import { collection, HERE } from '../support/geo.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';
import { Reply, serve } from '../support/server.ts';

const TOOL = 'retrieve_huts_layer';

async function withHuts(box, { shape = { location: z.string() }, retrieve = () => ({ geojson: collection() }) }, data) {
  const huts = defineSource({ name: TOOL, description: '', label: 'Huts', input: z.object(shape), retrieve });
  const app = await openApp({ env: box.env, cwd: box.cwd, data: data && join(box.cwd, data) }, { ownTools: [huts] });
  afterTest(() => app.close());
  const call = async (input, { sessionId = 'default' } = {}) =>
    (await new Dispatcher(app, { sessionId, tools: toolsOf(app) }).call({ name: TOOL, input })).result;
  return { call, save: () => takeSnapshot(app, 'saved', { near: HERE, radius: 40 }) };
}

test('a saved answer is partial for any other place, and a damaged one is a failure', async () => {
  const box = sampleSandbox();
  await (await withHuts(box, {})).save();
  const { call } = await withHuts(box, {}, 'saved');
  expect((await call({ location: HERE })).warning).toBeUndefined();
  for (const location of ['Stevens Pass', 'Xyzzyville'])
    expect((await call({ location })).warning).toMatch(/^partial: This is the answer that was saved for 47.428/);
  box.write('saved/huts.own.geojson', '{"type":"FeatureCollection","features":[');
  expect((await call({ location: HERE })).error.code).toBe('source-unavailable');
});

test.each([
  [{ location: z.string(), kind: z.string() }, 'kind'],
  [{ location: z.string(), radiusMiles: z.number().max(20).default(2) }, 'radiusMiles'],
])('one that a snapshot cannot ask is named, left out, and stays live', async (shape, field) => {
  const box = sampleSandbox();
  const { files, warnings } = await (await withHuts(box, { shape })).save();
  expect(files).not.toContain('huts.own.geojson');
  expect(warnings.map(({ message }) => message).join()).toContain(`Huts was not asked: ${field}`);
  const { call } = await withHuts(box, { shape }, 'saved');
  expect((await call({ location: HERE, kind: 'stone' })).status).toBe('queued');
});

test("one session's namesake is not another's, and inputs that JSON cannot tell apart are not shared", async () => {
  const box = sandbox();
  const { call } = await withHuts(box, {
    shape: { town: z.string(), kinds: z.array(z.string()).transform((kinds) => new Set(kinds)) },
    retrieve: async ({ town, kinds }, { findPlace }) => ({
      geojson: collection(),
      facts: { said: `${(await findPlace(town)).name} ${[...kinds]}` },
    }),
  });
  for (const [near, state] of [
    [[-123, 44], 'OR'],
    [[-89.6, 39.8], 'IL'],
  ]) {
    await (await box.open()).store.update(state, ({ memory }) => Object.assign(memory, { near }));
    expect((await call({ town: 'Springfield', kinds: [] }, { sessionId: state })).said).toBe(`Springfield, ${state} `);
  }
  expect((await call({ town: 'Seattle', kinds: ['a'] })).said).toBe('Seattle, WA a');
  expect((await call({ town: 'Seattle', kinds: ['b'] })).said).toBe('Seattle, WA b');
});

test('a key that its service says back reaches no error and no snapshot', async () => {
  const { url } = await serve(({ query }) => new Reply(401, `Invalid key ${query.key}`));
  const box = sampleSandbox();
  const { call, save } = await withHuts(box, { retrieve: (_, { getJson }) => getJson(url, { key: 'secret-of-huts' }) });
  const said = JSON.stringify([await call({ location: HERE }), await save()]);
  const saved = readFileSync(join(box.cwd, 'saved/scenario.json'), 'utf8');
  for (const text of [said, saved]) expect(text).toContain('Invalid key ***');
  expect(said + saved).not.toContain('secret-of-huts');
});
