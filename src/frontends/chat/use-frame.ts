import { useCursor, useStdout } from 'ink';
import { useLayoutEffect, useReducer, useRef } from 'react';
import { cursorUp } from './display.ts';
import { type PromptRows, rowsAboveCaret } from './prompt.ts';

const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

/** Keeps the terminal's cursor at the frame's caret, and leaves no copy of the frame after a resize or on exit. */
export function useFrame(frame: PromptRows): void {
  const { stdout, write } = useStdout();
  const [, layOutAgain] = useReducer((count: number) => count + 1, 0);
  const drawn = useRef(frame);
  useCursor().setCursorPosition(frame.caret);
  useLayoutEffect(() => {
    drawn.current = frame;
  });

  useLayoutEffect(() => {
    const erase = (): string => `${cursorUp(rowsAboveCaret(drawn.current, stdout.columns))}\r\x1b[J`;
    // Ink erases as many rows as it drew, though the terminal has rewrapped them, or dropped those below the cursor.
    // So the frame is first replaced by blank rows, as many as ink expects.
    function beforeInk(): void {
      const { rows, caret } = drawn.current;
      // Ink then draws the old frame once more, and its truncation can leave a wide character over the edge.
      stdout.write(erase() + '\n'.repeat(rows.length) + cursorUp(rows.length - caret.y) + WRAP_OFF);
    }
    function afterInk(): void {
      // Ink skips a frame that has not changed, but redraws it and its cursor after any write.
      write('');
      stdout.write(WRAP_ON);
      layOutAgain();
    }
    stdout.prependListener('resize', beforeInk).on('resize', afterInk);
    return () => {
      stdout.off('resize', beforeInk).off('resize', afterInk);
      // Ink would leave the cursor at the caret, for the shell to write after.
      stdout.write(erase());
    };
  }, [stdout, write]);
}
