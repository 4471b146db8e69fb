import chalk from 'chalk';
import cliTruncate from 'cli-truncate';
import { Box, render, Static, Text, useStdout } from 'ink';
import { type ReactElement, useEffect, useState, useSyncExternalStore } from 'react';
import { hintFor } from './completion.ts';
import { ChatSession, type ChatSettings } from './conversation.ts';
import { currentDisplay, PROMPT_ROWS, type ScreenEntry } from './display.ts';
import { PROMPT_LINES, promptFrame } from './prompt.ts';
import { cut } from './rows.ts';
import { toolRows } from './tool-rows.ts';
import { useFrame } from './use-frame.ts';
import { useLine } from './use-line.ts';

export async function showChat({
  signal,
  ...settings
}: Omit<ChatSettings, 'display'> & { signal: AbortSignal }): Promise<void> {
  if (process.env.NO_COLOR) chalk.level = 0;
  const conversation = await ChatSession.open({ ...settings, display: currentDisplay });
  // From the bottom row, as on a phone. Near the top, narrowing pushes the prompt into the scrollback, out of reach.
  process.stdout.write(`\x1b[${currentDisplay().rows}B`);
  // Unthrottled, so that the frame which a resize erases is the one that was drawn.
  const screen = render(<Screen conversation={conversation} />, { maxFps: 0 });
  signal.addEventListener('abort', () => screen.unmount());
  const { model } = settings.app;
  if (model?.small)
    void import('../../engine/turn/model/trial.ts').then(async ({ keepWarm }) =>
      keepWarm(await settings.app.assistant(settings.options?.tools), model, signal),
    );
  conversation.checkWatches();
  const timer = setInterval(() => conversation.checkWatches(), settings.app.config.watchEveryMs);
  await screen.waitUntilExit().finally(() => clearInterval(timer));
  await conversation.cancel();
}

export function Screen({ conversation }: { conversation: ChatSession }): ReactElement {
  const { entries, tools, isAnswering, unanswered, session } = useSyncExternalStore(
    conversation.subscribe,
    conversation.getState,
  );
  const { columns, rows } = conversation.display();
  const line = useLine(conversation);
  const shown = usePictures(entries);
  const hint = hintFor(line.text, session);
  const waiting = unanswered > 1 ? `${unanswered - 1} more waiting; ` : '';
  const above = [
    // Were this part as high as the terminal, ink would clear the scrollback to redraw it.
    ...toolRows(tools, columns).slice(-Math.max(1, rows - PROMPT_ROWS - 3 * PROMPT_LINES)),
    ...(isAnswering ? [chalk.dim(` ${cut(`RidgeText is typing… (${waiting}Ctrl-C cancels)`, columns - 1)}`)] : []),
  ];
  const prompt = promptFrame(line, columns);
  const live = [...above, ...prompt.rows, ...(hint ? [chalk.dim(cliTruncate(`  ${hint}`, columns))] : [])];
  useFrame({ rows: live, caret: { x: prompt.caret.x, y: above.length + prompt.caret.y } });
  return (
    <>
      <Static items={shown}>{({ rows }, at) => rows.length > 0 && <Text key={at}>{rows.join('\n')}</Text>}</Static>
      <Box flexDirection="column">
        {live.map((row, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place.
          <Text key={at} wrap="truncate">
            {row}
          </Text>
        ))}
      </Box>
    </>
  );
}

/** Entries stop at each picture, and go on once it is written. */
function usePictures(entries: ScreenEntry[]): ScreenEntry[] {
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
