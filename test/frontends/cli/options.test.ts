import { expect, test } from 'vitest';
import { RENDER_OPTIONS } from '../../../src/commands/options/render.ts';
import { checkOptions } from '../../../src/commands/options/table.ts';
import { createProgram } from '../../../src/frontends/cli/program.ts';

const asJob = (job) => checkOptions(RENDER_OPTIONS, job, { name: 'line 1', isJob: true });
const TYPED = { size: '300x200', bbox: '-122,47,-121,48', format: 'png' };

test('what each flag of `render` gives, a job may give', async () => {
  const render = (await createProgram({}, [])).commands.find((command) => command.name() === 'render');
  const options = render.options.filter(({ long }) => long !== '--batch');
  render.parseOptions(options.flatMap((each) => (each.required ? [each.long, TYPED[each.name()] ?? '5'] : each.long)));
  expect(render.opts()).toMatchObject({ without: ['5'], zoom: 5, size: { width: 300, height: 200 }, keep: true });
  expect(Object.keys(asJob(render.opts()))).toEqual(options.map((option) => option.attributeName()));
});

test('a job is told why it cannot have the other flags', async () => {
  expect(() => asJob({ batch: 'more.jsonl' })).toThrow('cannot hold a batch');
  const shared = (await createProgram({}, [])).options.filter(({ long }) => long !== '--version');
  for (const option of shared)
    expect(() => asJob({ [option.attributeName()]: 'x' })).toThrow('is the same for the whole batch');
});

test.each([
  { bbox: [-121, 47, -122, 48] },
  { bbox: ['-122', 47, -121, 48] },
  { size: { width: 300.5, height: 200 } },
  { size: null },
  { zoom: '9' },
  { trail: [] },
  { files: [1] },
  { bare: 'yes' },
  { constructor: 1 },
])('%j is refused by name', (job) => {
  expect(() => asJob(job)).toThrow(new RegExp(`^line 1: .*${Object.keys(job)[0]}`));
});
