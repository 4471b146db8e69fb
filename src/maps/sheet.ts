import { coverOf } from '../geo/camera.ts';
import type { Margins, View } from '../geo/view.ts';
import { type Captions, Furniture } from '../render/furniture/furniture.ts';
import { legendItems } from '../render/furniture/legend.ts';
import type { Survey } from '../report/measure/survey.ts';
import { dataNow } from '../store/layer.ts';
import { annotate, type Drawable, milesInside } from './annotations.ts';
import type { Base } from './base/base.ts';
import { captionsOf, titleOf } from './captions.ts';
import type { Contents } from './contents.ts';
import { orderedMiles } from './ordered-miles.ts';
import type { Shown } from './own-styles.ts';
import { unsearchedLand } from './unsearched.ts';

type BaseCaptions = Pick<Base, 'credit' | 'notice'> & Pick<Captions, 'logo'>;

/** Everything on a map that explains it: what `--bare` leaves out. */
export class Sheet {
  readonly title: string;
  readonly #contents: Contents;
  readonly #found: Survey;
  readonly #now: number;
  #captions?: Captions;
  #clear = { top: 0, bottom: Infinity };

  constructor(contents: Contents, found: Survey, { title, now }: { title?: string; now: number }) {
    this.title = title ?? titleOf(contents, found);
    this.#contents = contents;
    this.#found = found;
    this.#now = now;
  }

  /** The legend depends on the view and the view on the legend, so a trial view fixes the margins. */
  marginsFor(trial: View, shown: Shown, base: BaseCaptions): Margins {
    const { margins, clear } = this.layOut(trial, shown, base).furniture;
    this.#clear = clear;
    return margins;
  }

  layOut(view: View, shown: Shown, base: BaseCaptions): { furniture: Furniture; drawables: Drawable[] } {
    const [contents, found] = [this.#contents, this.#found];
    this.#captions ??= captionsOf(contents, found, view.center, this.#now);
    const { alerts, notices, credits } = this.#captions;
    const captions = {
      ...this.#captions,
      title: this.title,
      alerts: [...alerts, ...shown.faults.map(({ message }) => message)],
      notices: [...notices, ...(base.notice ? [base.notice] : [])],
      credits: base.credit ? `${credits} Base: ${base.credit}` : credits,
      logo: base.logo,
    };
    const cover = coverOf(view);
    const shade = unsearchedLand(contents, cover, cover === view ? this.#clear : undefined);
    const fires = contents.layers.findLast(({ type }) => type === 'wildfires');
    const now = fires ? dataNow(fires, this.#now) : this.#now;
    const { marks, names } = orderedMiles(found, view);
    const data = [...shown.drawables, ...marks, ...milesInside(found), ...annotate(found, view, now, names)];
    return {
      furniture: new Furniture(captions, legendItems([...data, ...shade], view), view),
      drawables: [...shade, ...data],
    };
  }
}
