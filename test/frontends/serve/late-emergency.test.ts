import { expect, test, vi } from 'vitest';
import { NO_READER } from '../../../src/engine/turn/reader.ts';
import { accept } from '../../../src/frontends/serve/accept.ts';
import { mailboxesOf } from '../../../src/frontends/serve/mailbox.ts';
import { READING } from '../../support/model.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { HIKER, OUR_NUMBER } from '../../support/twilio.ts';

test.each([
  ['is lost', async () => undefined],
  ['lands, but seems lost', (write) => write()],
])('an emergency that is recognised late is queued once, though its first write %s', async (_, attempt) => {
  const app = await sampleSandbox().open();
  const queue = { mailboxes: mailboxesOf(app), wake: vi.fn(async () => undefined) };
  let finishReading = null;
  const late = new Promise((resolve) => {
    finishReading = resolve;
  });
  await accept({ app, textsPerHour: 10, log: () => undefined }, queue, {
    sender: HIKER,
    unanswered: { sid: 'SM1', to: OUR_NUMBER, text: 'he is clutching his chest', receivedAt: app.store.now() },
    optOutType: null,
    reading: Promise.resolve({ reader: NO_READER, late }),
  });
  vi.spyOn(queue.mailboxes, 'update').mockImplementationOnce(async (...args) => {
    await attempt(() => mailboxesOf(app).update(...args));
    throw new Error('The store is down.');
  });
  finishReading({ answer: { ...READING, emergency: true }, steps: [] });

  await expect.poll(() => queue.wake.mock.calls, { timeout: 5000 }).toEqual([[{ sender: HIKER, lane: 'fixed' }]]);
  expect(await queue.mailboxes.read(HIKER)).toMatchObject({
    turns: [],
    fixed: [{ reply: { parts: [expect.stringContaining('911')] } }],
  });
});
