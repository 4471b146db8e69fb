import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../../src/base/package.ts';
import { ALDER, collection, HERE, HOUR, NOW } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { resultsIn, serveModel, use } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

const read = (box, name) => readFileSync(join(box.cwd, name), 'utf8');
const failuresIn = ({ files }) => files.flatMap(({ turns }) => turns).flatMap(({ failures }) => failures);
const MILE = 'device: sat\nturns:\n  - say: pct mile 2410 nobo\n    expect:\n';

/** It reports on what it is asked about, with a map, and then cites the first fact. */
const reportingModel = (box, location) =>
  serveModel(box, ({ messages }) =>
    resultsIn({ messages }).length === 0
      ? [use('retrieve_wildfire_layer', { location }), use('fire_report', { location }), use('generate_map')]
      : 'Here it is. {f1}',
  );

test('the sample plays a whole model turn with no key, and says that it is model-written', async () => {
  const box = sandbox();
  const { code, stdout } = await box.run('test', packagePath('samples/conversation.yaml'));
  expect(code).toBe(0);
  expect(stdout).toContain('model-written');
  const [, ...args] = stdout.trim().split('\n').at(-1).trim().split(' ');
  expect((await box.run(...args)).stdout).toContain('REJECTED (reassures)');
});

test.each([
  ['tools', '[fire_report]', '[fire_report, fire_report]'],
  ['notTools', 'generate_map', 'fire_report'],
  ['contains', '[alder gap, 2434.7, /\\d+ mi ahead/]', '[2434.70]'],
  ['lacks', '[safe]', '/alder\\sgap/gu'],
  ['firstPart', 'Alder Gap', 'Closures'],
  ['responder', 'Keywords', '[model, fixed]'],
  ['status', 'ok', 'partial'],
  ['map', 'no', 'true'],
  ['emergency', 'false', 'TRUE'],
  ['maxParts', '3', '1'],
  ['maxLength', '160', '20'],
  ['gsm', 'true', 'false'],
  ['position', '[47.462, -121.288]', '[47.47, -121.288]'],
])('%s passes and fails', async (check, holds, fails) => {
  const box = sandbox();
  for (const [name, value] of Object.entries({ holds, fails }))
    box.write(`${name}.yaml`, `${MILE}      ${check}: ${value}\n`);
  const { files } = await box.json('test', 'holds.yaml', 'fails.yaml');
  expect(files.map(({ turns: [{ failures }] }) => failures[0]?.check)).toEqual([undefined, check]);
});

test('a failure exits 4, and shows what was expected, what was sent and the turn, in JUnit too', async () => {
  const box = sandbox();
  box.write('my test.yaml', `${MILE}      contains: "<Birch> & co"\n`);
  const { code, stdout } = await box.run('test', 'my test.yaml', '--junit', 'out/results.xml');
  expect(code).toBe(4);
  expect(stdout).toMatch(/expected +contains: "<Birch> & co"\n.*\n +sent +\(1\/\d\) SAMPLE/);
  expect(stdout).toContain('my test.yaml:3');
  expect(stdout).toContain("ridgetext turns show turn-0 --session 'test:my test'");
  expect(await box.json('turns', '--session', 'test:my test')).toMatchObject([{ turnId: 'turn-0' }]);
  expect(read(box, 'out/results.xml')).toMatch(
    /tests="1" failures="1".*<failure message="contains: expected &quot;&lt;Birch&gt; &amp; co/s,
  );
});

