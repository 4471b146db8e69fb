import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collection, HOUR, line, NOW, perimeter, replay, square } from '../support/geo.ts';
import { calZone, forestClosure } from '../support/orders.ts';
import { sandbox } from '../support/sandbox.ts';
import { alert } from '../support/services.ts';
import { changingWorld, heatAt, savedWorld } from '../support/watching.ts';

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

const textsOf = (tag, page) =>
  [...page.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'g'))].map(([, inner]) => inner.replace(/<[^>]*>/g, ''));
const rowsIn = (page) => textsOf('h3', page).map((heading) => heading.split(', ')[0]);
const unfolded = (page) => page.replace(/<details>.*?<\/details>/gs, '');
const zoneAt = (ZONE_ID, status, lat, { lon = -120.4, ...fields } = {}) =>
  calZone(`Evacuation ${status}`, square(lon, lat, 0.01), { ZONE_ID, ...fields });
const closureAt = (lat, name) =>
  forestClosure('Polygon', [square(-120.4, lat, 0.01)], { ClosureOrderName: name, ClosureOrderNumber: name });

/** The page of a day with `today`, against one with `yesterday`. */
async function dayAfter(yesterday, today) {
  const world = await publishing([]);
  world.pass(0, yesterday);
  await world.box.run('snapshot', 'yesterday', '--near', '39.45,-120.4', '--radius', '60');
  world.pass(25, today);
  return (await world.publish('--since', 'yesterday')).page;
}

