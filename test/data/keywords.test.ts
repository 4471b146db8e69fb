import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { send } from '../support/chat.ts';
import { sandbox } from '../support/sandbox.ts';
import { serve } from '../support/server.ts';

const DATA = { tools: 'data' };

function withLog(now) {
  const box = sandbox({ RIDGETEXT_NOW: now });
  box.write('app.log', readFileSync(packagePath('samples/data/app.log')));
  return box;
}

test('with no model, a log is loaded once and asked both questions', async () => {
  const box = withLog('2026-08-14T21:00:00Z');
  expect((await send(box, 'load app.log', DATA)).text).toContain('Stored logs-0: 18 entries.');
  const counted = await send(box, 'how many errors in the last hour?', DATA);
  expect(counted.text).toContain('6 errors in 12 entries (1 fatal, 5 error, 1 warn, 4 info, 1 debug).');
  const issues = await send(box, 'what are the main issues?', DATA);
  expect(issues.text).toContain('4 x Connection to <ip> timed out after <n>ms');
  expect([counted, issues].flatMap(({ tools }) => tools.map(({ name }) => name))).toEqual([
    'count_log_levels',
    'top_log_issues',
  ]);
});

test('a log that ends before the window is not called healthy', async () => {
  const { text } = await send(withLog('2026-08-16T21:00:00Z'), 'errors in app.log in the last 2 hours?', DATA);
  expect(text).toMatch(/0 errors in 0 entries\.\s+The log ends at 2026-08-14T20:58:49/);
});

test("the keys in a user's URL are used, and left out of the history", async () => {
  const server = await serve(() => 'a,b\n1,2\n');
  const box = sandbox();
  const host = server.url.replace('http://', '');
  const { text } = await send(box, `load http://me:hunter2pass@${host}/a.csv?year=2026&api_key=abc123def456`, DATA);
  expect(text).toContain('Stored dataset-0: 1 row.');
  expect(server.requests[0].query.api_key).toBe('abc123def456');
  expect((await box.session()).history[0].text).toBe(`load http://[key]@${host}/a.csv?year=2026&api_key=[key]`);
});

test('a log at a URL is refused with a next step, and its key is not repeated', async () => {
  const server = await serve(() => '');
  const { text } = await send(sandbox(), `load ${server.url}/app.log?key=hush`, DATA);
  expect(text).toContain('A log is read from a file, and not from a URL. Download it, and give its path.');
  expect(text).not.toContain('hush');
});
