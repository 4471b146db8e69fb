import { expect, vi } from 'vitest';
import { afterTest } from './cleanup.ts';

/** Lets a test end a deadline when it chooses, by its length. `ended` lists the lengths of all that have run out. */
export function driveDeadlines() {
  const { setTimeout: start, clearTimeout: clear } = globalThis;
  const pending = new Map();
  const ended = [];
  function begin(callback, ms = 0, ...args) {
    const end = () => {
      pending.delete(timer);
      ended.push(ms);
      callback(...args);
    };
    const timer = start(end, ms);
    pending.set(timer, { ms, end });
    return timer;
  }
  function cancel(timer) {
    pending.delete(timer);
    clear(timer);
  }
  function timeout(ms) {
    const deadline = new AbortController();
    begin(() => deadline.abort(new DOMException('The operation timed out.', 'TimeoutError')), ms).unref();
    return deadline.signal;
  }
  const spies = [
    vi.spyOn(globalThis, 'setTimeout').mockImplementation(begin),
    vi.spyOn(globalThis, 'clearTimeout').mockImplementation(cancel),
    vi.spyOn(AbortSignal, 'timeout').mockImplementation(timeout),
  ];
  afterTest(() => {
    for (const spy of spies) spy.mockRestore();
  });
  return {
    ended,
    end(ms) {
      const due = [...pending].filter(([, deadline]) => deadline.ms === ms);
      expect(due, `a deadline of ${ms} ms`).not.toEqual([]);
      for (const [timer, { end }] of due) {
        clear(timer);
        end();
      }
    },
  };
}
