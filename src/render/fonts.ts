import { requireUnbundled } from '../package.ts';
import { skia } from './native.ts';

const FACES = { regular: '500-normal', bold: '700-normal', italic: '500-italic' } as const;
export type Face = keyof typeof FACES;

/** Noto Sans comes split by script. Each piece is loaded when a text first needs it. */
const SCRIPTS: [name: string, needed: RegExp][] = [
  ['latin', /^/],
  ['latin-ext', /[\u0100-\u02ff\u1e00-\u1e9f]/],
  ['vietnamese', /[\u1ea0-\u1ef9]/],
  ['greek', /[\u0370-\u03ff]/],
  ['cyrillic', /[\u0400-\u04ff]/],
];
const BEYOND_BUNDLED = /[^\0-\u04ff\u1e00-\u1eff\u2000-\u20ac]/;

const registered = new Set<string>();

export function fontFile(script: string, face: Face): string {
  return requireUnbundled.resolve(`@fontsource/noto-sans/files/noto-sans-${script}-${FACES[face]}.woff2`);
}

/** A CSS font that can draw the text. Only scripts that we do not bundle depend on the machine's own fonts. */
export function fontFor(text: string, size: number, face: Face = 'regular'): string {
  const families = SCRIPTS.filter(([, needed]) => needed.test(text)).map(([script]) => {
    const family = `noto-${script}-${face}`;
    once(family, () => skia().GlobalFonts.registerFromPath(fontFile(script, face), family));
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
