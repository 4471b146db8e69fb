import type { Progress } from '../../base/http.ts';
import { oneLine, truncate } from '../../base/text.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\x1b[K';

/** A log gets a line only for work that takes this long. */
const SLOW_MS = 2000;

/** Shows what is being waited for on stderr: a passing status line on a terminal, and plain lines elsewhere. */
export function progressOnStderr(): Progress {
  const isLive = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const running: { label: string }[] = [];
  const logged = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let frame = 0;

  function show(): void {
    const labels = [...new Set(running.map(({ label }) => label))];
    if (isLive) {
      const status =
        labels.length > 0
          ? truncate(`${FRAMES[frame++ % FRAMES.length]} ${labels.join(', ')}...`, (process.stderr.columns || 80) - 1)
          : '';
      process.stderr.write(CLEAR_LINE + status);
      return;
    }
    for (const label of labels.filter((each) => !logged.has(each))) {
      logged.add(label);
      process.stderr.write(`${label}...\n`);
    }
  }

  return (label) => {
    const task = { label: oneLine(label) };
    running.push(task);
    timer ??= setInterval(show, isLive ? 90 : SLOW_MS).unref();
    // At once, because drawing keeps timers from firing.
    if (isLive) show();
    return () => {
      running.splice(running.indexOf(task), 1);
      if (isLive) show();
      if (running.length > 0) return;
      clearInterval(timer);
      timer = undefined;
    };
  };
}
