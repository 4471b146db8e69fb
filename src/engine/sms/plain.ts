const GSM_BASIC =
  '@£$¥èéùìòÇ\nØøÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !"#¤%&\'()*+,-./0123456789:;<=>?¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà';
const GSM_DOUBLE_WIDTH = '^{}\\[]~|€';
const GSM = new Set(GSM_BASIC + GSM_DOUBLE_WIDTH);
const BEYOND_GSM = new RegExp(`[^${[...GSM].join('').replace(/[\\\]-]/g, '\\$&')}]`);

const LOOKALIKES: [RegExp, string][] = [
  [/[‐-―−•·]/g, '-'],
  [/[‘’‚′´`]/g, "'"],
  [/[“”„″«»]/g, '"'],
  [/°(?=[CF]\b)/g, ''],
  [/[°º]/g, ' deg '],
  [/≈/g, 'about '],
  [/[→⇒]/g, 'to'],
  [/×/g, 'x'],
  [/©/g, '(c)'],
  [/⁄/g, '/'],
  [/≤/g, '<='],
  [/≥/g, '>='],
  [/[^\S\n]/g, ' '],
];

const MARKDOWN: [RegExp, string][] = [
  [/^```.*$/gm, ''],
  [/!?\[([^\][]{0,200})\]\(([^)]{0,200})\)/g, '$1 $2'],
  [/^ {0,3}(?:#{1,6}|>) +/gm, ''],
  [/^[ |:-]{3,}$/gm, ''],
  [/^ {0,3}\||\|$/gm, ''],
  [/^ {0,8}[*+] +/gm, '- '],
  [/\*{1,3}(?=\S)([^*\n]+)\*{1,3}/g, '$1'],
  [/(?<!\w)_{1,2}(?=\S)([^_\n]+)_{1,2}(?!\w)/g, '$1'],
  [/~~|`/g, ''],
];

/** Emoji, and whatever could move a cursor or reorder the text around it. Some scripts need the two joiners. */
const UNPRINTABLE = /[\p{So}\p{Sk}\p{Variation_Selector}]|(?![\n\u200c\u200d])\p{C}/gu;

/**
 * Text as a phone should get it. One character outside GSM-7 makes a message UCS-2 and triples its cost, so symbols are
 * replaced or dropped. Letters are kept: without its accent, a word can be another word.
 */
export function toPlainSms(text: string): string {
  // Spacing the fraction first keeps "1½" from becoming "11/2".
  const spaced = text.normalize('NFC').replace(/(\d)([¼-¾⅐-⅞])/g, '$1 $2');
  const plain = [...MARKDOWN, ...LOOKALIKES].reduce((result, [pattern, swap]) => result.replace(pattern, swap), spaced);
  const needsUcs2 = !isGsm(plain.replace(/\P{L}/gu, ''));
  return (needsUcs2 ? plain.replace(UNPRINTABLE, '') : [...plain].map(nearestGsm).join(''))
    .replace(/ +/g, ' ')
    .replace(/ (?=[.,;!?](?:\s|$))/g, '')
    .replace(/ ?\n\s*/g, '\n')
    .trim();
}

/** Drops the accents that GSM-7 lacks from a name, which means the same without them. Other scripts are kept. */
export function withGsmLetters(name: string): string {
  return [...name.normalize('NFC')].map((character) => nearestGsm(character) || character).join('');
}

function nearestGsm(character: string): string {
  if (GSM.has(character)) return character;
  return [...character.normalize('NFKD').replace('⁄', '/')].filter((each) => GSM.has(each)).join('');
}

export function isGsm(text: string): boolean {
  return !BEYOND_GSM.test(text);
}

/** In its encoding's units: septets, of which a few characters take two, or else UTF-16 code units. */
export function smsLength(text: string): number {
  return isGsm(text) ? text.length + (text.match(/[\\^{}[\]~|€]/g)?.length ?? 0) : text.length;
}
