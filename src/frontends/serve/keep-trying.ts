import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../base/time.ts';

const KEEP_TRYING_FOR = 10 * MINUTE;

/** For a write that nothing else would make again: repeats it until the store is back, or throws its last failure. */
export async function keepTrying<T>(write: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + KEEP_TRYING_FOR;
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (performance.now() >= deadline) throw error;
      await sleep(SECOND, undefined, { ref: false });
    }
  }
}
