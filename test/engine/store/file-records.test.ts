import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileRecords } from '../../../src/engine/store/file-records.ts';
import { tempFolder } from '../../support/sandbox.ts';

test('a slow writer cannot claim a number that pruning freed', async () => {
  const folder = tempFolder();
  const records = new FileRecords(folder, Date.now);
  for (const version of [0, 1, 2]) expect(await records.swap('key', version, `${version + 1}`, null)).toBe(true);
  expect(readdirSync(join(folder, readdirSync(folder)[0]))).toEqual(['3.json']);
  expect(await records.swap('key', 1, '"late"', null)).toBe(false);
  expect(await records.read('key')).toEqual({ version: 3, text: '3' });
});
