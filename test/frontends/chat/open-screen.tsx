import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, vi } from 'vitest';
import { ChatSession } from '../../../src/frontends/chat/conversation.ts';
import { PROMPT_ROWS } from '../../../src/frontends/chat/display.ts';
import { Screen } from '../../../src/frontends/chat/screen.tsx';
import { afterTest } from '../../support/cleanup.ts';

const PATIENCE = { timeout: 20_000 };

/** The chat screen, on a terminal of 80 by 24 that draws pictures in blocks unless told otherwise. */
export async function openScreen(box, { columns = 80, rows = 24, graphics = 'blocks', ...settings } = {}) {
  const conversation = await ChatSession.open({
    app: await box.open(),
    sessionId: 'default',
    display: () => ({ columns, rows, graphics }),
    ...settings,
  });
  const { stdin, frames, lastFrame, unmount } = render(<Screen conversation={conversation} />);
  afterTest(unmount);
  const isListening = () => stdin.listenerCount('keypress') > 0;
  await vi.waitFor(() => expect(isListening()).toBe(true));
  const printed = () =>
    conversation
      .getState()
      .entries.flatMap(({ rows, picture }) => [...rows, ...(picture?.trimEnd().split('\n') ?? [])]);
  return {
    conversation,
    frames,
    isListening,
    printed,
    /** All in one read. */
    type: (keys) => stdin.write(keys),
    shows: (pattern) => vi.waitFor(() => expect(stripVTControlCharacters(lastFrame())).toMatch(pattern), PATIENCE),
    /** Sends each text, and gives what is left on the screen above the prompt. */
    async send(...texts) {
      stdin.write(texts.map((text) => `${text}\r`).join(''));
      await vi.waitFor(() => expect(conversation.getState().unanswered).toBe(0), PATIENCE);
      return stripVTControlCharacters(
        printed()
          .slice(PROMPT_ROWS - rows)
          .join('\n'),
      );
    },
  };
}
