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

type Explained = Omit<ReturnType<MarksInView['within']>, 'keyed'> & { legend: LegendItem[] };

interface MarkedView {
  view: View;
  marks: MarksInView;
  within(clear: Rect): Explained;
}

/** Everything on a map that explains it: what `--bare` leaves out. */
export class MapSheet {
  readonly title: string;
  readonly #contents: Contents;
  readonly #subtitle?: string;
  readonly #marks: Marks;
  /** As of the last layout. */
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

  /** What can be seen depends on the legend's height too, so it is laid out again if that has changed. */
  layOut(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): SheetLayout {
    const next = this.#layouts(view, shown, base, heightAt);
    const assumed = this.#clear;
    const first = next();
    const { top, bottom } = first.furniture.clear;
    return top === assumed?.top && bottom === assumed.bottom ? first : next();
  }

  /** The last trial is nearly always the final view, so what was found in it is kept. */
  #marksIn(view: View, shown: Shown, heightAt?: HeightAt): MarkedView {
    if (this.#last?.view === view && !heightAt) return this.#last;
    const screen = new Screen(view, heightAt);
    const marks = this.#marks.inView(view, shown);
    const found = new Map<string, Explained>();
    function within(clear: Rect): Explained {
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

  /** Each call of the result lays the view out within what the last one left clear. */
  #layouts(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): () => SheetLayout {
    const { marks, within } = this.#marksIn(view, shown, heightAt);
    const { alerts, notices, credits, stamp } = captionsOf(this.#contents, this.#marks.invented);
    const captions = {
      title: this.title,
      ownSubtitle: this.#subtitle,
      stamp,
      alerts: [...alerts, ...marks.alerts, ...shown.faults.map(({ message }) => message)],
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
        // A trial layout needs none.
        get drawables() {
          return drawables(furniture);
        },
      };
    };
  }
}
