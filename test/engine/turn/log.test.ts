import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eraseEverywhere } from '../../../src/frontends/cli/all-sessions.ts';
import { createApp } from '../../../src/index.ts';
import { diskError, interceptDisk } from '../../support/disk.ts';
import { HOUR, NOW } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const REPORT = [use('fire_report', { location: '47.5,-121.3' })];
const SAT = ['--device', 'sat'];

const filesIn = ({ home }) =>
  readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((path) => statSync(path).isFile());

async function withRejectedDraft() {
  const box = sampleSandbox();
  const model = await serveModel(box, REPORT, 'All fine. {f1}', 'Here is what is listed. {f1}');
  model.checker = ({ reply }) => ({ fault: reply[0].own === 'All fine.' ? 'reassures' : 'none' });
  return { box, model, reply: await box.json('chat', 'fires 47.5,-121.3') };
}

test('a turn keeps each request, tool call, draft and sentence, in order', async () => {
  const { box, model, reply } = await withRejectedDraft();
  const { steps, ...summary } = await box.json('turns', 'show', 'last');
  expect(await box.json('turns')).toEqual([summary]);
  expect(summary).toMatchObject({ turnId: reply.turnId, session: 'default', parts: reply.parts, responder: 'model' });
  expect(steps.map(({ type, role }) => role ?? type).join(' ')).toBe(
    'reader main tool main checker draft main checker draft compose',
  );
  expect(steps.every(({ ms }) => ms >= 0)).toBe(true);
  const { stream: _, ...sent } = model.bodies[2];
  expect(steps[6].request).toEqual(sent);
  expect(steps[2]).toMatchObject({ result: reply.tools[0].result, refs: { f1: expect.stringContaining('Alder Gap') } });
  expect([steps[5], steps[8]]).toMatchObject([{ text: 'All fine. {f1}', rejected: 'reassures' }, { rejected: null }]);
  const { sentences } = steps[9];
  expect(sentences.map(({ text }) => text).join(' ')).toBe(reply.parts[0].replaceAll('\n', ' '));
  expect(sentences.filter(({ by }) => by === 'model')).toEqual([{ text: 'Here is what is listed.', by: 'model' }]);
  expect(sentences.filter(({ cited }) => cited)).toMatchObject([{ text: steps[2].refs.f1, by: 'code' }]);
});

test('the timeline shows why, and --full the prompt', async () => {
  const { box } = await withRejectedDraft();
  const { stdout } = await box.run('turns', 'show', '0');
  expect(stdout).toMatch(/draft +All fine\. \{f1\}\n +REJECTED \(reassures\)/);
  expect(stdout).toMatch(/model +Here is what is listed\.\n +cited +Alder Gap/);
  expect(stdout).toContain('100 in (90 from cache), 7 out');
  expect(stdout).not.toContain('You are RidgeText');
  expect((await box.run('turns', 'show', '0', '--full')).stdout).toContain('You are RidgeText');
});

test('dollars count the cache at its own price, and are null for an unknown model', async () => {
  const { box, reply } = await withRejectedDraft();
  // Three requests of 10 fresh tokens at $2 a million, 90 cached at $0.10, and 7 out at $10.
  expect(reply.usage).toMatchObject({ inputTokens: 300, cacheReadTokens: 270, outputTokens: 21, dollars: 0.000297 });
  expect((await box.json('chat', 'again', '--model', 'local')).usage.dollars).toBeNull();
  expect((await box.json('chat', 'sos')).usage.dollars).toBe(0);
});

test('a model that fails, and a draft with no verdict, are logged as such', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, REPORT, 'Take care. {f1}');
  model.checker = () => new Reply(400, { error: { message: 'nope' } });
  await box.run('chat', 'fires 47.5,-121.3');
  expect((await box.json('turns', 'show', 'last')).steps.slice(-3, -1)).toMatchObject([
    { role: 'checker', response: null, error: expect.stringContaining('HTTP 400') },
    { type: 'draft', rejected: 'unchecked' },
  ]);
  expect(await box.json('turns', 'replay', 'last')).toMatchObject({ same: true });
});

test('--prompt replaces the system prompt, however the file was saved', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{usage}');
  const usual = (await box.run('prompt')).stdout.trim();
  await box.run('chat', 'hi');
  box.write('prompt.txt', Buffer.from('\ufeffBe brief.\r\nOlé.\r\n', 'utf16le'));
  await box.run('chat', 'hi', '--prompt', 'prompt.txt');
  expect(model.bodies.map(({ system }) => system[0].text)).toEqual([usual, 'Be brief.\nOlé.']);
  expect((await box.run('prompt', '--tools', 'data')).stdout).toContain('tables and logs');
  box.write('empty.txt', '\n');
  expect((await box.json('chat', 'hi', '--prompt', 'empty.txt')).error.message).toBe('empty.txt is empty.');
});

