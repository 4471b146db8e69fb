import { expect, test } from 'vitest';
import { z } from 'zod';
import { toolsOf } from '../../../src/app/tools.ts';
import { withJsonTextRead } from '../../../src/engine/tools/json-text.ts';

const read = (name, input) =>
  withJsonTextRead(input, toolsOf({ ownTools: [] }, 'all').find((tool) => tool.name === name).input);

const FILTER = ['10', '[404]', 'true', 10].map((value) => ({ column: '2024', op: 'eq', value }));

test.each([
  ['retrieve_wildfire_layer', { location: '98068', radiusMiles: '10' }, { location: '98068', radiusMiles: 10 }],
  ['query_dataset', { filter: JSON.stringify(FILTER), limit: '5' }, { filter: FILTER, limit: 5 }],
  ['export_dataset', { path: 'true', overwrite: 'false' }, { path: 'true', overwrite: false }],
  ['generate_map', { without: '["trail-1"]', zoom: '9.5' }, { without: ['trail-1'], zoom: 9.5 }],
  ['join_datasets', { on: '["a","b"]', rightOn: '2024' }, { on: ['a', 'b'], rightOn: '2024' }],
])('%s reads %j as meant', (name, given, meant) => expect(read(name, given)).toEqual(meant));

test.each(['', ' ', 'ten', '0x10', 'null', 'true', '[10]', '"10"'])(
  '%j is no number, and is left to be refused',
  (zoom) => expect(read('generate_map', { zoom, other: '1' })).toEqual({ zoom, other: '1' }),
);

test("objects, and what is inside them, are read by a user's own schema", () => {
  const shape = z.object({ area: z.object({ miles: z.int().nullable(), zip: z.string() }), any: z.any() });
  expect(withJsonTextRead({ area: '{"miles":"3","zip":"98068"}', any: '[1]' }, shape)).toEqual({
    area: { miles: 3, zip: '98068' },
    any: '[1]',
  });
});
