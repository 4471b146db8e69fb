import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** A part of src/ imports only from its own row and the rows above it. */
const ROWS = [
  ['base'],
  ['geo'],
  ['formats'],
  ['tables'],
  ['engine/sms'],
  ['engine/facts'],
  ['engine/store'],
  ['engine/feeds'],
  ['engine/tools'],
  ['engine/turn'],
  ['places', 'render'],
  ['maps'],
  ['toolkit'],
  ['wildfire', 'data'],
  ['upgrade'],
  ['app'],
  ['commands'],
  ['index', 'frontends/workbench'],
  ['frontends/chat', 'frontends/mcp', 'frontends/serve'],
  ['frontends/cli'],
];

const files = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));
const PARTS = ROWS.flat().sort((a, b) => b.length - a.length);
const partOf = (file) => PARTS.find((part) => file.startsWith(`${part}/`) || file.startsWith(`${part}.`));
const rowOf = (part) => ROWS.findIndex((row) => row.includes(part));
const sourceOf = (file) => readFileSync(join('src', file), 'utf8');
const imports = files.flatMap((file) =>
  [...sourceOf(file).matchAll(/(?:from |import\(|declare module )'(\.[^']+)'/g)].map(([, path]) => [
    file,
    join(dirname(file), path),
  ]),
);

function cycleIn(edges) {
  const done = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) return [...path, node];
    if (done.has(node)) return undefined;
    done.add(node);
    return edges
      .filter(([from]) => from === node)
      .reduce((found, [, to]) => found ?? visit(to, [...path, node]), undefined);
  };
  return edges.reduce((found, [from]) => found ?? visit(from, []), undefined);
}

test('imports run one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(files.filter((file) => rowOf(partOf(file)) < 0)).toEqual([]);
  expect(imports.filter(([, to]) => to.startsWith('..'))).toEqual([]);
  expect(imports.filter(([from, to]) => rowOf(partOf(to)) > rowOf(partOf(from)))).toEqual([]);
});

test('no files or folders import each other in a cycle', () => {
  // Within a folder, types may name each other: an assistant's steps take the turn that holds the assistant.
  const loads = files.flatMap((file) =>
    [...sourceOf(file).matchAll(/(?:^import (?!type )[^;]*? from |import\()'(\.[^']+)'/gm)].map(([, path]) => [
      file,
      join(dirname(file), path),
    ]),
  );
  expect(cycleIn(loads)).toBeUndefined();
  expect(cycleIn(imports.map((edge) => edge.map(partOf)).filter(([from, to]) => from !== to))).toBeUndefined();
});

const filesIn = (...folders) => files.filter((file) => folders.some((folder) => file.startsWith(`${folder}/`)));

test('the engine never hears of fires, trails or hikers, nor maps of fires', () => {
  const saying = (words, ...folders) => filesIn(...folders).filter((file) => words.test(sourceOf(file)));
  expect(filesIn('engine').length).toBeGreaterThan(50);
  expect(saying(/fire|\btrail(?!ing)|hiker|evacuat|hazard/i, 'engine')).toEqual([]);
  expect(saying(/fire|hiker|evacuat|hazard/i, 'render', 'maps')).toEqual([]);
});

test('neither assistant imports the other', () => {
  const isAcross = (one, other) => partOf(one) === 'wildfire' && partOf(other) === 'data';
  expect(imports.filter(([from, to]) => isAcross(from, to) || isAcross(to, from))).toEqual([]);
});

// An assistant declares fields on the engine's types. Compiled without it, any use of one is an error.
test.for([['engine'], ['maps', 'toolkit', 'data']])('%s compiles without the wildfire assistant', (folders) => {
  const { compilerOptions } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
  const flags = Object.entries(compilerOptions).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const roots = [...filesIn(...folders), ...files.filter((file) => file.endsWith('.d.ts'))].map(
    (file) => `src/${file}`,
  );
  const { stdout, status } = spawnSync('node_modules/.bin/tsc', ['--ignoreConfig', ...flags, ...roots], {
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test("only a trail's record, and the list, know it by name", () => {
  for (const record of ['places/trails/pct.ts', 'places/trails/cdt.ts', 'places/trails/at.ts'])
    expect(imports.filter(([, to]) => to === record)).toEqual([['places/trails/list.ts', record]]);
});

test('drawing a file does not wait for zod to load', () => {
  const reached = new Set([
    'frontends/cli/program.ts',
    'commands/batch.ts',
    'commands/render.ts',
    'maps/from-contents.ts',
  ]);
  for (const file of reached)
    for (const [, path] of sourceOf(file).matchAll(/^import (?!type )[^;]*? from '(\.[^']+)'/gm))
      reached.add(join(dirname(file), path));
  expect(reached.size).toBeGreaterThan(50);
  expect([...reached].filter((file) => /^import \{ z \}/m.test(sourceOf(file)))).toEqual([]);
});

test('no type name means two things', () => {
  const names = files.flatMap(
    (file) => sourceOf(file).match(/(?<=^(?:export )?(?:abstract )?(?:class|interface|type) )\w+/gm) ?? [],
  );
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name, at) => names.indexOf(name) < at)).toEqual([]);
});