test('the log holds no key, and the session gains only an id for it', async () => {
  const box = sampleSandbox({ FIRMS_MAP_KEY: 'firms-secret-1' });
  const url = 'https://example.com/a.csv?api_key=url-secret-2';
  await serveModel(box, [use('fire_report', { location: url })], '{usage}');
  await box.run('chat', `see ${url} with firms-secret-1 and test-key`);
  const { turn, recording } = await (await box.open()).turns.open('default', 'last');
  expect(JSON.stringify([turn, recording])).not.toMatch(/secret-|test-key/);
  expect(turn.text).toBe('see https://example.com/a.csv?api_key=[key] with [key] and [key]');
  expect(JSON.stringify(await box.session()).length).toBeLessThan(900);
});

test('turns are listed newest last, searched and limited, and last as long as the history', async () => {
  const box = sampleSandbox();
  for (const [hours, session, text] of [
    [0, 'a', 'fires near Skykomish'],
    [1, 'b', 'help'],
    [48, 'a', 'sos \x1b[2J'],
  ]) {
    box.setClock(NOW + hours * HOUR);
    await box.run('chat', ...SAT, '--session', session, text);
  }
  const listed = async (...args) =>
    (await box.json('turns', ...args)).map(({ session, turnId }) => session + turnId.slice(4));
  expect(await listed('--all')).toEqual(['a-0', 'b-0', 'a-1']);
  expect(await listed('--all', '-n', '2')).toEqual(['b-0', 'a-1']);
  expect(await listed('--session', 'a', '--search', 'TIN cup')).toEqual(['a-0']);
  for (const args of [['--all'], ['show', 'last', '--session', 'a']])
    expect((await box.run('turns', ...args)).stdout).not.toContain('\x1b');
  const app = await createApp(box);
  expect(await app.turns({ all: true, limit: 2 })).toEqual(await box.json('turns', '--all', '-n', '2'));
  expect(await app.turn('last', { session: 'b' })).toMatchObject({ text: 'help', steps: [{ type: 'compose' }] });
  box.setClock(NOW + 8 * 24 * HOUR);
  expect(await listed('--all')).toEqual(['a-1']);
  expect((await box.json('turns', 'show', '0', '--session', 'a')).error).toMatchObject({
    code: 'turn-not-found',
    hint: expect.stringContaining('turn-1'),
  });
});

test('a log that cannot be written costs no reply, and one that is turned off is not written', async () => {
  const box = sampleSandbox();
  const restore = interceptDisk((name, args) => {
    if (name === 'open' && /turn-\d/.test(args[0])) throw diskError('ENOSPC', name, args);
  });
  expect(await box.json('chat', 'sos')).toMatchObject({ emergency: true, warnings: [{ code: 'log-failed' }] });
  restore();
  box.env.RIDGETEXT_TURN_LOG = 'off';
  expect(await box.json('chat', 'sos')).toMatchObject({ emergency: true, warnings: [] });
  expect(await box.json('turns')).toEqual([]);
});

test('erasing a session leaves nothing that it said or was told, but for a STOP', async () => {
  const box = sampleSandbox();
  await serveModel(box, '{usage}');
  await box.run('chat', 'hello');
  await box.run('turns', 'replay', 'last', '--live');
  box.env.ANTHROPIC_API_KEY = '';
  await box.run('chat', 'fires 47.5123,-121.3');
  await box.run('chat', 'STOP');
  expect(await box.json('sessions', 'rm', 'default')).toEqual({ removed: 'default', optedOut: true });
  expect(filesIn(box).filter((path) => /own-|\.jpg$/.test(path) || readFileSync(path).includes('47.5123'))).toEqual([]);
  expect(await box.json('turns', '--all')).toEqual([]);
  expect((await box.json('chat', 'fires 47.5,-121.3')).parts).toEqual([]);
});

test('a turn under way does not bring back a session that is erased', async () => {
  const box = sampleSandbox();
  const app = await box.open();
  await serveModel(box, async () => (await eraseEverywhere(app, 'default')) && '{usage}');
  await box.run('chat', 'what now?');
  expect([await box.json('sessions'), await box.json('turns', '--all')]).toEqual([[], []]);
});
