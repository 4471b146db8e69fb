// One number as a spreadsheet shows it: 1,234.50, 1.234,50 €, (12), 45%.
import { plainDigits, toNumber } from './numbers.ts';

export type DecimalMark = '.' | ',';

/** A number's value under each decimal mark that fits it. 1.234 has two different values. */
export type Amount = { [mark in DecimalMark]?: number } & { unit?: string };

const UNIT = String.raw`(?:[A-Z]{1,2}\$|\p{Sc}|%|USD|EUR|GBP|CAD|AUD|CHF|JPY|INR|MXN|SEK|NOK|DKK|PLN|kr\.?|zł)`;
const WITH_SIGN_AND_UNIT = new RegExp(
  String.raw`^([-+]?) ?(${UNIT})? ?([-+(]?) ?([\d.,](?:[\d.,' ]*[\d.,])?(?:[eE][-+]?\d+)?)(\)?) ?(${UNIT})?$`,
  'u',
);
/** For each decimal mark, how digits may be grouped: in thousands, or in India's lakhs and crores. */
const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?(e[-+]?\d+)?$/i,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?(e[-+]?\d+)?$/i,
};
const LONGEST = 48;

export function toAmount(text: string): Amount | undefined {
  if (text.length > LONGEST) return undefined;
  const match = WITH_SIGN_AND_UNIT.exec(plainDigits(text).replaceAll('’', "'").replaceAll('"', ''));
  if (!match) return undefined;
  const [, outer, before, inner, digits, closing, after] = match;
  if ((outer && inner) || (before && after) || (inner === '(') !== (closing === ')')) return undefined;
  const sign = /[-(]/.test(outer + inner) ? '-' : '';
  const [point, comma] = (['.', ','] as const).map((mark) => {
    const [, whole, , fraction = '', exponent = ''] = SPELLINGS[mark].exec(digits) ?? [];
    return whole === undefined ? undefined : toNumber(`${sign}${whole.replace(/\D/g, '')}.${fraction}${exponent}`);
  });
  return point === undefined && comma === undefined ? undefined : { '.': point, ',': comma, unit: before ?? after };
}

/** The decimal mark that this amount proves, if it can be read only one way. */
export function provenMark(amount: Amount): DecimalMark | undefined {
  return amount[','] === undefined ? '.' : amount['.'] === undefined ? ',' : undefined;
}

export function isEitherWay(amount: Amount): boolean {
  return !provenMark(amount) && amount['.'] !== amount[','];
}

const MISSING =
  /^(?:|n\.?[/ ]?[ad]\.?|nan|null|nil|none|\(?(?:blank|empty|null|none)\)?|<na>|\\n|unknown|missing|tbd|no data|not available|k\.a\.|[-–—]{1,3}|\p{Sc} ?-|\.{1,3}|\?|#[a-z/0]{2,6}[!?]?)$/iu;

/** What people and programs put where they have no number. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}
