export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${groupDigits(count)} ${count === 1 ? noun : nouns}`;
}

/** 14820 as "14,820". Intl would do this too, but takes 20 ms to start. */
export function groupDigits(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function describeBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${Math.round(bytes / 1000)} KB`;
  return `${Number((bytes / 1e6).toFixed(1))} MB`;
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 3).replace(/[\s\ud800-\udbff]+$/, '')}...`;
}

/** Puts untrusted text on one line, without characters that could move a cursor or reorder the text around it. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\s]+/gu, ' ').trim();
}

/** Puts text on one line, and cuts it to fit `bytes` of JSON, where an escaped character takes up to six. */
export function clipped(text: string, bytes: number): string {
  const line = oneLine(text.slice(0, bytes * 4));
  for (let length = bytes; ; ) {
    const cut = truncate(line, length);
    const over = Buffer.byteLength(JSON.stringify(cut)) - '""'.length - bytes;
    if (over <= 0) return cut;
    length = cut.length - Math.ceil(over / 6);
  }
}

/** As `oneLine`, but keeps line breaks and indentation. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

/** Broken between words, so that no line is wider than this unless one word is. */
export function wrap(text: string, width: number, indent = ''): string {
  const line = new RegExp(String.raw`\S(?:.{0,${Math.max(1, width - indent.length - 1)}}(?=\s|$)|\S*)`, 'g');
  return (text.match(line) ?? []).map((each) => indent + each.trimEnd()).join('\n');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a", "a or b", "a, b or c". */
export function listOf(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** Lower case, without accents or punctuation, for comparing names. */
export function simplify(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function round(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function quoted(words: string): string {
  return `"${truncate(oneLine(words), 60)}"`;
}

/** Each run of digits, in any script, with the points and commas inside it. */
export function numbersIn(text: string): string[] {
  return text.normalize('NFKC').match(/\p{N}+(?:[.,]\p{N}+)*/gu) ?? [];
}
