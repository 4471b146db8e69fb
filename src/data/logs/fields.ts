// Lines of named fields: JSON and logfmt.
import { parseJson } from '../../formats/json/parse.ts';
import type { LogEntry } from './entry.ts';
import { knownLevel, levelOfField, levelOfLetter, levelOfStatus } from './levels.ts';
import type { TimeReader } from './times.ts';

type LogFields = Record<string, unknown>;
type FieldRole = keyof typeof NAMES;

/** The field names for each role, best first. They are in lower case and without punctuation, but for Serilog's @. */
const NAMES = {
  time: 'timestamp time ts @t t datetime asctime eventtime timeiso8601 timelocal timemillis timeunixnano realtimetimestamp instant date createdat created',
  level: 'levelname severitytext level loglevel severity lvl @l levelno severitynumber priority s at',
  message: 'message msg @m @mt shortmessage messagetemplate event body text textpayload desc log',
  source: 'logger loggername name service component syslogidentifier app module remoteaddr',
  status: 'status statuscode httpstatus responsestatus res response',
  detail: 'stack stacktrace excinfo exception traceback @x err error',
  method: 'method requestmethod',
  path: 'path url uri requesturi request',
};

/** Where a role's value lies when its field is an object, as with pino's `err` or MongoDB's `t`. */
const INNER: Partial<Record<FieldRole, string[]>> = {
  time: ['$date', 'epochSecond', 'seconds'],
  level: ['name', 'label'],
  message: ['message', 'stringValue'],
  source: ['name'],
  status: ['statusCode', 'status'],
  detail: ['stack', 'stack_trace', 'message'],
  path: ['uri', 'url', 'path'],
};

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(' ').map((name, rank) => [name, { role: role as FieldRole, name, rank }] as const),
  ),
);
/**
 * These keys count as a level only if their value is a level's name: a job's `priority` of 3 is no error. The systemd
 * journal's `PRIORITY` is in capitals, and so always counts.
 */
const LOOSE_LEVEL_KEYS = new Set(['priority', 'Priority', 's', 'at']);
const PAIR = /(?<!\S)([\w.@-]{1,64})=(?:"([^"\\]*(?:\\.[^"\\]*)*)"|(\S*))/g;

export function readJson(line: string, times: TimeReader): LogEntry | undefined {
  // A line of an array ends in a comma.
  const text = line.endsWith(',') ? line.slice(0, -1) : line;
  if (!/^\{\s*"/.test(text) || !text.endsWith('}')) return undefined;
  const fields = parseFields(text);
  if (!fields) return undefined;
  if (typeof fields.log === 'string' && 'stream' in fields)
    return { format: 'docker', time: times.whole(fields.time), message: fields.log.trimEnd(), isEnvelope: true };
  // Elastic's schema nests the level, and Serilog omits it when it is "info".
  if (isObject(fields.log)) fields.loglevel ??= fields.log.level;
  if ('@t' in fields) fields['@l'] ??= 'info';
  return fromFields(fields, { format: 'json', text }, times);
}

export function readLogfmt(text: string, times: TimeReader): LogEntry | undefined {
  if (!/^[\w.@-]{1,64}=/.test(text)) return undefined;
  const fields: LogFields = {};
  PAIR.lastIndex = 0;
  for (let pair = PAIR.exec(text); pair; pair = PAIR.exec(text)) {
    const { 1: key, 2: quoted, 3: bare } = pair;
    const known = roleOf(key);
    if (known) fields[known.name] ??= bare ?? unescaped(quoted);
  }
  return fromFields(fields, { format: 'logfmt', text }, times);
}

function unescaped(text: string): string {
  return text.includes('\\') ? text.replace(/\\(.)/g, (_, sign) => (/[nrt]/.test(sign) ? ' ' : sign)) : text;
}

function parseFields(json: string): LogFields | undefined {
  try {
    return parseJson(json) as LogFields;
  } catch {
    return undefined;
  }
}

function roleOf(key: string): { role: FieldRole; name: string; rank: number } | undefined {
  return ROLES.get(key) ?? (/[^a-z]/.test(key) ? ROLES.get(key.toLowerCase().replace(/[^a-z0-9]/g, '')) : undefined);
}

function isObject(value: unknown): value is LogFields {
  return typeof value === 'object' && value !== null;
}

function isLevelWord(value: unknown): boolean {
  return typeof value === 'string' && (knownLevel(value) ?? levelOfLetter(value)) !== undefined;
}

function fromFields(
  fields: LogFields,
  line: { format: string; text: string },
  times: TimeReader,
): LogEntry | undefined {
  const found: Partial<Record<FieldRole, { value: string | number; name: string; rank: number }>> = {};
  for (const key in fields) {
    const known = roleOf(key);
    if (!known || known.rank >= (found[known.role]?.rank ?? Infinity)) continue;
    const given = fields[key];
    if (LOOSE_LEVEL_KEYS.has(key) && !isLevelWord(given)) continue;
    const value = isObject(given) ? INNER[known.role]?.map((inner) => given[inner]).find(Boolean) : given;
    if (typeof value === 'number' || (typeof value === 'string' && value))
      found[known.role] = { value, name: known.name, rank: known.rank };
  }
  const state = found.status?.value;
  const code = Number(state);
  const status = Number.isInteger(code) && code >= 100 && code < 600 ? code : undefined;
  const day = found.time?.name === 'time' && typeof fields.date === 'string' ? fields.date : undefined;
  const time = times.whole(found.time?.value) ?? (day ? times.whole(`${day} ${found.time?.value}`) : undefined);
  // Datadog keeps the level in `status`.
  const level =
    levelOfField(found.level?.value, found.level?.name) ?? (status ? levelOfStatus(status) : knownLevel(`${state}`));
  if (time === undefined && !level && !found.message) return undefined;
  const detail = found.detail?.value.toString();
  const path = found.path?.value.toString().replace(/ HTTP\/[\d.]+$/, '');
  const request = path && [found.method?.value, path, status].filter(Boolean).join(' ');
  const message = found.message?.value.toString() ?? (request || detail) ?? line.text;
  return { format: line.format, time, level, message, source: found.source?.value.toString(), status, detail };
}
