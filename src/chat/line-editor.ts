import type { Key } from 'ink';
import { printable } from '../text.ts';

export interface Line {
  text: string;
  cursor: number;
  /** How many messages back in the history it is; 0 is the one being written. */
  recalled: number;
  /** What was being written before the history was opened. */
  draft: string;
}

export const EMPTY_LINE: Line = { text: '', cursor: 0, recalled: 0, draft: '' };

/** The usual line-editing keys. `history` is oldest first. */
export function editLine(line: Line, input: string, key: Partial<Key>, history: string[]): Line {
  const [before, after] = [line.text.slice(0, line.cursor), line.text.slice(line.cursor)];
  const around = (left: string, right: string): Line => ({ ...line, text: left + right, cursor: left.length });
  const [previous, next] = [[...before].at(-1) ?? '', [...after][0] ?? ''];
  const shortened = before.slice(0, before.length - previous.length);
  const control = key.ctrl ? input : '';

  if (key.upArrow || key.downArrow) {
    const recalled = Math.max(0, Math.min(history.length, line.recalled + (key.upArrow ? 1 : -1)));
    const draft = line.recalled === 0 ? line.text : line.draft;
    const text = recalled === 0 ? draft : history[history.length - recalled];
    return { text, cursor: text.length, recalled, draft };
  }
  if (key.leftArrow) return around(shortened, previous + after);
  if (key.rightArrow) return around(before + next, after.slice(next.length));
  if (key.home || control === 'a') return around('', line.text);
  if (key.end || control === 'e') return around(line.text, '');
  // Most terminals send Backspace as what ink calls delete.
  if (key.backspace || key.delete) return around(shortened, after);
  if (control === 'u') return around('', after);
  if (control === 'k') return around(before, '');
  if (control === 'w') return around(before.replace(/\S*\s*$/, ''), after);
  return key.ctrl || key.meta || key.escape || key.tab
    ? line
    : around(before + printable(input).replaceAll('\n', ' '), after);
}
