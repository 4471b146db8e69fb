import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const ROOT = resolve(process.env.RIDGETEXT_TEST_DATA ?? '../shared/data');
if (!existsSync(resolve(ROOT, 'truth'))) throw new Error(`No reference data in ${ROOT}. Set RIDGETEXT_TEST_DATA.`);

export const dataPath = (path) => resolve(ROOT, path);
export const casePath = (path) => resolve(ROOT, '../cases', path);
export const dataText = (path) => readFileSync(dataPath(path), 'utf8');
export const dataJson = (path) => JSON.parse(dataText(path));
export const CASCADES = dataPath('replay/cascades-2022');
