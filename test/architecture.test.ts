import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** A part of src/ imports only from its own row and the rows above it. */
const ROWS = [
  [
    'deadline',
    'errors',
    'files',
    'http',
    'limits',
    'lists',
    'package',
    'result',
    'peers',
    'proxy',
    'status',
    'tape',
    'text',
    'time',
  ],
  ['geo', 'sms'],
  ['formats', 'languages', 'trails', 'data/tables', 'data/logs'],
  ['store'],
  ['places'],
  ['feeds'],
  ['assess'],
  ['hazards'],
  ['sources'],
  ['render', 'report'],
  ['maps'],
  ['watch', 'bulletin'],
  ['tools'],
  ['data/tools'],
  ['tools/registry'],
  ['turns'],
  ['agent'],
  ['watch/alerts'],
  ['workflows', 'app', 'config', 'index', 'threads'],
  ['workbench'],
  ['chat', 'mcp', 'serve'],
  ['cli'],
];

const files = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));
const PARTS = ROWS.flat().sort((a, b) => b.length - a.length);
const partOf = (file) => PARTS.find((part) => file.startsWith(`${part}/`) || file.startsWith(`${part}.`));
const rowOf = (part) => ROWS.findIndex((row) => row.includes(part));
const sourceOf = (file) => readFileSync(join('src', file), 'utf8');
const imports = files.flatMap((file) =>
  [...sourceOf(file).matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) => [file, join(dirname(file), path)]),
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
  expect(cycleIn(imports)).toBeUndefined();
  expect(cycleIn(imports.map((edge) => edge.map(partOf)).filter(([from, to]) => from !== to))).toBeUndefined();
});

test('the renderer never hears of fires', () => {
  expect(files.filter((file) => partOf(file) === 'render' && /\b(wild)?fires?\b/i.test(sourceOf(file)))).toEqual([]);
});

test("only a trail's record, and the list, know it by name", () => {
  for (const record of ['trails/pct.ts', 'trails/cdt.ts', 'trails/at.ts'])
    expect(imports.filter(([, to]) => to === record)).toEqual([['trails/list.ts', record]]);
});

test('drawing a file does not wait for zod to load', () => {
  const reached = new Set(['workflows/render.ts', 'maps/from-contents.ts']);
  for (const file of reached)
    for (const [, path] of sourceOf(file).matchAll(/^import (?!type )[^;]*? from '(\.[^']+)'/gm))
      reached.add(join(dirname(file), path));
  expect(reached.size).toBeGreaterThan(50);
  expect([...reached].filter((file) => /^import \{ z \}/m.test(sourceOf(file)))).toEqual([]);
});
