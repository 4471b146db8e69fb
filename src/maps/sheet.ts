import type { Warning } from '../base/errors.ts';
import { oneLine, plural, truncate } from '../base/text.ts';
import type { Layer } from '../engine/store/layer.ts';
import type { HeightAt } from '../geo/camera.ts';
import type { Margins, View } from '../geo/view.ts';
import { canDraw } from '../render/fonts.ts';
import { type Captions, Furniture } from '../render/furniture/furniture.ts';
import type { LegendItem } from '../render/furniture/legend.ts';
import { legendItems } from '../render/furniture/legend.ts';
import { scaleOf } from '../render/scale.ts';
import type { Rect } from '../render/scene.ts';
import { Screen } from '../render/screen.ts';
import type { Base } from './base/ground.ts';
import { captionsOf } from './captions.ts';
import type { Drawable, Marks, MarksInView, Shown } from './cartographer.ts';
import type { Contents } from './contents.ts';

type BaseCaptions = Pick<Base, 'credit' | 'notice'> & Pick<Captions, 'logo' | 'leastLegendHeight'>;

interface SheetLayout {
  furniture: Furniture;
  drawables: Drawable[];
}

type MarksWithLegend = Omit<ReturnType<MarksInView['within']>, 'keyed'> & { legend: LegendItem[] };

interface MarkedView {
  view: View;
  marks: MarksInView;
  within(clear: Rect): MarksWithLegend;
}

/** Everything on a map that explains it: what `--bare` leaves out. */
export class MapSheet {
  readonly title: string;
  readonly #contents: Contents;
  readonly #subtitle?: string;
  readonly #marks: Marks;
  /** The area that the last layout left clear. */
  #clear?: Rect;
  #last?: MarkedView;

  constructor(
    contents: Contents,
    marks: Marks,
    { title = marks.title, subtitle }: { title?: string; subtitle?: string },
  ) {
    this.#subtitle = subtitle;
    this.title = title;
    this.#contents = contents;
    this.#marks = marks;
  }

  /** Says which names lost words because no font has their script. */
  lostNames(): Warning[] {
    const isLabelled = ({ style }: Layer): boolean => style.some(({ layout }) => layout && 'text-field' in layout);
    const names = [...this.#contents.layers.filter(isLabelled), ...this.#marks.named].flatMap(({ features }) =>
      features.properties.map(({ name }) => String(name)),
    );
    const lost = [...new Set([this.title, ...names])].filter((name) => !canDraw(name));
    if (lost.length === 0) return [];
    const example = truncate(oneLine(lost[0]), 40);
    const message = `No font here has the script of ${plural(lost.length, 'name')}, such as "${example}", so those words are left off the map. Install a font that has it, such as Noto.`;
    return [{ code: 'name-left-out', message }];
  }

  /** The legend depends on the view and the view on the legend, so a trial view fixes the margins. */
  marginsFor(trial: View, shown: Shown, base: BaseCaptions): Margins {
    return this.#layouts(trial, shown, base)().furniture.margins;
  }

  /** The final layout. The legend's height affects what can be seen, so a changed height means a second pass. */
  layOut(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): SheetLayout {
    const next = this.#layouts(view, shown, base, heightAt);
    const assumed = this.#clear;
    const first = next();
    const { top, bottom } = first.furniture.clear;
    return top === assumed?.top && bottom === assumed.bottom ? first : next();
  }

  /** The marks for a view. The last result is cached, as the last trial view is nearly always the final one. */
  #marksIn(view: View, shown: Shown, heightAt?: HeightAt): MarkedView {
    if (this.#last?.view === view && !heightAt) return this.#last;
    const screen = new Screen(view, heightAt);
    const marks = this.#marks.inView(view, shown);
    const found = new Map<string, MarksWithLegend>();
    function within(clear: Rect): MarksWithLegend {
      const key = JSON.stringify(clear);
      const known = found.get(key);
      if (known) return known;
      const { keyed, ...rest } = marks.within({ screen, clear, scale: scaleOf(view) });
      const fresh = { ...rest, legend: legendItems(keyed, screen, clear) };
      found.set(key, fresh);
      return fresh;
    }
    this.#last = { view, marks, within };
    return this.#last;
  }

  /** Returns a function that lays the view out, each time within the area that the previous layout left clear. */
  #layouts(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): () => SheetLayout {
    const { marks, within } = this.#marksIn(view, shown, heightAt);
    const { alerts, notices, credits, stamp } = captionsOf(this.#contents, this.#marks.invented);
    const captions = {
      title: this.title,
      ownSubtitle: this.#subtitle,
      stamp,
      alerts: [...new Set([...marks.alerts, ...shown.faults.map(({ message }) => message), ...alerts])],
      notices: [...notices, ...marks.notices, ...(base.notice ? [base.notice] : [])],
      credits: base.credit ? `${credits} Base: ${base.credit}` : credits,
      logo: base.logo,
      leastLegendHeight: base.leastLegendHeight,
    };
    return () => {
      const clear = this.#clear ?? { left: 0, top: 0, right: view.width, bottom: view.height };
      const { subtitle, legend, drawables } = within(clear);
      const furniture = new Furniture({ ...captions, subtitle }, legend, view);
      this.#clear = furniture.clear;
      return {
        furniture,
        // A getter, because trial layouts never need the drawables.
        get drawables() {
          return drawables(furniture);
        },
      };
    };
  }
}
