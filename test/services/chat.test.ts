// The chat screen in tmux, which rewraps its rows on a resize and knows where its cursor is.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { afterTest } from '../support/cleanup.ts';
import { serveModel, use } from '../support/model.ts';
import { BIN, sampleSandbox } from '../support/sandbox.ts';

const PATIENCE = { timeout: 15_000 };
const SIZES = [
  [40, 24],
  [27, 16],
  [100, 30],
  [100, 20],
  [80, 24],
];
const FETCH = [use('retrieve_wildfire_layer', { location: 'PCT' })];

async function openChat(...steps) {
  const box = sampleSandbox();
  await serveModel(box, ...steps);
  const env = { ...box.env, LANG: 'C.UTF-8', NO_COLOR: undefined, FORCE_COLOR: '2' };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-S', join(box.home, 'tmux'), ...args], { cwd: box.cwd, env, encoding: 'utf8' });
  const command = `"${process.execPath}" "${BIN}" chat; printf 'left'; cat`;
  tmux('-f', '/dev/null', 'new-session', '-d', '-x', '80', '-y', '24', command);
  afterTest(() => tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  /** With the scrollback, and with wrapped rows joined. */
  const whole = () => tmux('capture-pane', '-p', '-J', '-S', '-').replace(/ +$/gm, '').trim();
  /** What stands before the cursor on its row, or nothing if the cursor is hidden. */
  function beforeCursor() {
    const [x, y, isShown] = tmux('display', '-p', '#{cursor_x} #{cursor_y} #{cursor_flag}').split(' ').map(Number);
    let row = screen().split('\n')[y] + ' '.repeat(x);
    while (stringWidth(row) > x) row = row.slice(0, -1);
    return isShown ? row : undefined;
  }
  await expect.poll(beforeCursor, PATIENCE).toBe('› ');
  return {
    screen,
    whole,
    beforeCursor,
    keys: (...keys) => tmux('send-keys', ...keys),
    /** Each size must show the same thread, then only the `live` rows, with the cursor after `caret`. */
    async survivesResizing(live, caret) {
      await expect.poll(whole, PATIENCE).toMatch(live);
      const thread = whole().replace(live, '');
      for (const [columns, rows] of SIZES) {
        tmux('resize-window', '-x', `${columns}`, '-y', `${rows}`);
        // tmux tells its pane of a resize at most every 250 ms, and a screen that was not redrawn yet would pass.
        await new Promise((resolve) => setTimeout(resolve, 600));
        await expect.poll(beforeCursor, PATIENCE).toMatch(caret);
        await expect.poll(() => whole().replace(live, ''), PATIENCE).toBe(thread);
      }
    },
  };
}

test('a question, its reply and its map share the screen, and outlast resizing', async () => {
  const chat = await openChat(FETCH, [use('generate_map')], 'Here is the map.');
  chat.keys('fires near the PCT', 'Enter');
  await expect.poll(chat.screen, PATIENCE).toMatch(/│ fires near the PCT │.*│ ▀{20,} .*segment.*\n›\n/s);
  await chat.survivesResizing(/\n›$/, /^› $/);
});

test('the cursor keeps to the caret of a long line of wide characters', async () => {
  const chat = await openChat();
  chat.keys(`${'word 山火事 '.repeat(17)}山火end`, 'Left', 'Left', 'Left', 'Left');
  await expect.poll(chat.beforeCursor, PATIENCE).toMatch(/山火事 山$/);
  await chat.survivesResizing(/\n›.*\n {2}.*\n {2}.*end$/, /山$/);
  chat.keys('Home');
  await expect.poll(chat.beforeCursor, PATIENCE).toBe('› ');
});

test('resizing during a turn leaves one copy of its progress', async () => {
  const chat = await openChat(FETCH, () => undefined);
  chat.keys('fires near the PCT', 'Enter', 'next');
  await chat.survivesResizing(/\n ✓ retrieve.*\n RidgeText is typing.*\n› next$/, /^› next$/);
});

test('leaving takes the prompt away, and gives the cursor back on a row of its own', async () => {
  const chat = await openChat();
  chat.keys('/quit');
  await expect.poll(chat.screen, PATIENCE).toContain('/quit: leave');
  chat.keys('Enter');
  await expect.poll(chat.beforeCursor, PATIENCE).toBe('left');
  expect(chat.whole()).toMatch(/\/help\.\nleft$/);
});