test('the page has every fire and order on the trail by mile, and the files beside it agree', async () => {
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

test('the gravest is first, an order is one row, a text is quoted once, and background is folded', async () => {
  const world = await publishing([]);
  const NOTES = 'Leave now by the river road.';
  world.zones = [
    zoneAt('W', 'Warning', 39.25),
    zoneAt('A', 'Order', 39.4, { NOTES }),
    zoneAt('B', 'Order', 39.421, { NOTES }),
    zoneAt('OFF', 'Order', 39.6, { NOTES, lon: -120.1 }),
  ];
  const { page } = await world.publish();
  expect(textsOf('h3', unfolded(page))).toEqual(['Evacuation order, mi 13.1-16', 'Evacuation warning, mi 2.7-4.2']);
  expect(textsOf('summary', page)).toEqual(['Background: evacuations (1)']);
  expect(page.split(NOTES)).toHaveLength(2);
  expect(unfolded(page)).toContain(NOTES);
  expect(page).toContain('Same text as <a href="#text-1">');
});

test('what has left its list, and a list that failed, are never folded', async () => {
  const world = await publishing([]);
  world.zones = [zoneAt('OFF', 'Order', 39.6, { lon: -120.1 })];
  expect(rowsIn(unfolded((await world.publish()).page))).toEqual([]);
  world.pass(2, { zones: [], alerts: null });
  const shown = unfolded((await world.publish()).page);
  expect(rowsIn(shown)).toEqual(['Evacuation order']);
  expect(shown).toContain('LEFT THE LIST');
  expect(shown).toMatch(/class="fault">Weather alerts/);
});

test('a title and a note stay text', async () => {
  const world = await publishing(NINE);
  const { page } = await world.publish('--title', '</title><b>Club', '--note', '<script>a()</script>\nBus at 9.');
  for (const tag of ['title', 'h1']) expect(textsOf(tag, page)).toEqual(['&lt;/title&gt;&lt;b&gt;Club']);
  expect(page).toContain('<p>&lt;script&gt;a()&lt;/script&gt;</p><p>Bus at 9.</p>');
  expect(page).toContain('Fires near walk');
});

test('orders that are new, grown, raised or gone are told, and one that is the same is not', async () => {
  const [same, first] = [zoneAt('SAME', 'Order', 39.22), zoneAt('B', 'Order', 39.3)];
  const page = await dayAfter(
    { zones: [same, first, zoneAt('UP', 'Warning', 39.4), zoneAt('GONE', 'Order', 39.6)] },
    { zones: [same, first, zoneAt('A', 'Order', 39.32), zoneAt('UP', 'Order', 39.4), zoneAt('NEW', 'Order', 39.5)] },
  );
  expect(textsOf('li', unfolded(page))).toEqual([
    expect.stringMatching(/^Evacuation order, mi 6.2-9: grew 9\d\d acres; was on mi 6.2-7.6.$/),
    'Evacuation order, mi 13.1-14.5: was listed as Evacuation warning, mi 13.1-14.5.',
    'Evacuation order, mi 20-21.4: newly listed.',
    'Evacuation order, mi 26.9-28.3: no longer listed, which does not mean over.',
  ]);
});

test('heat that is new, or no longer listed, is told', async () => {
  const page = await dayAfter(
    { heat: [heatAt(-120.39, 39.3, NOW - HOUR)] },
    { heat: [heatAt(-120.39, 39.6, NOW + 24 * HOUR)] },
  );
  expect(textsOf('li', page)).toEqual([
    expect.stringMatching(/satellite heat.* mile 27.*newly listed/),
    expect.stringMatching(/satellite heat.* mile 6.*no longer listed/),
  ]);
});

test('a new alert is told', async () => {
  const ends = new Date(NOW + 40 * HOUR).toISOString();
  const redFlag = alert('Red Flag Warning', square(-120.4, 39.3, 0.01), { ends, expires: ends });
  const page = await dayAfter({}, { alerts: [redFlag] });
  expect(textsOf('li', unfolded(page))).toEqual(['Red Flag Warning, mi 6.2-7.6: newly listed.']);
});

test('a closure that takes the ground of another is told', async () => {
  const [then, today] = [savedWorld(), savedWorld()];
  then.pass(0, { closures: [closureAt(39.3, 'Old'), closureAt(39.6, 'Lifted')] });
  today.pass(0, { closures: [closureAt(39.3, 'New')] });
  await today.box.run('bulletin', 'site', '--trail', 'ridge', '--since', join(then.box.cwd, 'replay'));
  expect(textsOf('li', readFileSync(join(today.box.cwd, 'site/index.html'), 'utf8'))).toEqual([
    expect.stringMatching(/^Closure: New, .*was listed as Closure: Old/),
    expect.stringMatching(/^Closure: Lifted, .*no longer listed/),
  ]);
});

test.each(['yesterday', 'today'])('a list that failed %s is not compared', async (day) => {
  const days = { yesterday: { zones: [zoneAt('A', 'Order', 39.3)] }, today: { zones: [zoneAt('B', 'Order', 39.5)] } };
  days[day].zones = null;
  const page = await dayAfter(days.yesterday, days.today);
  expect(textsOf('li', page)).toEqual([]);
  expect(unfolded(page)).toMatch(/NOT compared: evacuations/);
});

test('a map and the page credit saved orders and a saved trail', async () => {
  const world = savedWorld();
  const box = replay(world.box, {}, { fictional: false, covers: [-123, 36, -119, 43] });
  world.pass(0, { zones: [zoneAt('A', 'Order', 39.3)] });
  await box.run('bulletin', 'site', '--trail', 'ridge');
  await box.run('queue', 'evacuations', '39.3,-120.4');
  await box.run('queue', 'trail', 'ridge');
  await box.run('render', '-o', 'map.svg');
  for (const file of ['site/index.html', 'map.svg'])
    expect(readFileSync(join(box.cwd, file), 'utf8')).toMatch(/Data: (?=[^<]*Cal OES)(?=[^<]*trails\/ridge)/);
});

test('a long credit line is drawn whole', async () => {
  const box = sandbox();
  const files = Array.from({ length: 12 }, (_, at) => box.write(`${'long-name-'.repeat(5)}${at}.geojson`, WALK));
  await box.run('render', ...files, '-o', 'map.svg');
  const [, credits] = readFileSync(join(box.cwd, 'map.svg'), 'utf8').split('RidgeText. Data');
  expect(credits).toContain('name-11.geojson.');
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
