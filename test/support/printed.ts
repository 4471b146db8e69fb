import { vi } from 'vitest';
import { skia } from '../../src/render/native.ts';
import { afterTest } from './cleanup.ts';

/** Records the words that maps made in this process have on them. Each call gives those since the last. */
export function watchPrinted() {
  const prototype = Object.getPrototypeOf(skia().createCanvas(1, 1).getContext('2d'));
  const spy = vi.spyOn(prototype, 'fillText');
  afterTest(() => spy.mockRestore());
  return () => {
    const words = spy.mock.calls.map(([text]) => text).join(' ');
    spy.mockClear();
    return words;
  };
}
