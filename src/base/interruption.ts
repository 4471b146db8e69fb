import { setImmediate as nextTask } from 'node:timers/promises';

/** Lets Node hear a Ctrl-C that came during the work so far, and then stops. The second task follows a poll for signals. */
export async function stopIfInterrupted(signal?: AbortSignal): Promise<void> {
  if (!signal) return;
  await nextTask().then(nextTask);
  signal.throwIfAborted();
}
