import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { serveModel, use } from '../support/model.ts';
import { sandbox, tempFolder } from '../support/sandbox.ts';
import { serve } from '../support/server.ts';

const sample = (name) => readFileSync(packagePath(`samples/data/${name}`));
const bytesOf = (result) => Buffer.byteLength(JSON.stringify(result));

async function chat(box, model, text) {
  const { tools, maps } = await box.json('chat', '--tools', 'data', text);
  expect(model.rejections).toEqual([]);
  const sent = model.bodies.slice(1).flatMap((_, at) => model.toolResults(at + 1));
  expect(sent).toHaveLength(tools.length);
  for (const { content } of sent) expect(Buffer.byteLength(content)).toBeLessThan(1000);
  return { results: tools.map(({ result }) => result), maps };
}

test('enrichment: a file and a URL are each read once, joined and mapped', async () => {
  const box = sandbox();
  const path = box.write('stations.csv', sample('stations.csv'));
  const server = await serve(() => sample('reliability.json'));
  const url = `${server.url}/reliability.json`;
  const model = await serveModel(
    box,
    [use('retrieve_dataset', { path: 'stations.csv' }), use('retrieve_dataset', { url })],
    () => {
      rmSync(path);
      return [use('join_datasets', { left: 'dataset-0', right: 'dataset-1', on: 'id', rightOn: 'station_id' })];
    },
    [use('map_dataset', { datasetId: 'dataset-2' }), use('generate_map')],
    '6 of 8 stations matched.',
  );
  const { results, maps } = await chat(box, model, `Map stations.csv with the uptime at ${url}`);
  expect(results[2]).toMatchObject({ rowCount: 8, matched: 6, unmatched: 2, samples: { rightUnmatched: ['190'] } });
  expect(results[3]).toMatchObject({ featureCount: 7, warning: expect.stringContaining('1 row with no position') });
  expect(maps.map((map) => existsSync(map))).toEqual([true]);
  expect(server.requests).toHaveLength(1);
  expect(JSON.stringify(model.bodies)).not.toContain('Alder Market');
});

test('ETL: one reading is filtered, grouped, ranked and exported', async () => {
  const box = sandbox();
  const path = box.write('orders.csv', sample('orders.csv'));
  const ranking = { filter: { status: 'paid' }, group: 'region', aggregate: { sum: 'amount' }, sort: '-amount' };
  const model = await serveModel(
    box,
    [use('retrieve_dataset', { path: 'orders.csv' })],
    () => {
      rmSync(path);
      return [use('query_dataset', { datasetId: 'dataset-0', ...ranking })];
    },
    [use('export_dataset', { datasetId: 'dataset-1', path: 'out/sales.csv' })],
    'West leads.',
  );
  const { results } = await chat(box, model, 'Rank regions in orders.csv by paid sales into out/sales.csv');
  expect(results[1].rows[0]).toEqual(['West', 42164.55]);
  expect(readFileSync(join(box.cwd, 'out/sales.csv'), 'utf8')).toBe(
    'region,sum_amount\nWest,42164.55\nSouth,3248.3\nNorth,2584.55\n',
  );
});

