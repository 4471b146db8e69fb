// The fixed layouts of servers: nginx, Apache, Redis, syslog, and Kubernetes' own.
import { MONTHS } from '../../formats/values/dates.ts';
import type { LogEntry } from './entry.ts';
import { knownLevel, levelOfLetter, levelOfPriority, levelOfStatus } from './levels.ts';
import type { TimeReader } from './times.ts';

const ACCESS =
  /^(?:\S+:\d+ )?([^\s,]+)(?:, [^\s,]+){0,8} \S+ [^[]{1,100} \[([^\]]{19,40})\] "([^"\\]*(?:\\.[^"\\]*)*)" (\d{3})(?!\S)/;
const NGINX_ERROR = /^(\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d) \[([a-z]+)\] \d+#\d+: (?:\*\d+ )?/;
const APACHE_ERROR =
  /^\[(\w{3} \w{3} [^\]]{16,30})\] \[(?:(\w*):)?([a-z]+)\d?\] (?:\[pid [^\]]{1,60}\] )?(?:\[(?:client|remote) \S{1,60}\] )?/;
const REDIS = /^(?:\d+:[MSCX]|\[\d+\]) (\d\d) (\w{3}) (\d{4} )?([\d:.]{8,12}) ([-.*#]) /;
const REDIS_SIGNAL = /^\d+:signal-handler \((\d+)\) /;
const RFC_5424 = /^<(\d{1,3})>1 (\S+) \S+ (\S+) \S+ \S+ (?:-|(?:\[(?:[^\]\\]|\\.)*\])+)(?: \ufeff?|$)/;
const PRIORITY = /^<(\d{1,3})>/;
const HOST_AND_TAG = /^ (?:([\w.:-]{1,255}(?<!:)) )?(?:([a-z]+\d?)\.([a-z]+) )?([\w./()@-]{1,64})(\[\d+\])?:(?: |$)/;
const GLOG = /^([IWEF])(\d\d)(\d\d) ([\d:.]{8,18}) {1,8}\d+ ([^\s:]+):\d+\] /;

export function readAccess(line: string, times: TimeReader): LogEntry | undefined {
  const match = line.includes('] "') ? ACCESS.exec(line) : null;
  if (!match) return undefined;
  const [, source, stamp, request, code] = match;
  const status = Number(code);
  const message = `${request.replace(/ HTTP\/[\d.]+$/, '')} ${status}`;
  return { format: 'access', time: times.whole(stamp), level: levelOfStatus(status), message, source, status };
}

export function readNginxError(line: string, times: TimeReader): LogEntry | undefined {
  const match = NGINX_ERROR.exec(line);
  if (!match) return undefined;
  const rest = line.slice(match[0].length);
  const end = rest.indexOf(', client: ');
  const [message, detail] = end < 0 ? [rest] : [rest.slice(0, end), rest.slice(end + 2)];
  return { format: 'nginx-error', time: times.whole(match[1]), level: knownLevel(match[2]), message, detail };
}

export function readApacheError(line: string, times: TimeReader): LogEntry | undefined {
  const match = APACHE_ERROR.exec(line);
  const level = match && knownLevel(match[3]);
  if (!level) return undefined;
  const [message, detail] = line.slice(match[0].length).split(', referer: ');
  return { format: 'apache-error', time: times.whole(match[1]), level, message, source: match[2], detail };
}

const REDIS_LEVELS: Record<string, string> = { '.': 'debug', '-': 'info', '*': 'notice', '#': 'warn' };
const REDIS_FAILURE = /^(?!warning)(?:.*\b(?:error|failed|fatal|crashed)\b|can't |cannot |could not |unable )/i;

export function readRedis(line: string, times: TimeReader): LogEntry | undefined {
  const signal = REDIS_SIGNAL.exec(line);
  if (signal)
    return { format: 'redis', time: times.whole(signal[1]), level: 'warn', message: line.slice(signal[0].length) };
  const match = REDIS.exec(line);
  if (!match) return undefined;
  const [head, day, month, year = '', clock, mark] = match;
  const message = line.slice(head.length);
  // Redis has no level above warning: a failed save has the same mark as its greeting.
  const level = mark === '#' && REDIS_FAILURE.test(message) ? 'error' : REDIS_LEVELS[mark];
  return { format: 'redis', time: times.whole(`${month} ${day} ${year}${clock}`), level, message };
}

export function readGlog(line: string, times: TimeReader): LogEntry | undefined {
  const match = GLOG.exec(line);
  if (!match) return undefined;
  const [head, letter, month, day, clock, source] = match;
  const time = times.whole(`${MONTHS[Number(month) - 1]} ${day} ${clock}`);
  return { format: 'glog', time, level: levelOfLetter(letter), message: line.slice(head.length), source };
}

/** A line that starts with a <PRI>. */
export function readSyslogPacket(line: string, times: TimeReader): LogEntry | undefined {
  const priority = PRIORITY.exec(line);
  if (!priority || Number(priority[1]) > 191) return undefined;
  const level = levelOfPriority(Number(priority[1]));
  const modern = RFC_5424.exec(line);
  if (modern) {
    const [head, , stamp, program] = modern;
    const source = program === '-' ? undefined : program;
    const message = line.slice(head.length);
    return { format: 'syslog', time: times.whole(stamp), level, message, source, isEnvelope: true };
  }
  const rest = line.slice(priority[0].length).trimStart();
  const { time, length = 0 } = times.leading(rest) ?? {};
  const tagged = HOST_AND_TAG.exec(rest.slice(length));
  const message = rest.slice(length + (tagged?.[0].length ?? 0));
  return { format: 'syslog', time, level, message, source: tagged?.[4], isEnvelope: true };
}

/** What follows the time in a syslog file: "host program[pid]: message". */
export function readSyslogTail(tail: string, time: number | undefined): LogEntry | undefined {
  const match = HOST_AND_TAG.exec(tail);
  if (!match) return undefined;
  const [head, host, , severity = '', source, pid] = match;
  // "ERROR db: timeout" and "app.ERROR: timeout" have the same shape.
  if (host ? knownLevel(host) : !pid) return undefined;
  if (!pid && knownLevel(source.slice(source.lastIndexOf('.') + 1))) return undefined;
  const level = knownLevel(severity);
  return { format: 'syslog', time, level, source, message: tail.slice(head.length), isEnvelope: true };
}