test.each([
  [`${MILE}      contain: [x]\n`, /a\.yaml:5: expect: Unrecognized key: "contain"/],
  [`${MILE}      map: perhaps\n`, /a\.yaml:5: map: Expected true or false/],
  [`${MILE}      lacks: /(/\n`, /a\.yaml:5: lacks: Invalid regular expression/],
  ['turns:\n\t- say: hi\n', /a\.yaml:2: Tabs/],
  ['turns:\n  - say: note: hi\n', /a\.yaml:2:/],
  [`${MILE}      notTools: fire-report\n`, /no tool called fire-report/],
  [`${MILE}---\n${MILE}`, /a\.yaml:5: In place of ---/],
  ['turns: []\n', /a\.yaml:1: turns/],
  ['', /either "turns" or "conversations"/],
  ['data: gone\nturns:\n  - say: hi\n', /not a replay folder/],
])('a mistake in the file is named, with its line (%#)', async (yaml, message) => {
  const box = sandbox();
  box.write('a.yaml', yaml);
  expect(await box.run('test', 'a.yaml')).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('a recording plays with no key on another day, and says when it no longer fits', async () => {
  const box = sandbox();
  const yaml = 'turns:\n  - say: fires?\n    expect: { responder: model, contains: Here it is }\n';
  box.write('a.yaml', yaml);
  expect((await box.json('test', 'a.yaml', '--record')).error.code).toBe('missing-key');
  const model = await reportingModel(box, '47.5,-121.3');
  expect(failuresIn(await box.json('test', 'a.yaml'))).toContainEqual({
    check: 'responder',
    expected: 'model',
    got: 'keywords',
  });
  expect(await box.json('test', 'a.yaml', '--record')).toMatchObject({ passed: 1 });
  const recording = read(box, 'a.recording.json');

  const other = sandbox({ RIDGETEXT_NOW: '2027-01-01T00:00:00Z' });
  const misfit = async (text, ...args) => {
    other.write('a.yaml', text);
    other.write('a.recording.json', recording);
    return failuresIn(await other.json('test', 'a.yaml', ...args)).find(({ check }) => check === 'recording')?.got;
  };
  other.write('prompt.txt', 'Be brief.');
  expect(await misfit(yaml)).toBeUndefined();
  expect(await misfit(yaml, '--prompt', 'prompt.txt')).toMatch(/no longer fits: the model's prompt has changed/);
  expect(await misfit(yaml.replace('fires?', 'smoke?'))).toMatch(/this text is not in it/);
  expect(await misfit(`data: ${packagePath('test/eval/down')}\n${yaml}`)).toMatch(/other texts, notes or tool results/);

  model.reader = () => new Reply(400, {});
  expect((await box.run('test', 'a.yaml', '--record')).code).toBe(3);
  expect((await box.run('test', 'a.yaml', '--live')).code).toBe(3);
  expect(read(box, 'a.recording.json')).toBe(recording);
});

test('a turn on live data exports as a test that needs no key or feed, and fails once the fire is gone', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  await reportingModel(box, HERE);
  box.write('prompt.txt', 'Be brief.');
  await box.run('chat', `fires ${HERE}`, '--prompt', 'prompt.txt');
  box.setClock(NOW + 50 * HOUR);
  expect(await box.json('turns', 'export', 'last', '-o', 'tests/a.yaml')).toMatchObject({ passes: true });
  expect(readdirSync(join(box.cwd, 'tests'))).toEqual(['a.data', 'a.prompt.txt', 'a.recording.json', 'a.yaml']);
  expect((await box.json('turns', 'export', 'last', '-o', 'tests/a.yaml')).error.code).toBe('file-exists');
  expect(await box.json('sessions')).toHaveLength(1);

  const ci = sandbox();
  const path = join(box.cwd, 'tests/a.yaml');
  expect(await ci.json('test', path)).toMatchObject({ passed: 1, files: [{ answeredBy: 'recording' }] });
  expect((await ci.json('test', path)).files[0].turns[0].parts[0]).not.toMatch(/NOT checked/);
  box.write('tests/a.data/perimeters.geojson', collection());
  expect(failuresIn(await ci.json('test', path))).toContainEqual(
    expect.objectContaining({ check: 'contains', expected: expect.stringContaining('Alder Fire is') }),
  );
});

test('an export carries what the session knew, and says when it needs an earlier turn', async () => {
  const box = sampleSandbox();
  for (const [minutes, text] of [
    [0, 'pct mile 2410 nobo'],
    [90, 'fires?'],
    [95, 'zoom in'],
  ]) {
    box.setClock(NOW + minutes * 60_000);
    await box.run('chat', text);
  }
  expect(await box.json('turns', 'export', '1', '2', '-o', 'a.yaml')).toMatchObject({ passes: true });
  expect(parse(read(box, 'a.yaml'))).toMatchObject({
    data: 'sample',
    given: { positionName: 'PCT mi 2410', minutesAgo: 90, heading: 'north' },
    turns: [{ say: 'fires?' }, { say: 'zoom in', minutesLater: 5, expect: { tools: ['generate_map'], map: true } }],
  });
  expect(existsSync(join(box.cwd, 'a.recording.json'))).toBe(false);
  expect(await box.json('turns', 'export', '2', '-o', 'b.yaml')).toMatchObject({
    passes: false,
    warnings: [{ code: 'export-differs' }],
  });
});

test('an empty expect, and expectations merged from an anchor, are read', async () => {
  const box = sandbox();
  box.write(
    'a.yaml',
    'always: &a { map: false }\nturns:\n  - say: help\n    expect:\n  - say: STOP\n    expect: { <<: *a, contains: START }\n',
  );
  expect(await box.json('test', 'a.yaml')).toMatchObject({ passed: 2 });
  expect(await box.json('sessions', 'rm', 'test:a')).toMatchObject({ optedOut: false });
});

test('an export never gives an older, wider answer the time of a newer one', async () => {
  let fires = collection();
  const box = await liveSandbox({ perimeters: () => fires });
  await box.run('chat', '--device', 'sat', `fires within 50 miles of ${HERE}`);
  fires = collection(ALDER);
  box.setClock(NOW + 6 * HOUR);
  await box.run('chat', `fires within 10 miles of ${HERE}`);
  await box.run('turns', 'export', '0', '1', '-o', 'a.yaml');
  expect((await box.json('report', '--data', 'a.data', '--near', HERE)).fires).toMatchObject([{ name: 'Alder' }]);
});

test('exporting a turn writes none of the files that its tools wrote', async () => {
  const box = sampleSandbox();
  box.write('a.csv', 'id,n\n1,2\n');
  const copy = use('export_dataset', { datasetId: 'dataset-0', path: 'b.csv', overwrite: true });
  await serveModel(box, [use('retrieve_dataset', { path: 'a.csv' }), copy], 'Done.');
  await box.run('chat', '--tools', 'data', 'copy a.csv');
  box.write('b.csv', 'edited');
  expect(await box.json('turns', 'export', 'last', '-o', 'a.yaml')).toMatchObject({ passes: true });
  expect(read(box, 'b.csv')).toBe('edited');
});
