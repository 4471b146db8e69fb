import { render } from 'ink-testing-library';
import { expect, test, vi } from 'vitest';
import { EMPTY_LINE, editLine } from '../../src/chat/line-editor.ts';
import { openConversation, Screen } from '../../src/chat/screen.tsx';
import { afterTest } from '../support/cleanup.ts';
import { HERE, serveWfigs } from '../support/geo.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';

async function openScreen(box) {
  const conversation = await openConversation({ app: await box.open(), sessionId: 'default' });
  const { stdin, lastFrame, unmount } = render(<Screen conversation={conversation} />);
  afterTest(unmount);
  const shows = (pattern) => vi.waitFor(() => expect(lastFrame()).toMatch(pattern), { timeout: 20_000 });
  await vi.waitFor(() => expect(stdin.listenerCount('readable')).toBeGreaterThan(0));
  return { type: (keys) => stdin.write(keys), shows };
}

test('shows bubbles, tool calls with their bytes, segment counts and the map', async () => {
  const { type, shows } = await openScreen(sampleSandbox());
  type('fires near the PCT\r');
  await shows(
    /│ fires near the PCT │.*retrieve_wildfire_layer.*\d+ B to the model, \d+ KB kept from it.*\.jpg.*│ SAMPLE.*\d segments?/s,
  );
  type('/layers\r');
  await shows(/Queued: nothing\nOn map-0:\n {2}wildfires-0/);
  type('/reset\r/layers\r');
  await shows(/forgotten\.\n> \/layers\nQueued: nothing\n(?!On)/);
  type('/help\r');
  await shows(/Ctrl-C cancels a turn/);
});

test('Ctrl-C cancels a turn, and the next one works', async () => {
  const nifc = await serveWfigs({ perimeters: () => undefined });
  const { type, shows } = await openScreen(sandbox({ RIDGETEXT_URL_WFIGS: nifc.url }));
  type(`fires ${HERE}\r`);
  await shows(/… \w+\(.*typing/s);
  type('\x03');
  await shows(/Cancelled\./);
  type('hi\r');
  await shows(/Cancelled\..*│ hi │.*segment/s);
});

test('the line editor recalls history and keeps the draft', () => {
  const press = (line, ...keys) =>
    keys.reduce(
      (edited, key) =>
        typeof key === 'string' ? editLine(edited, key, {}, []) : editLine(edited, '', key, ['one', 'two']),
      line,
    );
  const [up, down] = [{ upArrow: true }, { downArrow: true }];
  expect(press(EMPTY_LINE, 'dra', up, up, up).text).toBe('one');
  expect(press(EMPTY_LINE, 'dra', up, down, 'ft').text).toBe('draft');
  expect(press(EMPTY_LINE, 'a🔥c', { leftArrow: true }, { delete: true }, 'b').text).toBe('abc');
});
