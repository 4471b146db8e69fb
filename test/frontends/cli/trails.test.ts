import { expect, test } from 'vitest';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

test('the list says which trails have official miles, with no network', async () => {
  const trails = await sandbox().json('trails');
  expect(trails.filter(({ mileage }) => mileage === 'official').map(({ trail }) => trail)).toEqual([
    'pct',
    'cdt',
    'at',
  ]);
  expect(trails.find(({ trail }) => trail === 'jmt')).toMatchObject({ miles: null, source: 'OpenStreetMap' });
  expect((await sandbox().run('trails')).stdout).toMatch(/AT +Appalachian Trail +0 at Springer Mountain to 2198/);
});

test('a section is listed by a name that --trail takes', async () => {
  const { sections } = await sandbox().json('trails', 'pacific', 'crest', 'trail');
  const section = sections.find(({ to }) => to === 'Stevens Pass');
  expect(section).toMatchObject({ state: 'WA', letter: 'J', fromMile: 2396, toMile: 2467 });
  expect((await sampleSandbox().call('retrieve_trail_layer', { trailName: section.name })).result.trail).toBe(
    section.name,
  );
});

test.each(['at', 'AT', 'the AT', 'A.T.', 'appalachian trail'])(
  '%s has no sections, and says what to do instead',
  async (name) => {
    expect(await sandbox().json('trails', name)).toMatchObject({ trail: 'at', sections: null, milesRise: 'north' });
    expect((await sandbox().run('trails', name)).stdout).toContain('"AT miles 100-150"');
  },
);

test('a trail that is not listed is a mistake', async () => {
  const { code, json } = await sandbox().run('trails', 'Wonderland Trail', '--json');
  expect([code, json().error.code]).toEqual([2, 'trail-not-found']);
});