test('an export replaces only its own unedited file, and stays in the folder', async () => {
  const box = sandbox();
  const outside = tempFolder();
  box.write('in.csv', 'a,b\nx,1\n');
  symlinkSync(outside, join(box.cwd, 'away'));
  symlinkSync(box.write('run.sh', 'true'), join(box.cwd, 'script.csv'));
  symlinkSync(join(outside, 'new.csv'), join(box.cwd, 'dangling.csv'));
  await box.call('retrieve_dataset', { path: 'in.csv' });
  const write = async (path, overwrite) => {
    const { result } = await box.call('export_dataset', { datasetId: 'dataset-0', path, overwrite });
    return result.error?.code ?? result.status;
  };
  expect([await write('out.md'), await write('out.md')]).toEqual(['exported', 'exported']);
  box.write('out.md', 'my notes');
  expect([await write('out.md'), await write('in.csv'), await write('dangling.csv')]).toEqual(
    Array(3).fill('file-exists'),
  );
  expect([await write('out.md', true), await write('dangling.csv', true)]).toEqual(['exported', 'exported']);
  for (const path of [join(outside, 'a.csv'), 'away/a.csv']) expect(await write(path, true)).toBe('path-not-allowed');
  for (const path of ['a.exe', 'script.csv', 'in.csv/a.csv']) expect(await write(path, true)).toBe('bad-output');
  expect(readdirSync(outside)).toEqual([]);
  expect(readdirSync(box.cwd).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test.each([
  ['wide characters', '語'],
  ['escapes', '"\\'],
  ['lone surrogates', '\ud800'],
])('results stay under 1,000 bytes with long names and cells of %s', async (_, unit) => {
  const box = sandbox();
  const long = (tag) => tag + unit.repeat(120);
  const names = Array.from({ length: 60 }, (_, at) => long(`c${at}`));
  const rows = (side) =>
    [0, 0, 1, 1, 2, 2].map((row) => ({
      ...Object.fromEntries(names.map((name) => [name, long(side + row)])),
      lat: row ? 47 : null,
      lon: row ? -121 : null,
    }));
  box.write('a.json', rows('a'));
  box.write('b.json', rows('b'));
  const datasetId = 'dataset-0';
  const outcomes = await box.batch(
    ['retrieve_dataset', { path: 'a.json' }],
    ['retrieve_dataset', { path: 'b.json' }],
    ['join_datasets', { left: datasetId, right: 'dataset-1', on: names[0] }],
    ['query_dataset', { datasetId }],
    ['query_dataset', { datasetId, filter: { column: names[0], value: 'x' } }],
    ['query_dataset', { datasetId, findColumns: '' }],
    ['map_dataset', { datasetId }],
    ['export_dataset', { datasetId, path: `${`${'語'.repeat(60)}/`.repeat(9)}a.csv` }],
    ['query_dataset', { datasetId, aggregate: { sum: names[0] } }],
    ['query_dataset', { datasetId, select: long('missing') }],
    ['retrieve_dataset', { path: long('missing').repeat(3) }],
  );
  expect(outcomes.map(({ result }) => 'error' in result)).toEqual([...Array(8).fill(false), true, true, true]);
  for (const { result } of outcomes) {
    expect(bytesOf(result)).toBeLessThan(1000);
    expect(result).not.toHaveProperty('omittedAsTooLarge');
  }
});

test('findColumns pages through every column, and searches them', async () => {
  const box = sandbox();
  const names = Array.from({ length: 150 }, (_, at) => `Reading number ${at}`);
  box.write('wide.csv', `${names.join()}\n${names.map(() => 1).join()}\n`);
  await box.call('retrieve_dataset', { path: 'wide.csv' });
  const find = async (findColumns, offset) =>
    (await box.call('query_dataset', { datasetId: 'dataset-0', findColumns, offset })).result;
  const seen = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await find('', offset);
    seen.push(...page.columns);
    offset = page.nextOffset;
  }
  expect(seen).toEqual(names);
  expect((await find('NUMBER_149')).columns).toEqual(['Reading number 149']);
});

test('a poor join, an empty filter and an odd map each give a next step', async () => {
  const box = sandbox();
  box.write('a.csv', `id,lat,lon\n${Array.from({ length: 30 }, (_, at) => `${at},${at ? 47 : 21},-121`).join('\n')}`);
  box.write('b.csv', `id,site\n${Array.from({ length: 30 }, (_, at) => `r${at},${at}`).join('\n')}`);
  const [, , joined, none, far, nowhere] = await box.batch(
    ['retrieve_dataset', { path: 'a.csv' }],
    ['retrieve_dataset', { path: 'b.csv' }],
    ['join_datasets', { left: 'dataset-0', right: 'dataset-1', on: 'id' }],
    ['query_dataset', { datasetId: 'dataset-1', filter: { id: 'x' } }],
    ['map_dataset', { datasetId: 'dataset-0' }],
    ['map_dataset', { datasetId: 'dataset-1' }],
  );
  expect(joined.result.hint).toContain('rightOn "site"');
  expect(none.result.hint).toContain('"r0"');
  expect(far.result.warning).toContain('1 point far from the rest');
  expect(nowhere.result.error.code).toBe('no-geometry');
});
