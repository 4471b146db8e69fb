// A message's pattern is what is left when the parts that vary are masked.
import { truncate } from '../../base/text.ts';

const READ_CHARACTERS = 400;
const PATTERN_CHARACTERS = 200;
const MOST_REMEMBERED = 50_000;

// Each pattern below matches only from the start of a word, so that none scans the same text again and again.
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|$)|(?<!\w)'[^']*'(?!\w)|`[^`]*`|“[^“”]*”|‘[^‘’]*’/g;
/** Kubernetes quotes the message itself. */
const QUOTED_MESSAGE = /^"([^"]* [^"]*)"(?=$| [\w.]+=)/;
const EMAIL = /(?<![\p{L}\w.+-])[\p{L}\w.+-]+@[\w-]+(?:\.[\w-]+)+/gu;
const IPV4 = /(?<![\w.])(?:::ffff:)?\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?!\w)/g;
const IPV6 = /(?<![\w:])\[?(?=[\da-f:]{0,30}::|(?:[\da-f]{1,4}:){5})[\da-f:]{3,39}(?![\w:])(?:\](?::\d+)?)?/gi;
const QUERY = /(?<=[\w/])\?[\w%[\]-]{1,60}(?:=\S*)?/g;
const OWNER = /(\/(?:home|users?|tmp|profiles?|accounts?)\/)[^\s/:,)?]+/gi;
const FILE = /(?<=[\w>][/\\])[^\s/\\:]{1,100}\.(png|jpe?g|gif|webp|svg|pdf|csv|xlsx?|docx?|txt|zip|gz|tmp|dat|bin)\b/gi;
const NAMED =
  /\b((?:\w{0,30}_)?(?:id|user|username|name|token|key|session|host)=|\w{1,30}Id=|(?:for|[Ii]nvalid) user )[^\s,;)<]+/g;
const VARIABLE = /(?<![\w-])(?:[A-Za-z_-]*\d[\w-]*(?:[.,:]\d[\w-]*)*|[a-f]{8,}\b|[A-F]{8,}\b)/g;
const NUMBER = /^-?[\d.,:]+([nuµm]?s|m|h|min|sec|[kKMGT]i?[Bb]|B|st|nd|rd|th)?$/;
/** Words that are never masked: names with a digit in them, and error codes such as Apache's and Oracle's. */
const FIXED =
  /^(?:utf-?(?:8|16)|ipv[46]|s3|ec2|sha-?(?:1|256|512)|md5|base64|http2|oauth2|x509|k8s|log4j|ssh2|v\d|(?:AH|ORA-)\d{5})$/i;
const LONGEST_FIXED = 9;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));

function maskWord(word: string): string {
  const number = NUMBER.exec(word);
  if (number) return number[1] ? `<n>${number[1]}` : '<n>';
  return FIXED.test(word) ? word : '<id>';
}

export function mask(message: string): string {
  let text = message.slice(0, READ_CHARACTERS).replace(QUOTED_MESSAGE, '$1').replace(QUOTED, '<str>');
  if (text.includes('@')) text = text.replace(EMAIL, '<email>');
  text = text.replace(IPV4, '<ip>');
  if (/::|:\w{1,4}:\w{1,4}:\w{1,4}:/.test(text)) text = text.replace(IPV6, '<ip>');
  if (/[/\\]/.test(text)) text = text.replace(QUERY, '').replace(FILE, '<file>.$1').replace(OWNER, '$1<id>');
  if (/=|user /.test(text)) text = text.replace(NAMED, '$1<id>');
  return truncate(text.replace(VARIABLE, maskWord), PATTERN_CHARACTERS);
}

/**
 * A 53-bit hash of the text without the words that have digits. Most messages differ from an earlier one only
 * in those, and this is several times quicker than masking.
 */
function hashWithoutNumbers(text: string, length: number, seed: number): number {
  let low = seed;
  let high = ~seed;
  let lowBefore = low;
  let highBefore = high;
  let start = 0;
  let hasDigit = false;
  for (let at = 0; at <= length; at++) {
    const code = at < length ? text.charCodeAt(at) : 0;
    const isInWord = code < 128 && IN_WORD[code] === 1;
    if (isInWord) hasDigit ||= code >= 48 && code <= 57;
    else if (
      hasDigit &&
      !(at - start <= LONGEST_FIXED && text.charCodeAt(start) > 57 && FIXED.test(text.slice(start, at)))
    ) {
      low = ~lowBefore;
      high = ~highBefore;
    }
    low = Math.imul(low ^ (low >>> 15) ^ code, 0x9e3779b1);
    high = Math.imul(high ^ (high >>> 13) ^ code, 0x5f356495);
    if (isInWord) continue;
    lowBefore = low;
    highBefore = high;
    start = at + 1;
    hasDigit = false;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Makes a function that gives a message's pattern. Messages with the same pattern share one string. */
export function patternFinder(): (message: string, status?: number) => string {
  const byOutline = new Map<number, string>();
  const byShape = new Map<string, string>();
  return (message, status) => {
    // A 502 and a 503 are different troubles.
    const ending = status && message.endsWith(` ${status}`) ? ` ${status}` : '';
    const length = Math.min(message.length - ending.length, READ_CHARACTERS);
    const outline = hashWithoutNumbers(message, length, Math.imul(Number(ending) + 1, 0x9e3779b1));
    const known = byOutline.get(outline);
    if (known !== undefined) return known;
    const masked = mask(message.slice(0, length)) + ending;
    // A hex id can be all digits or all letters by chance, and must not start a pattern of its own.
    const shape = masked.replace(/<(?:n|id|ip)>(?:[a-zA-Z]{1,3}\b)?/g, '<>');
    const pattern = byShape.get(shape) ?? masked;
    if (byOutline.size < MOST_REMEMBERED) byOutline.set(outline, pattern);
    if (byShape.size < MOST_REMEMBERED) byShape.set(shape, pattern);
    return pattern;
  };
}
