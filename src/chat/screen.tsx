import chalk, { Chalk } from 'chalk';
import { Box, render, Static, Text, useStdout } from 'ink';
import { type ReactElement, useEffect, useState, useSyncExternalStore } from 'react';
import { hintFor } from './completion.ts';
import { type ChatSettings, Conversation } from './conversation.ts';
import { currentDisplay, type Entry, PROMPT_ROWS } from './display.ts';
import { characterAt, type Line } from './line-editor.ts';
import { toolRows } from './tool-rows.ts';
import { useLine } from './use-line.ts';

/** The cursor is no colour, and has to be seen under NO_COLOR too. */
const { inverse } = new Chalk({ level: 1 });
/** How many rows' worth of a long message the prompt shows. */
const PROMPT_LINES = 3;

export async function showChat({
  signal,
  ...settings
}: Omit<ChatSettings, 'display'> & { signal: AbortSignal }): Promise<void> {
  if (process.env.NO_COLOR) chalk.level = 0;
  const conversation = await Conversation.open({ ...settings, display: currentDisplay });
  const screen = render(<Screen conversation={conversation} />);
  signal.addEventListener('abort', () => screen.unmount());
  conversation.checkWatches();
  const timer = setInterval(() => conversation.checkWatches(), settings.app.config.watchEveryMs);
  await screen.waitUntilExit().finally(() => clearInterval(timer));
  await conversation.cancel();
}

export function Screen({ conversation }: { conversation: Conversation }): ReactElement {
  const { entries, tools, isAnswering, unanswered, session } = useSyncExternalStore(
    conversation.subscribe,
    conversation.getState,
  );
  const { columns, rows } = conversation.display();
  const line = useLine(conversation);
  const shown = usePictures(entries);
  const hint = hintFor(line.text, session);
  const waiting = unanswered > 1 ? `${unanswered - 1} more waiting; ` : '';
  // Were this part as high as the terminal, ink would clear the scrollback to redraw it.
  const calls = toolRows(tools, columns).slice(-Math.max(1, rows - PROMPT_ROWS - 3 * PROMPT_LINES));
  return (
    <>
      <Static items={shown}>{(entry, at) => <Rows key={at} rows={entry.rows} />}</Static>
      <Box flexDirection="column">
        <Rows rows={calls} />
        {isAnswering && <Text dimColor wrap="truncate">{` RidgeText is typing… (${waiting}Ctrl-C cancels)`}</Text>}
        <Text>{promptOf(line, columns)}</Text>
        {hint && <Text dimColor wrap="truncate">{`  ${hint}`}</Text>}
      </Box>
    </>
  );
}

function Rows({ rows }: { rows: string[] }): ReactElement | null {
  return rows.length > 0 ? <Text>{rows.join('\n')}</Text> : null;
}

function promptOf({ text, cursor }: Line, columns: number): string {
  const most = PROMPT_LINES * columns;
  const start = Math.max(0, Math.min(cursor - (most >> 1), text.length - most));
  const under = characterAt(text, cursor);
  const before = (start > 0 ? '…' : '') + text.slice(start, cursor);
  const after = text.slice(cursor + under.length, start + most) + (start + most < text.length ? '…' : '');
  return `${chalk.cyan('›')} ${before}${inverse(under || ' ')}${after}`;
}

/** Entries stop at each picture, and go on once it is written. */
function usePictures(entries: Entry[]): Entry[] {
  const { write } = useStdout();
  const [done, setDone] = useState(0);
  const next = entries.findIndex((entry, at) => at >= done && entry.picture);
  const picture = entries[next]?.picture;
  useEffect(() => {
    if (!picture) return;
    write(picture);
    setDone(next + 1);
  }, [picture, next, write]);
  return picture ? entries.slice(0, next + 1) : entries;
}
