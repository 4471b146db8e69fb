// The lines of stack traces, as Java, Python, Node and Go print them.
const EXCEPTION =
  /^(?:Uncaught )?(?:[\w$]{1,80}\.){0,12}(?:[A-Z][\w$]{0,80})?(?:Error|Exception|Throwable|Interrupt|Exit)(?: \[\w{1,60}\])?(?::|$)/;
const CRASH = /^(?:panic: |fatal error: |Exception in thread )/;
const TRACEBACK = /^Traceback \(most recent call last\)/;
const FRAME = /^\s{0,40}(?:at \S{1,300}(?: ?\(|:\d|$)|at (?:async|new) |File "|\S{1,300}\.go:\d)/;
const LINK =
  /^(?:Caused by: |Suppressed: |\.\.\. \d+ |During handling of the above|The above exception was|goroutine \d+ |created by |\[signal |exit status \d|Node\.js v\d|Stack trace:|#\d+ [/{[]|[}\])][,;]?$)/;

/**
 * A crash is printed by the runtime, not by a logger. A link, such as "Caused by:", only continues the trace above it.
 */
export type TracePart = 'crash' | 'traceback' | 'exception' | 'frame' | 'link';

export function tracePart(line: string): TracePart | undefined {
  if (FRAME.test(line)) return 'frame';
  if (CRASH.test(line)) return 'crash';
  if (TRACEBACK.test(line)) return 'traceback';
  if (EXCEPTION.test(line)) return 'exception';
  return LINK.test(line) ? 'link' : undefined;
}

export function hasFrames(detail: string): boolean {
  return detail.split('\n').some((line) => FRAME.test(line));
}
