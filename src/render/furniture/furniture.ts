import { type Margins, Projection, type Size, type View } from '../../geo/view.ts';
import { type Context, skia } from '../native.ts';
import { scaleOf } from '../scale.ts';
import type { Rect } from '../scene.ts';
import { type Band, beside, GUTTER, legendBand, textBand } from './bands.ts';
import { type Instrument, northArrow, scaleBar } from './instruments.ts';
import type { LegendItem } from './legend.ts';

/** The words that let an image explain itself when it is forwarded without its text. */
export interface Captions {
  title: string;
  /** The user's subtitle, printed above the generated one. */
  ownSubtitle?: string;
  subtitle: string;
  /** Says that the data is not live. */
  stamp?: string;
  /** Each says what the map is missing. */
  alerts: string[];
  notices: string[];
  credits: string;
  /** Pixels to leave free beside the credits, in the bottom left corner. */
  logo?: Size;
  /** So that the frames of an animation all have the same footer. */
  leastLegendHeight?: number;
}

/** The most alert banners. Any further alerts share the last one. */
const MOST_ALERTS = 3;
/** Licences ask for the whole credit. This only keeps a runaway one from covering the map. */
const MOST_CREDIT_LINES = 12;

/** Title, banners, legend, credits, scale bar and north arrow, laid out for one view. */
export class Furniture {
  readonly captions: Captions;
  readonly scale: number;
  readonly #width: number;
  readonly #height: number;
  readonly #header: Band[];
  readonly #footer: Band[];
  readonly #instruments: Instrument[];

  constructor(captions: Captions, legend: LegendItem[], view: View) {
    const {
      title,
      ownSubtitle = '',
      subtitle,
      stamp = '',
      alerts,
      notices,
      credits,
      logo,
      leastLegendHeight,
    } = captions;
    this.captions = captions;
    this.scale = scaleOf(view);
    const width = view.width / this.scale;
    this.#width = width;
    this.#height = view.height / this.scale;
    const ruler = skia().createCanvas(1, 1).getContext('2d');
    const shown =
      alerts.length > MOST_ALERTS
        ? [...alerts.slice(0, MOST_ALERTS - 1), alerts.slice(MOST_ALERTS - 1).join(' ')]
        : alerts;
    const subtitleLook = { size: 24, color: '#3a3a3c', mostLines: 2 };
    this.#header = [
      textBand(ruler, stamp, width, { size: 28, face: 'bold', background: '#ffd43b', mostLines: 2, padding: [5, 5] }),
      textBand(ruler, title, width, {
        size: 36,
        face: 'bold',
        mostLines: 2,
        padding: [10, subtitle || ownSubtitle ? 0 : 10],
      }),
      textBand(ruler, ownSubtitle, width, { ...subtitleLook, padding: [0, subtitle ? 0 : 10] }),
      textBand(ruler, subtitle, width, { ...subtitleLook, padding: [0, 10] }),
      ...shown.map((alert) =>
        textBand(ruler, alert, width, {
          size: 28,
          face: 'bold',
          color: '#fff',
          background: '#8c1515',
          mostLines: 3,
          padding: [7, 7],
        }),
      ),
    ];
    const corner = { width: (logo?.width ?? 0) / this.scale, height: (logo?.height ?? 0) / this.scale };
    const creditsLook = { size: 17, color: '#555558', mostLines: MOST_CREDIT_LINES };
    this.#footer = [
      legendBand(ruler, legend, width, leastLegendHeight),
      textBand(ruler, notices.join(' '), width, { size: 21, face: 'bold', mostLines: 6, padding: [4, 0] }),
      beside(corner, textBand(ruler, credits, width - corner.width, { ...creditsLook, padding: [5, 8] })),
    ];
    const bottom = this.#height - heightOf(this.#footer) - 14;
    this.#instruments = [
      // A tilted map has no one scale.
      ...(view.pitch ? [] : [scaleBar(ruler, new Projection(view).milesPerPixel * this.scale, GUTTER - 10, bottom)]),
      northArrow(width - GUTTER + 10, bottom, view.bearing ?? 0),
    ];
  }

  /** The subject must stay inside these, to be clear of the furniture and leave room for its labels. */
  get margins(): Margins {
    // On a very small image, furniture and map have to share.
    const atMost = (margin: number, side: number): number => Math.min(margin, side * 0.38) * this.scale;
    const side = atMost(84, this.#width);
    return {
      top: atMost(heightOf(this.#header) + 52, this.#height),
      bottom: atMost(heightOf(this.#footer) + 84, this.#height),
      left: side,
      right: side,
    };
  }

  get legendHeight(): number {
    return this.#footer[0].height;
  }

  /** What lies between the header and the footer. */
  get clear(): Rect {
    const [top, right, bottom] = [heightOf(this.#header), this.#width, this.#height - heightOf(this.#footer)].map(
      (edge) => edge * this.scale,
    );
    return { left: 0, top, right, bottom };
  }

  get keepOut(): Rect[] {
    const { scale, clear } = this;
    const across = { left: 0, right: this.#width * scale };
    const instruments = this.#instruments.map(({ rect }) => ({
      left: rect.left * scale,
      top: rect.top * scale,
      right: rect.right * scale,
      bottom: rect.bottom * scale,
    }));
    return [
      { ...across, top: 0, bottom: clear.top },
      { ...across, top: clear.bottom, bottom: this.#height * scale },
      ...instruments,
    ];
  }

  paint(context: Context): void {
    const scaled = (paint: () => void): void => {
      context.save();
      context.scale(this.scale, this.scale);
      paint();
      context.restore();
    };
    for (const instrument of this.#instruments) scaled(() => instrument.paint(context));
    for (const [bands, start] of [
      [this.#footer, this.#height - heightOf(this.#footer)],
      [this.#header, 0],
    ] as const) {
      let top = start;
      for (const band of bands) {
        // Whole pixels, or a seam would show between two bands.
        const [from, to] = [top, top + band.height].map((edge) => Math.round(edge * this.scale));
        context.fillStyle = band.color;
        context.fillRect(0, from, this.#width * this.scale, to - from);
        scaled(() => {
          context.translate(0, top);
          band.paint(context);
        });
        top += band.height;
      }
    }
  }
}

function heightOf(bands: Band[]): number {
  return bands.reduce((height, band) => height + band.height, 0);
}
