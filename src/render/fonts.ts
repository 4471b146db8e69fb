import { requireUnbundled } from '../base/package.ts';
import { oneLine } from '../base/text.ts';
import { skia } from './native.ts';

const FACES = { regular: '500-normal', bold: '700-normal', italic: '500-italic' } as const;
export type Face = keyof typeof FACES;

export const FACE_NAMES = Object.keys(FACES) as Face[];

/** Noto Sans comes split by script. Each piece is loaded when a text first needs it. */
export const SCRIPTS = [
  script('latin', '0000-00FF', '2000-20AC'),
  script('latin-ext', '0100-02FF', '1E00-1E9F'),
  script('vietnamese', '1EA0-1EF9'),
  script('greek', '0370-03FF'),
  script('cyrillic', '0400-04FF'),
];
const BEYOND_BUNDLED = /[^\0-\u04ff\u1e00-\u1eff\u2000-\u20ac]/;
const EMOJI = /(?![©®™])[\p{Extended_Pictographic}\p{Emoji_Presentation}]\u{fe0f}?\u{200d}?|\u{fe0f}|\u{20e3}/gu;

/** Matches any character beyond Latin and its punctuation, which the bundled font covers in full. */
const UNUSUAL = /[^\0-\u017f\u2010-\u2026]/;
const NO_LETTER = '\u{10ffff}';

const glyphs = new Map<string, boolean>();
const registered = new Set<string>();

function script(name: string, ...ranges: string[]): { name: string; ranges: string[]; letters: RegExp } {
  const letters = new RegExp(`[${ranges.join('').replace(/\w{4}/g, '\\u$&')}]`);
  return { name, ranges: ranges.map((range) => `U+${range}`), letters };
}

/** Whatever font a style names, it gets the nearest of ours. */
export function faceOf(font: string): Face {
  return /bold/i.test(font) ? 'bold' : /italic/i.test(font) ? 'italic' : 'regular';
}

export function fontFile(name: string, face: Face): string {
  return requireUnbundled.resolve(`@fontsource/noto-sans/files/noto-sans-${name}-${FACES[face]}.woff2`);
}

/** The text on one line, without emoji (apps put them in track names) or words that no font can draw. */
export function drawableText(text: string): string {
  const plain = oneLine(text.replace(EMOJI, ' '));
  return canDraw(plain) ? plain : plain.split(' ').filter(canDraw).join(' ');
}

/** Whether some font, ours or the machine's, has each of its letters. */
export function canDraw(text: string): boolean {
  return (
    !UNUSUAL.test(text) || [...text.replace(EMOJI, '')].every((letter) => !UNUSUAL.test(letter) || hasGlyph(letter))
  );
}

/** Skia does not report a missing glyph, so the letter is drawn and compared with one that no font has. */
function hasGlyph(letter: string): boolean {
  const pixelsOf = (drawn: string): Buffer => {
    const canvas = skia().createCanvas(24, 24);
    const context = Object.assign(canvas.getContext('2d'), { font: fontFor(letter, 16) });
    context.fillText(drawn, 4, 18);
    return canvas.data();
  };
  if (!glyphs.has(letter)) glyphs.set(letter, !pixelsOf(letter).equals(pixelsOf(NO_LETTER)));
  return !!glyphs.get(letter);
}

/** A CSS font that can draw the text. Only scripts that we do not bundle depend on the machine's own fonts. */
export function fontFor(text: string, size: number, face: Face = 'regular'): string {
  const families = SCRIPTS.filter(({ letters }) => letters.test(` ${text}`)).map(({ name }) => {
    const family = `noto-${name}-${face}`;
    once(family, () => skia().GlobalFonts.registerFromPath(fontFile(name, face), family));
    return family;
  });
  if (BEYOND_BUNDLED.test(text))
    once('system', () => (skia().GlobalFonts as unknown as { loadSystemFonts(): void }).loadSystemFonts());
  return `${size}px ${families.join(', ')}`;
}

function once(name: string, load: () => unknown): void {
  if (!registered.has(name)) load();
  registered.add(name);
}
