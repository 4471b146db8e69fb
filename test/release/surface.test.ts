// What programs are written against, one fact a line. A line of the fixture changes only to loosen a bound.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toolsOf } from '../../src/app/tools.ts';
import { packagePath } from '../../src/base/package.ts';
import { definitionOf } from '../../src/engine/tools/tool.ts';
import { createProgram } from '../../src/frontends/cli/program.ts';
import * as library from '../../src/index.ts';
import { runHere } from '../support/cli.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';

function commandLines(command, parent = '') {
  const name = `${parent} ${command.name()}`.trim();
  const args = command.registeredArguments.map(
    (arg) => ` ${arg.required ? 'ARG' : '[ARG]'}${arg.variadic ? '...' : ''}`,
  );
  return [
    `command ${name}${args.join('')}`,
    ...command.options.flatMap(({ short, long, required, argChoices }) =>
      [short, long]
        .filter(Boolean)
        .flatMap((flag) =>
          (argChoices ?? [required ? 'VALUE' : '']).map((value) => `flag ${name} ${flag} ${value}`.trim()),
        ),
    ),
    ...command.commands.flatMap((each) => commandLines(each, name)),
  ];
}

/** What is required stays on one line, so that requiring more changes it. */
function schemaLines(
  path,
  { properties, required = [], items, anyOf = [], enum: choices = [], description: _, ...rest },
) {
  return [
    `${path} ${JSON.stringify(properties ? { ...rest, required } : rest)}`,
    ...choices.map((choice) => `${path} = ${choice}`),
    ...anyOf.flatMap((each) => schemaLines(path, each)),
    ...(items ? schemaLines(`${path}[]`, items) : []),
    ...Object.entries(properties ?? {}).flatMap(([name, each]) => schemaLines(`${path}.${name}`, each)),
  ];
}

function toolLines() {
  const namesIn = (set) => toolsOf({ ownTools: [] }, set).map(({ name }) => `toolset ${set} ${name}`);
  const definitions = toolsOf({ ownTools: [] }, 'all').map(definitionOf);
  return [
    ...['maps', 'data', 'sms'].flatMap(namesIn),
    ...definitions.flatMap(({ name, input_schema }) => schemaLines(`tool ${name}`, input_schema)),
  ];
}

