const GSM_BASIC =
  '@£$¥èéùìòÇ\nØøÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !"#¤%&\'()*+,-./0123456789:;<=>?¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà';
const GSM_DOUBLE_WIDTH = '^{}\\[]~|€';

const LOOKALIKES: [RegExp, string][] = [
  [/[‐-―−•·]/g, '-'],
  [/[‘’‚′´`]/g, "'"],
  [/[“”„″«»]/g, '"'],
  [/°(?=[CF]\b)/g, ''],
  [/°/g, ' deg '],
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
  [/!?\[([^\]]*)\]\(([^)]*)\)/g, '$1 $2'],
  [/^ {0,3}(?:#{1,6}|>) +/gm, ''],
  [/^[ |:-]*-{3,}[ |:-]*$/gm, ''],
  [/^ *\|(.*)\| *$/gm, '$1'],
  [/^ *[*+] +/gm, '- '],
  [/\*{1,3}(?=\S)([^*\n]+)\*{1,3}/g, '$1'],
  [/(?<!\w)_{1,2}(?=\S)([^_\n]+)_{1,2}(?!\w)/g, '$1'],
  [/~~|`/g, ''],
];

/** Text as a phone should get it. One character outside GSM-7 would turn one segment into three. */
export function toPlainSms(text: string): string {
  // Spacing the fraction first keeps "1½" from becoming "11/2".
  const spaced = text.normalize('NFC').replace(/(\d)([¼-¾⅐-⅞])/g, '$1 $2');
  const replaced = [...MARKDOWN, ...LOOKALIKES].reduce(
    (result, [pattern, plain]) => result.replace(pattern, plain),
    spaced,
  );
  return [...replaced]
    .map(toGsm)
    .join('')
    .replace(/ +/g, ' ')
    .replace(/ (?=[.,;!?](?:\s|$))/g, '')
    .replace(/ ?\n\s*/g, '\n')
    .trim();
}

function isGsm(character: string): boolean {
  return GSM_BASIC.includes(character) || GSM_DOUBLE_WIDTH.includes(character);
}

function toGsm(character: string): string {
  if (isGsm(character)) return character;
  const unaccented = [...character.normalize('NFKD').replace('⁄', '/')].filter(isGsm).join('');
  return unaccented || (/[\p{L}\p{N}]/u.test(character) ? '?' : '');
}

/** In GSM-7 units, where a few characters count twice. */
export function smsLength(text: string): number {
  return [...text].reduce((length, character) => length + (GSM_DOUBLE_WIDTH.includes(character) ? 2 : 1), 0);
}
