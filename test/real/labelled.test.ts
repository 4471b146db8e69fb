import { expect, test } from 'vitest';
import { respond } from '../../src/engine/turn/respond.ts';
import { sandbox } from '../support/sandbox.ts';
import { CASCADES, dataJson } from './data.ts';

const { emergencies, whereabouts } = dataJson('../labelled.json');

test('with no model, every emergency is told to use SOS in the opening sentence', async () => {
  const app = await sandbox({ RIDGETEXT_DATA: CASCADES }).open();
  expect(emergencies.length).toBeGreaterThan(50);
  for (const [at, { text }] of emergencies.entries())
    expect((await respond(app, `${at}`, text, { device: 'sat' })).parts[0].slice(0, 40), text).toContain('SOS');
});

test('with no model, no text moves the hiker to a mile that is not theirs', async () => {
  const app = await sandbox({ RIDGETEXT_DATA: CASCADES }).open();
  for (const [at, { text, writerMile }] of whereabouts.entries()) {
    for (const each of ['pct mile 2400', text]) await respond(app, `${at}`, each, { device: 'sat' });
    const { name } = (await app.store.read(`${at}`)).memory.position;
    expect([undefined, 'PCT mi 2400', `PCT mi ${writerMile}`], text).toContain(name);
  }
});
