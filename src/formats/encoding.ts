import { isUtf8 } from 'node:buffer';

/** Windows-1252 differs from Latin-1 only here. Node 20's TextDecoder treats the two as one. */
const FROM_0X80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text as Windows and spreadsheets save it, as UTF-8 with no byte-order mark. */
export function toUtf8(bytes: Buffer): Buffer {
  const order = utf16Order(bytes);
  if (order) {
    const pairs = Buffer.from(bytes.subarray(0, bytes.length & ~1));
    return toUtf8(Buffer.from((order === 'big' ? pairs.swap16() : pairs).toString('utf16le').replaceAll('\0', '')));
  }
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  if (isUtf8(bytes) || isMostlyUtf8(bytes)) return bytes;
  return Buffer.from(bytes.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => FROM_0X80[byte.charCodeAt(0) - 0x80]));
}

/** With no mark, by the zero beside each of the first letters. */
function utf16Order([a, b, c, d]: Buffer): 'little' | 'big' | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'little';
  return (a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d) ? 'big' : undefined;
}

/** One damaged byte must not garble every other accent. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const accents = bytes.toString('utf8', 0, 1_000_000).match(/[^\0-\x7f]/g) ?? [];
  return accents.filter((accent) => accent !== '\ufffd').length * 2 > accents.length;
}

export function isBinary(utf8: Buffer): boolean {
  const start = utf8.subarray(0, 512);
  return start.filter((byte) => byte < 0x09).length > start.length / 50;
}

/** Without what comes along when a file is pasted from a chat or a script: a code fence, or comments above it. */
export function unwrapped(utf8: Buffer): Buffer {
  const opening = /^(?:\s*(?:```|\/\/).*\n|\s*#.*\n(?=\s*[[{<]))*/.exec(utf8.toString('latin1', 0, 2000))?.[0] ?? '';
  const closing = opening.includes('```') ? /```\s*$/.exec(utf8.subarray(-20).toString('latin1'))?.[0] : '';
  return utf8.subarray(opening.length, utf8.length - (closing?.length ?? 0));
}
