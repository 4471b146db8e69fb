import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collection, line, perimeter, square } from '../support/geo.ts';
import { calZone } from '../support/orders.ts';
import { sandbox } from '../support/sandbox.ts';
import { changingWorld } from '../support/watching.ts';

const onWalk = (name, lat, half = 0.01, fields = {}) => perimeter(name, [square(-120.4, lat, half)], fields);
const NINE = Array.from({ length: 9 }, (_, at) => onWalk(`Creek ${9 - at}`, 39.6 - at * 0.04));
const WALK = line(-120.4, 39.2, -120.4, 39.7);

async function publishing(fires) {
  const world = await changingWorld(fires);
  world.box.write('walk.geojson', WALK);
  const read = (name) => readFileSync(join(world.box.cwd, 'site', name), 'utf8');
  return Object.assign(world, {
    read,
    async publish(...args) {
      const { code, json } = await world.box.run('bulletin', 'site', 'walk.geojson', ...args, '--json');
      return { code, ...json(), page: read('index.html') };
    },
  });
}

const rowsIn = (page) => [...page.matchAll(/<tr[^>]*><td>.*?<\/td><td>(.*?)<\/td>/g)].map(([, what]) => what);

test('the page has every fire and order by trail mile, and the files beside it agree', async () => {
  const world = await publishing(NINE);
  world.zones = [calZone('Evacuation Order', square(-120.4, 39.3, 0.005))];
  const { code, page, files } = await world.publish();
  const names = NINE.map((_, at) => `Creek ${at + 1}`);
  expect([code, files.toSorted()]).toEqual([0, ['fires.csv', 'index.html', 'overview.jpg', 'report.json']]);
  expect(rowsIn(page)).toEqual(names.map((name) => `${name} Fire`).toSpliced(1, 0, expect.stringMatching(/order/i)));
  expect(page).not.toMatch(/<script|(src|href)="http/);
  expect(world.read('fires.csv').match(/^Creek \d/gm)).toEqual(names);
  expect(JSON.parse(world.read('report.json')).fires).toHaveLength(9);
});

test('names are text, in the page and in a spreadsheet', async () => {
  const world = await publishing([onWalk('<img src=x onerror=a()>', 39.3), onWalk('=cmd()', 39.5)]);
  expect((await world.publish()).page).not.toContain('<img src=x');
  expect(rowsIn(world.read('index.html'))[0]).toContain('&lt;img');
  expect(world.read('fires.csv')).toMatch(/^"?'=cmd/m);
});

test('a failed source is at the top, and an empty table is no all-clear', async () => {
  const { code, page, fireCount } = await (await publishing(null)).publish();
  expect([code, fireCount]).toEqual([3, null]);
  expect(page.split('<h2>')[0]).toMatch(/class="fault">[^<]*(could not|unavailable|NOT)/i);
  expect(page).not.toMatch(/\b(no|0) (listed )?(wild)?fires/i);
});

test('what changed is told against a saved folder, and is otherwise said to be unchecked', async () => {
  const world = await publishing([onWalk('Alder', 39.3), onWalk('Cedar', 39.6)]);
  expect((await world.publish()).page).toContain('Changes were NOT checked');
  await world.box.run('snapshot', 'yesterday', '--near', '39.45,-120.4', '--radius', '60');
  world.pass(24, { fires: [onWalk('Alder', 39.3, 0.03, { attr_IncidentSize: 9000 }), onWalk('Birch', 39.5)] });
  const { page } = await world.publish('--since', 'yesterday');
  const changes = /What changed(.*?)<\/ul>/s.exec(page)[1];
  for (const said of [/Alder[^<]*7,800/, /Birch[^<]*new/i, /Cedar[^<]*no longer/]) expect(changes).toMatch(said);
  const { text } = await world.box.json('report', 'walk.geojson', '--since', 'yesterday');
  expect(text).toMatch(/Birch[^.]*new/i);
});

test("only sections with something near have a map, and yesterday's maps go", async () => {
  const box = sandbox();
  const trail = line(-120.4, 39, -120.4, 43);
  box.write('walk.geojson', trail);
  async function sectionsNear(lat) {
    box.write('fires.geojson', collection(onWalk('Alder', lat)));
    await box.run('bulletin', 'site', 'walk.geojson', 'fires.geojson', '--sections', '--radius', '5');
    return readdirSync(join(box.cwd, 'site')).filter((name) => name.startsWith('section'));
  }
  expect(await sectionsNear(39.1)).toEqual(['section-01.jpg']);
  expect(await sectionsNear(42.9)).toEqual([expect.stringMatching(/section-0[2-9]/)]);
});

test("someone else's page is not overwritten", async () => {
  const world = await publishing(NINE);
  world.box.write('site/index.html', 'Our club');
  expect(await world.publish()).toMatchObject({ code: 2, error: { code: 'folder-not-empty' }, page: 'Our club' });
});

test('in a terminal `report` lists every fire under the reply, and piped it does not', async () => {
  const box = sandbox();
  const args = ['report', box.write('walk.geojson', WALK), box.write('fires.geojson', collection(...NINE))];
  const NODE_OPTIONS = '--import=data:text/javascript,process.stdout.isTTY=true';
  const { stdout } = await box.start(args, { env: { NODE_OPTIONS, NO_COLOR: '1' } }).done;
  expect(stdout.split('TRAIL MILE')[1].match(/^Creek \d/gm)).toHaveLength(9);
  expect((await box.run(...args)).stdout).toBe(`${(await box.json(...args)).text}\n`);
});
