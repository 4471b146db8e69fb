// What a data tool leaves for the commands and tools that come after it.
import { expect, test } from 'vitest';
import { listSessions } from '../../src/engine/store/sessions.ts';
import { sandbox } from '../support/sandbox.ts';

test('the note of an export is not listed as a damaged session', async () => {
  const box = sandbox();
  box.write('in.csv', 'a,b\n1,2\n');
  const { datasetId } = (await box.call('retrieve_dataset', { path: 'in.csv' })).result;
  expect((await box.call('export_dataset', { datasetId, path: 'out.csv' })).result.status).toBe('exported');
  const damaged = [];
  expect(await listSessions((await box.open()).store, (_, error) => damaged.push(error))).toHaveLength(1);
  expect(damaged).toEqual([]);
});

test.each([
  ['rows-skipped', 'retrieve_dataset', 'in.jsonl', '{"a":1}\n{"a":2}\n{"a":3}\n{"a":\n{"a":4}\n'],
  ['zone-assumed', 'retrieve_logs', 'in.log', '2026-08-14 20:00:00 ERROR It broke\n'],
])('what is made from a dataset keeps its %s warning', async (code, tool, path, text) => {
  const box = sandbox();
  box.write(path, text);
  const { datasetId } = (await box.call(tool, { path })).result;
  for (const { details } of await box.batch(
    ['query_dataset', { datasetId }],
    ['export_dataset', { datasetId, path: 'out.csv' }],
  ))
    expect(details.warnings.map((warning) => warning.code)).toContain(code);
});
