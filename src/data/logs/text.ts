// Lines in the manner of log4j and Python: a time, a level, a thread and a logger in any order, then the message.
import type { LogEntry } from './entry.ts';
import { knownLevel } from './levels.ts';
import { readSyslogTail } from './servers.ts';
import type { TimeReader, Timestamp } from './times.ts';

const PYTHON_DEFAULT = /^(DEBUG|INFO|WARNING|ERROR|CRITICAL):([\w.]{1,100}):/;
const CONTAINER = /^ std(?:out|err) [FP](?: |$)/;
const TOKEN = /[\s|,;-]{0,40}(?:\[([^\]]{0,120})\]|\(([^)]{0,60})\)|<(\w{1,12})>|([^\s|,;[]{1,120}))/y;
/** What lies between the level and the message: threads, Spring's "123 ---", and a logger if a separator follows it. */
const CONTEXT =
  /^:?(?:\s{0,20}(?:\d+ ---|\[[^\]]{0,120}\]|\([\w.: -]{1,60}\))){0,5}(?:[\s|-]{0,20}([\w.$/]{1,120})(?::\d+)?(?:\s{1,60}[-:|] |\t)|\s{1,20}([\w$]{1,60}(?:\.[\w$]{1,60}){1,12}): )?[\s|:,;]{0,20}(?:- )?/;
const PHP = /^ PHP ([A-Z][a-z ]{3,30}): +/;
const MOST_TOKENS = 8;

export function readText(line: string, times: TimeReader): LogEntry | undefined {
  const stamp = stampAt(line, times);
  if (!stamp) return readLevelFirst(line, times);
  const { time } = stamp;
  const tail = line.slice(stamp.length);
  const php = PHP.exec(tail);
  if (php) return { format: 'text', time, level: phpLevel(php[1]), message: tail.slice(php[0].length) };
  const container = CONTAINER.exec(tail);
  if (container) return { format: 'cri', time, message: tail.slice(container[0].length), isEnvelope: true };
  const found = findLevel(tail);
  const syslog = readSyslogTail(tail, time);
  if (syslog && !(found && found.end <= tail.length - syslog.message.length)) return syslog;
  if (!found) return { format: 'text', time, message: tail.replace(/^:? ?(?:[-|] )?/, ''), isEnvelope: true };
  // Rust and Celery close the time's bracket only after the level and the logger.
  const rest = tail.slice(found.end);
  const isInBracket = line[0] === '[' && !line.slice(0, stamp.length + found.end).includes(']');
  return withMessage(isInBracket ? rest.slice(rest.indexOf(']') + 1) : rest, {
    time,
    level: found.level,
    source: found.source,
  });
}

function phpLevel(kind: string): string {
  if (/error$/.test(kind)) return 'fatal';
  return kind === 'Warning' ? 'warn' : 'notice';
}

/** A time at the start, bare or in brackets or quotes. */
function stampAt(text: string, times: TimeReader): Timestamp | undefined {
  const closing = { '[': ']', '"': '"', '(': ')' }[text[0]];
  const stamp = times.leading(closing ? text.slice(1) : text);
  if (!stamp || !closing) return stamp;
  return { time: stamp.time, length: stamp.length + (text[stamp.length + 1] === closing ? 2 : 1) };
}

function readLevelFirst(line: string, times: TimeReader): LogEntry | undefined {
  const python = PYTHON_DEFAULT.exec(line);
  if (python)
    return { format: 'text', level: knownLevel(python[1]), source: python[2], message: line.slice(python[0].length) };
  // Ruby's Logger starts with the level's initial, and Compose with the service.
  const ruby = /^[DIWEF], \[(\S{19,32}) #\d+\] {1,2}([A-Z]+) -- [^:]{0,60}: /.exec(line);
  if (ruby)
    return {
      format: 'text',
      time: times.whole(ruby[1]),
      level: knownLevel(ruby[2]),
      message: line.slice(ruby[0].length),
    };
  const compose = /^([a-z][\w.-]{0,60})(?:(?<=[-_]\d{1,3})| ) {1,40}\|(?: |$)/.exec(line);
  if (compose && !knownLevel(compose[1]))
    return { format: 'docker', source: compose[1], message: line.slice(compose[0].length), isEnvelope: true };
  const [head, bracketed, bare] = /^(?:\[ ?([A-Za-z]{3,11}) {0,4}\]|([A-Z]{3,11}\b|[a-z]{3,11}(?=:)))/.exec(line) ?? [];
  const level = head && knownLevel(bracketed ?? bare);
  if (!level) return undefined;
  const rest = line.slice(head.length).replace(/^[\s:|-]{0,20}(?:\[[A-Za-z][^\]]{0,60}\] (?=\d{4}-))?/, '');
  const stamp = stampAt(rest, times);
  return withMessage(stamp ? rest.slice(stamp.length) : ` ${rest}`, { time: stamp?.time, level });
}

/** A level counts only in the header, and only if written like one: "retrying after error" has none. */
function findLevel(tail: string): { level: string; end: number; source?: string } | undefined {
  let source: string | undefined;
  let words = 0;
  TOKEN.lastIndex = 0;
  for (let count = 0; count < MOST_TOKENS && words <= 2; count++) {
    const token = TOKEN.exec(tail);
    if (!token) break;
    const bare: string | undefined = token[4];
    const end = TOKEN.lastIndex;
    const text = bare ?? (token[1] ?? token[2] ?? token[3]).trim();
    // Fields follow, and a word in one of their values is no level.
    if (bare && /^(?:\{|(?:level|lvl|msg)=)|="/.test(bare)) break;
    // Monolog writes "channel.LEVEL:", and Python's formats often "LEVEL:logger:".
    const joined = bare?.includes(':') ? /^:?(?:([\w.]+)[.:])??([A-Z]{3,9}):/.exec(bare) : null;
    const joinedLevel = joined && knownLevel(joined[2]);
    if (joinedLevel)
      return { level: joinedLevel, end: end - text.length + joined[0].length, source: joined[1] ?? source };
    const word = text.replace(/^"|[:\]"]$|(?<=^[A-Z]+)\/.*/g, '');
    const level = knownLevel(word);
    if (level) {
      const isSetApart = !bare || /^(?:\t| {2}| ?\|| - )/.test(tail.slice(end, end + 3));
      const isFirst = words === 0 && (text.endsWith(':') || text === text.toLowerCase());
      if (isSetApart || isFirst || word === word.toUpperCase())
        return { level, end: bare?.includes('/') ? end - text.length : end, source };
    }
    if (bare && /[A-Za-z]/.test(bare)) {
      source = bare;
      words++;
    }
  }
  return undefined;
}

function withMessage(rest: string, { time, level, source }: Partial<LogEntry>): LogEntry {
  const [context = '', marked, dotted] = CONTEXT.exec(rest) ?? [];
  // A message that is all brackets is still the message.
  const message = rest.slice(context.length) || rest;
  return { format: 'text', time, level, source: marked ?? dotted ?? source, message };
}