function fieldLines(path, value) {
  if (Array.isArray(value)) return [`${path} list`, ...value.flatMap((each) => fieldLines(`${path}[]`, each))];
  if (typeof value !== 'object' || value === null) return [`${path} ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([name, each]) => fieldLines(`${path}.${name}`, each));
}

async function checkDaysLater({ env }) {
  const RIDGETEXT_NOW = new Date(Date.now() + 2 * 86_400_000).toISOString();
  return (await runHere({ env: { ...env, RIDGETEXT_NOW } }, ['watch', 'check'])).json;
}

async function jsonLines() {
  const box = sampleSandbox();
  const file = (name) => ({ path: packagePath('samples/data', name) });
  const call = (name, input) => [
    `call ${name}`,
    ['tools', 'call', name, JSON.stringify(input), '--allow', packagePath('samples'), '--allow', box.cwd],
  ];
  const steps = [
    ['queue', ['queue', 'wildfire', 'Stevens Pass']],
    ['queue', ['queue', 'trail', 'PCT']],
    ['layers', ['layers']],
    ['render', ['render']],
    ['maps', ['maps']],
    ['report', ['report', '--near', 'PCT mile 2410', '--heading', 'north']],
    call('retrieve_dataset', file('stations.csv')),
    call('retrieve_dataset', file('reliability.json')),
    call('join_datasets', { left: 'dataset-2', right: 'dataset-3', on: 'id', rightOn: 'station_id' }),
    call('query_dataset', { datasetId: 'dataset-4', group: 'network' }),
    call('export_dataset', { datasetId: 'dataset-5', path: `${box.cwd}/out.csv` }),
    call('map_dataset', { datasetId: 'dataset-4' }),
    call('generate_map', {}),
    call('retrieve_logs', file('app.log')),
    call('count_log_levels', { datasetId: 'logs-7' }),
    call('top_log_issues', { datasetId: 'logs-7' }),
    call('fire_report', { location: 'PCT mile 2410' }),
    call('fire_report', { location: 'Pine Flat RX fire' }),
    call('nearest_places', { location: 'Stevens Pass' }),
    call('measure_way', { location: 'PCT mile 2410', to: 'Sample Peak' }),
    call('get_air_quality', { location: 'Stevens Pass' }),
    call('retrieve_evacuation_layer', { location: 'Stevens Pass' }),
    call('retrieve_closure_layer', { location: 'Stevens Pass' }),
    call('generate_map', {}),
    call('retrieve_growth_layer', { fire: 'Alder Gap' }),
    call('generate_map', {}),
    call('start_watch', { location: 'Stevens Pass' }),
    call('stop_watch', {}),
    ['watch add', ['watch', 'add', '--near', 'Stevens Pass', '--days', '1']],
    ['watch', ['watch']],
    ['bulletin', ['bulletin', `${box.cwd}/site`, '--trail', 'PCT Section J']],
  ];
  const lines = [];
  for (const [name, args] of steps) {
    const { json, error } = await runHere(box, args);
    expect(error ?? json.error, name).toBeUndefined();
    lines.push(...fieldLines(`json ${name} `, JSON.parse(JSON.stringify(json))));
  }
  const later = new Date(Date.now() + 3_600_000).toISOString();
  const changed = await runHere({ env: { ...box.env, RIDGETEXT_NOW: later } }, ['report', '--near', 'PCT mile 2410']);
  const failed = await runHere(sandbox(), ['report', '--near', '47.6,-121.2']);
  lines.push(...[changed, failed].flatMap(({ json }) => fieldLines('json report ', JSON.parse(JSON.stringify(json)))));
  const { tools, ...reply } = await box.json('chat', 'fires 47.6,-121.2');
  return [
    ...lines,
    ...fieldLines('json chat ', { ...reply, tools: [{ ...tools[0], input: 0, result: 0 }] }).map((line) =>
      line.replace(/(input|result) number/, '$1 object'),
    ),
    ...fieldLines('json turns ', (await box.json('turns'))[0]),
    ...fieldLines('json replay ', await box.json('turns', 'replay', 'last')),
    ...fieldLines('json export ', await box.json('turns', 'export', 'last', '-o', 'a.yaml')),
    ...fieldLines('json test ', await box.json('test', 'a.yaml')),
    ...fieldLines('json sessions ', await box.json('sessions')),
    ...fieldLines('json trails ', await box.json('trails')),
    ...fieldLines('json trail ', await box.json('trails', 'PCT')),
    ...fieldLines('json watch check ', await checkDaysLater(box)),
    ...fieldLines('json error ', await box.json('report', '--near', 'Springfield')),
  ];
}

async function exportLines() {
  const app = await library.createApp(sampleSandbox());
  await app.close();
  const types = readFileSync(packagePath('bin/library.d.mts'), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm);
  return [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...Object.keys(app).map((name) => `export createApp().${name}`),
    ...[...types].map(([, name]) => `export type ${name}`),
  ];
}

test('the commands, flags, JSON, tools and exports are those of the release', async () => {
  const today = new Set([
    ...commandLines(await createProgram({}, ['queue'])),
    ...toolLines(),
    ...(await jsonLines()),
    ...(await exportLines()),
  ]);
  const pinned = readFileSync(packagePath('test/fixtures/surface.txt'), 'utf8').trim().split('\n');
  expect(
    pinned.filter((line) => !today.has(line)),
    'Programs rely on these',
  ).toEqual([]);
  expect(
    [...today].filter((line) => !pinned.includes(line)),
    'Add these to surface.txt',
  ).toEqual([]);
});
