import { emitKeypressEvents, type Key } from 'node:readline';
import { useApp, useStdin } from 'ink';
import { useEffect, useState } from 'react';
import { completeCommand } from './completion.ts';
import type { ChatSession } from './conversation.ts';
import { type EditedLine, EMPTY_LINE, editLine, keyName } from './line-editor.ts';

/** The line being written. Node reads the keys, because ink takes all that arrives in one read for a single key. */
export function useLine(conversation: ChatSession): EditedLine {
  const { exit } = useApp();
  const { stdin } = useStdin();
  const [shown, show] = useState(EMPTY_LINE);

  useEffect(() => {
    // Not state: keys arrive faster than React renders, and a paste is drawn only once.
    let line = EMPTY_LINE;
    let redraw: NodeJS.Immediate | undefined;
    function onKey(_: string | undefined, key: Key): void {
      const after = press(key, line, conversation);
      if (after === 'quit') {
        stdin.off('keypress', onKey);
        exit();
        return;
      }
      line = after;
      clearImmediate(redraw);
      redraw = setImmediate(() => show(line));
    }
    emitKeypressEvents(stdin);
    stdin.setRawMode(true);
    stdin.on('keypress', onKey);
    return () => {
      clearImmediate(redraw);
      stdin.off('keypress', onKey);
      stdin.setRawMode(false);
      stdin.pause();
    };
  }, [conversation, stdin, exit]);
  return shown;
}

function press(key: Key, line: EditedLine, conversation: ChatSession): EditedLine | 'quit' {
  const name = keyName(key);
  const { unanswered, session } = conversation.getState();
  // After a stray Escape, Node gives the next key as if Alt were down.
  if (/^(alt-)?(return|enter)$/.test(name)) {
    const text = line.text.trim();
    if (/^\/(quit|exit)( |$)/i.test(text)) return 'quit';
    if (text) conversation.send(text);
    return EMPTY_LINE;
  }
  if (key.ctrl && key.name === 'c') {
    if (unanswered === 0) return line.text ? EMPTY_LINE : 'quit';
    conversation.cancel();
    return line;
  }
  if (name === 'ctrl-d' && !line.text) return 'quit';
  if (name === 'tab' && line.text.startsWith('/')) {
    const text = completeCommand(line.text, session);
    return { ...line, text, cursor: text.length };
  }
  return editLine(line, key, conversation.sent);
}
