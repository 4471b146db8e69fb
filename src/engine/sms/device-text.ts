// What a satellite messenger adds to the words its owner typed.

const INREACH_LINK = linkTo(String.raw`inreachlink\.com|inr\.ch|(?:explore|inreach|share)\.garmin\.com`);
const ZOLEO_LINK = linkTo(String.raw`(?:sms2)?zoleo\.com`);
export const DEVICE_LINK = `(?:${INREACH_LINK}|${ZOLEO_LINK})`;

const DEGREES = String.raw`[-−]?\d{1,3}(?:\.\d{1,20})?`;
export const IN_BRACKETS = String.raw`\(\s?(${DEGREES}),\s{0,2}(${DEGREES})\s?\)`;
export const LABELLED = `Lat:? (${DEGREES}),? Lon:? (${DEGREES})`;
export const DEVICE_TEXT = new RegExp(
  [
    String.raw`View the location or send a reply to [^:\n]{1,60}:`,
    // The sender's name is known to be one only when it starts a line or follows the link.
    String.raw`(?:(?:^(?<=\n)|${DEVICE_LINK}\s{1,8})[^\n.?!]{1,40} )?sent this message from:?\s{0,4}${LABELLED}`,
    String.raw`${DEVICE_LINK}(?:\s{0,8}${IN_BRACKETS})?`,
    String.raw`Do not reply directly to this message\.?`,
    String.raw`This message was sent to you using the inReach[^.\n]{0,80}\.?`,
    String.raw`To learn more, visit(?=\s{1,4}${DEVICE_LINK})`,
  ].join('|'),
  'gim',
);

/** An inReach ends a text with its link, any position, a dash and its owner's name. */
const SIGNATURE = new RegExp(
  String.raw`(?<link>${INREACH_LINK}(?:\s{0,8}${IN_BRACKETS})?)(?<gap>\s{1,8})[-–—] (?<name>[\p{L}\p{M}.,'’"“” -]{1,50}?)\s{0,8}$`,
  'iu',
);
/** Up to five words, of which the first and last are not in lower case: "Ana de la Cruz". */
const NAME = /^(?:\P{Ll}\S*(?: \S+){0,3} )?\P{Ll}\S*$/u;

export interface Signature {
  name: string;
  /** The text without the signature. */
  unsigned: string;
  /** Whether the dash follows two spaces, as it does when a device writes it. */
  isSpacedByDevice: boolean;
  /** False when the name could equally be words that were typed after a pasted link. */
  isCertain: boolean;
}

export function signatureIn(text: string): Signature | undefined {
  const match = SIGNATURE.exec(text);
  if (!match?.groups) return undefined;
  const { link, gap, name } = match.groups;
  const followsWords = text.slice(0, match.index).trim() !== '';
  const isSpacedByDevice = gap.length > 1;
  const isShouted = /\p{Lu}{3}/u.test(name) && !/\p{Ll}/u.test(name);
  const isName = NAME.test(name) && !isShouted && !/^I\b(?!\.)/.test(name);
  const unsigned = text.slice(0, match.index + link.length);
  return { name, unsigned, isSpacedByDevice, isCertain: isName && (followsWords || isSpacedByDevice) };
}

/** The text as a model gets it: a model has no need of the owner's name. */
export function withoutSignature(text: string): string {
  const signature = signatureIn(text);
  return signature?.isCertain ? signature.unsigned : text;
}

export function deviceLinkIn(text: string): 'inreach' | 'zoleo' | undefined {
  if (new RegExp(INREACH_LINK, 'i').test(text)) return 'inreach';
  return new RegExp(ZOLEO_LINK, 'i').test(text) ? 'zoleo' : undefined;
}

/** What the person typed. */
export function withoutDeviceText(text: string): string {
  const pieces = withoutSignature(text).replace(DEVICE_TEXT, '\0').split('\0');
  return pieces
    .map((piece) => piece.trim())
    .filter(Boolean)
    .join(' ');
}

function linkTo(hosts: string): string {
  return String.raw`(?:https?://(?:[a-z\d]{1,12}\.){0,2}|\b(?:(?:www|us0|eur|aus)\.)?)(?:${hosts})(?![\w-]|\.\w)(?:/[^\s(]{0,300})?`;
}
