const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** A number as a program writes it. */
export function toNumber(text: string): number | undefined {
  const value = PLAIN.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** For a value that is never in the thousands, such as degrees, a comma can only be the decimal point. */
export function toSmallNumber(text: string): number | undefined {
  return toNumber(text) ?? toNumber(plainDigits(text).replace(',', '.'));
}

/** Undoes a spreadsheet's ways of showing digits and signs: '12, (12) and 12-. */
export function plainDigits(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/^'|^="|"$/g, '')
    .replace(/[−–]/, '-')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
}
