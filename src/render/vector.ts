// Skia's SVG and PDF back ends, as contexts that the usual drawing code can paint on.
import { readFileSync } from 'node:fs';
import { escapeUTF8 } from 'entities';
import type { Size } from '../geo/view.ts';
import { FACE_NAMES, type Face, faceOf, fontFile, SCRIPTS } from './fonts.ts';
import { type Context, skia } from './native.ts';
import { scaleOf } from './scale.ts';

type Paint = (context: Context) => Promise<void>;

/** The resolution at a text scale of 1. It doubles at the largest scale, so a tabloid page comes out at 300 dpi. */
const PIXELS_PER_INCH = 150;
const POINTS_PER_INCH = 72;

export async function drawPdf(size: Size, title: string, paint: Paint): Promise<Buffer> {
  const points = POINTS_PER_INCH / (PIXELS_PER_INCH * Math.max(1, scaleOf(size)));
  const document = new (skia().PDFDocument)({ title, creator: 'RidgeText' });
  const context = document.beginPage(size.width * points, size.height * points) as Context;
  context.scale(points, points);
  // In Skia's PDFs a ligature maps to no letters, so a search would miss "field". Text is split so that none forms.
  interceptText(context, (draw, text, x, y) => {
    for (const { 0: piece, index } of text.matchAll(/.+?(?:(?<=f)(?=[fil])|$)/g))
      draw(
        piece,
        x + (index > 0 ? context.measureText(`${text.slice(0, index)}.`).width - context.measureText('.').width : 0),
        y,
      );
  });
  await paint(context);
  document.endPage();
  return document.close();
}

interface DrawnText {
  text: string;
  face: Face;
  spacing: number;
}

const CSS_FACES: Record<Face, string> = {
  regular: 'font-weight:500',
  bold: 'font-weight:700',
  italic: 'font-weight:500;font-style:italic',
};

/** Skia's SVG splits text into glyphs, and loses some. So a number is drawn for each text, and replaced afterwards. */
export async function drawSvg({ width, height }: Size, title: string, paint: Paint): Promise<Buffer> {
  const { createCanvas, SvgExportFlag } = skia();
  const canvas = createCanvas(width, height, SvgExportFlag.NoPrettyXML);
  const context = canvas.getContext('2d');
  const written: DrawnText[] = [];
  interceptText(context, (draw, text, x, y) => {
    draw(String(written.length), x, y);
    written.push({ text, face: faceOf(context.font), spacing: Number.parseFloat(context.letterSpacing) });
  });
  await paint(context);
  const svg = canvas
    .getContent()
    .toString()
    .replace(/<text([^>]*)>\s*(\d+)\s*<\/text>/g, (_, attributes, number) => textElement(attributes, written[number]))
    .replace(
      /(<svg [^>]*)>/,
      (_, opening) =>
        `${opening} viewBox="0 0 ${width} ${height}"><title>${escapeUTF8(title)}</title><style>${fontFaces(written)}</style>`,
    );
  return Buffer.from(svg);
}

type DrawText = (text: string, x: number, y: number) => void;

function interceptText(context: Context, instead: (draw: DrawText, ...drawn: Parameters<DrawText>) => void): void {
  for (const method of ['fillText', 'strokeText'] as const) {
    const draw = context[method].bind(context);
    context[method] = (text, x, y) => instead(draw, text, x, y);
  }
}

function textElement(attributes: string, { text, face, spacing }: DrawnText): string {
  const placed = attributes
    .replace(/ font-(family|weight|style|stretch)="[^"]*"/g, '')
    .replace(/( [xy]="[^,"]*)[^"]*/g, '$1');
  const style = `font-family:'Noto Sans',sans-serif;${CSS_FACES[face]}${spacing ? `;letter-spacing:${spacing}px` : ''}`;
  return `<text${placed} style="${style}">${escapeUTF8(text)}</text>`;
}

/** Embeds the fonts that the SVG uses, so that it looks the same on a machine without them. */
function fontFaces(written: DrawnText[]): string {
  const rules = FACE_NAMES.flatMap((face) =>
    SCRIPTS.filter(({ letters }) => written.some((each) => each.face === face && letters.test(each.text))).map(
      ({ name, ranges }) => {
        const data = readFileSync(fontFile(name, face), 'base64');
        return `@font-face{font-family:'Noto Sans';${CSS_FACES[face]};unicode-range:${ranges};src:url(data:font/woff2;base64,${data})}`;
      },
    ),
  );
  return rules.join('');
}
