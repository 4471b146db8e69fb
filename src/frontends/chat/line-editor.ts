import type { Key } from 'node:readline';
import { printable } from '../../base/text.ts';

export interface EditedLine {
  text: string;
  cursor: number;
  /** How many messages back in the history it is; 0 is the one being written. */
  recalled: number;
  /** What was being written before the history was opened. */
  draft: string;
}

export const EMPTY_LINE: EditedLine = { text: '', cursor: 0, recalled: 0, draft: '' };

const LAST_WORD = /(?<!\S)\S*\s*$/;
const FIRST_WORD = /^\s*\S*/;

/** "left", "ctrl-w" or "alt-b". */
export function keyName({ name = '', ctrl, meta }: Key): string {
  return `${ctrl ? 'ctrl-' : ''}${meta ? 'alt-' : ''}${name}`;
}

/** What a reader sees as one character: a flag or an accented letter may be several code points. */
function characterAt(text: string, index: number): string {
  return new Intl.Segmenter().segment(text).containing(index)?.segment ?? '';
}

/** The usual line-editing keys. `history` is oldest first. */
export function editLine(line: EditedLine, key: Key, history: string[]): EditedLine {
  const { text, cursor } = line;
  const moveTo = (index: number): EditedLine => ({ ...line, cursor: index });
  const replace = (from: number, to: number, added = ''): EditedLine => ({
    ...line,
    text: text.slice(0, from) + added + text.slice(to),
    cursor: from + added.length,
  });
  const previous = (): number => cursor - characterAt(text, cursor - 1).length;
  const next = (): number => Math.min(text.length, cursor + characterAt(text, cursor).length);
  const wordStart = (): number => text.slice(0, cursor).search(LAST_WORD);
  const wordEnd = (): number => cursor + (FIRST_WORD.exec(text.slice(cursor))?.[0].length ?? 0);

  switch (keyName(key)) {
    case 'up':
    case 'ctrl-p':
      return recall(line, 1, history);
    case 'down':
    case 'ctrl-n':
      return recall(line, -1, history);
    case 'left':
    case 'ctrl-b':
      return moveTo(previous());
    case 'right':
    case 'ctrl-f':
      return moveTo(next());
    case 'ctrl-left':
    case 'alt-left':
    case 'alt-b':
      return moveTo(wordStart());
    case 'ctrl-right':
    case 'alt-right':
    case 'alt-f':
      return moveTo(wordEnd());
    case 'home':
    case 'ctrl-a':
      return moveTo(0);
    case 'end':
    case 'ctrl-e':
      return moveTo(text.length);
    case 'backspace':
      return replace(previous(), cursor);
    case 'delete':
    case 'ctrl-d':
      return replace(cursor, next());
    case 'ctrl-w':
    case 'alt-backspace':
      return replace(wordStart(), cursor);
    case 'ctrl-u':
      return replace(0, cursor);
    case 'ctrl-k':
      return replace(cursor, text.length);
    // A tab becomes a space: coordinates pasted from a spreadsheet have one between them.
    case 'tab':
      return key.shift ? line : replace(cursor, cursor, ' ');
    default: {
      const { sequence = '' } = key;
      return printable(sequence) === sequence ? replace(cursor, cursor, sequence) : line;
    }
  }
}

function recall(line: EditedLine, step: number, history: string[]): EditedLine {
  const recalled = Math.max(0, Math.min(history.length, line.recalled + step));
  const draft = line.recalled === 0 ? line.text : line.draft;
  const text = recalled === 0 ? draft : history[history.length - recalled];
  return { text, cursor: text.length, recalled, draft };
}
