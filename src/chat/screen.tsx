import chalk from 'chalk';
import { Box, render, Static, Text, useApp, useInput, useStdout } from 'ink';
import { type ReactElement, useEffect, useReducer, useRef, useState, useSyncExternalStore } from 'react';
import { describeOrigin } from '../status.ts';
import { oneLine } from '../text.ts';
import { type ChatSettings, Conversation } from './conversation.ts';
import { type Entry, EntryView } from './entries.tsx';
import { EMPTY_LINE, editLine, type Line } from './line-editor.ts';

const WIDEST = 100;

export async function showChat({ signal, ...settings }: ChatSettings & { signal: AbortSignal }): Promise<void> {
  if (process.env.NO_COLOR) chalk.level = 0;
  const conversation = await openConversation(settings);
  const screen = render(<Screen conversation={conversation} />, { exitOnCtrlC: false });
  signal.addEventListener('abort', () => screen.unmount());
  await screen.waitUntilExit();
  await conversation.cancel();
}

export async function openConversation(settings: ChatSettings): Promise<Conversation> {
  const { app, sessionId } = settings;
  const [{ origin }, session] = await Promise.all([app.feeds(), app.store.read(sessionId).catch(() => undefined)]);
  const facts = [
    `session ${oneLine(sessionId)}`,
    origin ? describeOrigin(origin) : 'live feeds',
    app.model?.main ?? 'keywords, no model',
  ];
  const conversation = new Conversation(settings, [
    { kind: 'note', text: `RidgeText · ${facts.join(' · ')}` },
    { kind: 'note', text: 'Not an emergency service. Try "fires near the PCT", or /help.' },
  ]);
  conversation.sent.push(...(session?.history.map(({ text }) => oneLine(text)) ?? []));
  return conversation;
}

export function Screen({ conversation }: { conversation: Conversation }): ReactElement {
  const { entries, live, isBusy } = useSyncExternalStore(conversation.subscribe, conversation.getState);
  const columns = Math.min(WIDEST, useStdout().stdout.columns || 80);
  const { text, cursor } = useLine(conversation);
  const shown = usePreviews(entries);
  const [under = ' ', ...after] = text.slice(cursor);
  return (
    <>
      <Static items={shown}>{(entry, at) => <EntryView key={at} entry={entry} columns={columns} />}</Static>
      <Box flexDirection="column" width={columns}>
        {[...live.entries()].map(([id, entry]) => (
          <EntryView key={id} entry={entry} columns={columns} />
        ))}
        <Text dimColor>{isBusy ? ' RidgeText is typing… (Ctrl-C cancels)' : ' '}</Text>
        <Text>
          <Text color="cyan">› </Text>
          {text.slice(0, cursor)}
          <Text inverse>{under}</Text>
          {after.join('')}
        </Text>
      </Box>
    </>
  );
}

/** Image escapes cannot go through ink's layout. So entries stop at each map, and go on once its picture is written. */
function usePreviews(entries: Entry[]): Entry[] {
  const { write } = useStdout();
  const [done, setDone] = useState(0);
  const next = entries.findIndex((entry, at) => at >= done && entry.kind === 'map');
  const map = entries[next];
  useEffect(() => {
    if (map?.kind !== 'map') return;
    if (map.preview) write(map.preview);
    setDone(next + 1);
  }, [map, next, write]);
  return map ? entries.slice(0, next + 1) : entries;
}

function useLine(conversation: Conversation): Line {
  const { exit } = useApp();
  // A ref, because keys can arrive faster than React renders.
  const line = useRef(EMPTY_LINE);
  const [, redraw] = useReducer((count: number) => count + 1, 0);

  function submit(): void {
    const text = line.current.text.trim();
    line.current = EMPTY_LINE;
    if (/^\/(quit|exit)$/i.test(text)) exit();
    else if (text) conversation.send(text);
  }

  useInput((input, key) => {
    if (key.ctrl && input === 'c' && conversation.getState().isBusy) conversation.cancel();
    else if (key.ctrl && (input === 'c' || input === 'd') && !line.current.text) exit();
    else if (key.ctrl && input === 'c') line.current = EMPTY_LINE;
    else if (key.return) submit();
    else {
      // A paste can hold whole lines.
      for (const [at, piece] of input.split(/\r\n?|\n/).entries()) {
        if (at > 0) submit();
        line.current = editLine(line.current, piece, key, conversation.sent);
      }
    }
    redraw();
  });
  return line.current;
}
