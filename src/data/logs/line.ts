// Each line is tried against every format, since one file can mix them.
import { type Entry, LINE_CHARACTERS } from './entry.ts';
import { readJson, readLogfmt } from './fields.ts';
import { readAccess, readApacheError, readGlog, readNginxError, readRedis, readSyslogPacket } from './servers.ts';
import { readText } from './text.ts';
import type { TimeReader } from './times.ts';

export function readLine(line: string, times: TimeReader): Entry | undefined {
  if (line[0] === '{') return readJson(line, times);
  const start = line.slice(0, LINE_CHARACTERS);
  if (line[0] === '<') return readSyslogPacket(start, times);
  return (
    readLogfmt(start, times) ??
    readNginxError(start, times) ??
    readApacheError(start, times) ??
    readRedis(start, times) ??
    readGlog(start, times) ??
    readText(start, times) ??
    readAccess(start, times)
  );
}
