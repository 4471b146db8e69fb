// Turns measure and draw for seconds on end, so they run in threads, and this one stays free for an emergency.
import pLimit from 'p-limit';
import { toNamedError } from '../../base/errors.ts';
import { ThreadEnded, ThreadPool } from '../../commands/threads/pool.ts';
import type { TurnInput, TurnResult, WatchEvent } from '../../commands/threads/turns.ts';
import type { Service } from './settings.ts';

/** Only the error's code, as its message may quote the hiker's text. */
interface Failed {
  failure: string;
}

const CRASHED: Failed = { failure: 'thread-crashed' };

const failed = (error: unknown): Failed =>
  error instanceof ThreadEnded ? CRASHED : { failure: toNamedError(error).code };

export type Turns = ReturnType<typeof turnsInThreads>;

export function turnsInThreads({ app, appOptions, threads, log, aliasOf }: Service, signal: AbortSignal) {
  // Longer than all of a turn's own deadlines together.
  const timeoutMs = 2 * app.config.turnTimeoutMs + app.config.renderTimeoutMs;
  const shared = new ThreadPool(app, appOptions, { size: threads, onIdleCrash: () => log('thread-crashed') });
  const oneAtATime = pLimit(1);
  let alone: ThreadPool | undefined;
  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> => (closing ??= Promise.all([shared.close(), alone?.close()]));
  signal.addEventListener('abort', close);

  async function runAlone(turn: TurnInput): Promise<TurnResult | Failed> {
    if (closing) return CRASHED;
    alone = new ThreadPool(app, appOptions, { size: 1 });
    const result = await alone.call('turn', turn, { timeoutMs }).catch(failed);
    await alone.close();
    return result;
  }

  return {
    /** A crash takes all of a thread's turns with it. Each is tried again alone, so that only the one to blame fails. */
    async run(turn: TurnInput): Promise<TurnResult | Failed> {
      const result = await shared.call('turn', turn, { timeoutMs }).catch(failed);
      if (result !== CRASHED || closing) return result;
      log('thread-crashed', { sender: aliasOf(turn.sender) });
      return oneAtATime(runAlone, turn);
    },
    /** Checks one sender's watches, or everyone's. The check waits for `onEvent` to answer each alert. */
    checkWatches: (sender: string | undefined, onEvent: (event: WatchEvent) => unknown) =>
      shared.call('checkWatches', sender, { onEvent, timeoutMs }).catch(failed),
    close,
  };
}
