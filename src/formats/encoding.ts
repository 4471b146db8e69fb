import { isUtf8 } from 'node:buffer';
import type * as Chardet from 'chardet';
import type Iconv from 'iconv-lite';
import { requireUnbundled } from '../base/package.ts';

const UTF8_BOM = Buffer.from('\ufeff');
/** chardet takes 0.4 s a megabyte, so it gets only this much, from the first byte that is not ASCII. */
const SAMPLE_BYTES = 16_384;

export const NOT_TEXT = 'is not text, or is UTF-16 with no byte-order mark';
export const SAVE_AS_UTF8 = 'If it is text, save it as UTF-8.';

/** Any text as UTF-8 with no byte-order mark. UTF-8 is not copied, and loads neither library. */
export function toUtf8(bytes: Buffer): Buffer {
  if (UTF8_BOM.equals(bytes.subarray(0, 3))) return bytes.subarray(3);
  if (isUtf8(bytes)) return bytes;
  const iconv: typeof Iconv = requireUnbundled('iconv-lite');
  return Buffer.from(iconv.decode(bytes, encodingOf(bytes)));
}

/** chardet's guesses among code pages are not used: it takes a short file's "São João" for Vietnamese. */
export function encodingOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return 'UTF-8';
  const { analyse }: typeof Chardet = requireUnbundled('chardet');
  const start = bytes.toString('latin1').search(/[\x80-\xff]/);
  const match = analyse(bytes.subarray(start, start + SAMPLE_BYTES)).find(
    ({ name, confidence }) => confidence === 100 || (name === 'UTF-8' && confidence > 10),
  );
  return match?.name ?? 'windows-1252';
}

export function isBinary(utf8: Buffer): boolean {
  const start = utf8.subarray(0, 512);
  return start.filter((byte) => byte < 0x09).length > start.length / 50;
}

/** Strips what comes along when a file is pasted from a chat or a script: a code fence, or comments above it. */
export function unwrapped(utf8: Buffer): Buffer {
  const opening = /^(?:\s*(?:```|\/\/).*\n|\s*#.*\n(?=\s*[[{<]))*/.exec(utf8.toString('latin1', 0, 2000))?.[0] ?? '';
  const closing = opening.includes('```') ? /```\s*$/.exec(utf8.subarray(-20).toString('latin1'))?.[0] : '';
  return utf8.subarray(opening.length, utf8.length - (closing?.length ?? 0));
}
