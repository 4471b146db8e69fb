import { overlaps } from '../geo/box.ts';
import { coverOf, type HeightAt } from '../geo/camera.ts';
import { type Margins, Projection, type View } from '../geo/view.ts';
import { type Captions, Furniture } from '../render/furniture/furniture.ts';
import { legendItems } from '../render/furniture/legend.ts';
import { scaleOf } from '../render/scale.ts';
import type { Rect } from '../render/scene.ts';
import { Screen } from '../render/screen.ts';
import type { Assessment } from '../wildfire/assess/hazard.ts';
import { boxOfShape } from '../wildfire/assess/measure.ts';
import { annotate, type Drawable } from '../wildfire/map/annotations.ts';
import { calloutsOf, ringsAround } from '../wildfire/map/callouts.ts';
import type { Mark } from '../wildfire/map/marks.ts';
import { marksOf } from '../wildfire/map/marks.ts';
import type { Shown } from '../wildfire/map/own-styles.ts';
import { isInView, pointersOf } from '../wildfire/map/pointers.ts';
import { subtitleOf } from '../wildfire/map/subtitle.ts';
import { coveredMiles, wayOn } from '../wildfire/map/trail-marks.ts';
import { unsearchedLand } from '../wildfire/map/unsearched.ts';
import type { Base } from './base/ground.ts';
import { captionsOf, titleOf } from './captions.ts';
import type { Contents } from './contents.ts';

type BaseCaptions = Pick<Base, 'credit' | 'notice'> & Pick<Captions, 'logo' | 'leastLegendHeight'>;

interface Layout {
  furniture: Furniture;
  drawables: Drawable[];
}

/** Everything on a map that explains it: what `--bare` leaves out. */
export class Sheet {
  readonly title: string;
  readonly #contents: Contents;
  readonly #assessment: Assessment;
  readonly #now: number;
  readonly #marks: Mark[];
  /** As of the last layout. */
  #clear?: Rect;

  constructor(contents: Contents, assessment: Assessment, { title, now }: { title?: string; now: number }) {
    this.title = title ?? titleOf(contents, assessment.subject);
    this.#contents = contents;
    this.#assessment = assessment;
    this.#now = now;
    this.#marks = marksOf(contents.layers, assessment);
  }

  /** The legend depends on the view and the view on the legend, so a trial view fixes the margins. */
  marginsFor(trial: View, shown: Shown, base: BaseCaptions): Margins {
    return this.#layouts(trial, shown, base)().furniture.margins;
  }

  /** What can be seen depends on the legend's height too, so it is laid out again if that has changed. */
  layOut(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): Layout {
    const next = this.#layouts(view, shown, base, heightAt);
    const assumed = this.#clear;
    const first = next();
    const { top, bottom } = first.furniture.clear;
    return top === assumed?.top && bottom === assumed.bottom ? first : next();
  }

  /** Each call of the result lays the view out within what the last one left clear. */
  #layouts(view: View, shown: Shown, base: BaseCaptions, heightAt?: HeightAt): () => Layout {
    const [contents, assessment, marks] = [this.#contents, this.#assessment, this.#marks];
    const { subject, findings } = assessment;
    const screen = new Screen(view, heightAt);
    const cover = coverOf(view);
    const bounds = new Projection(cover).bounds();
    const { alerts, notices, credits, stamp } = captionsOf(
      contents,
      findings.filter(({ shapes }) => shapes.some((shape) => overlaps(bounds, boxOfShape(shape)))),
    );
    const captions = {
      title: this.title,
      stamp,
      alerts: [...alerts, ...shown.faults.map(({ message }) => message)],
      notices: [...notices, ...(base.notice ? [base.notice] : [])],
      credits: base.credit ? `${credits} Base: ${base.credit}` : credits,
      logo: base.logo,
      leastLegendHeight: base.leastLegendHeight,
    };
    const covered = coveredMiles(assessment, view);
    // The way on from one part of a trail may be another part, which must stay on top.
    const under = shown.drawables.findIndex((drawn) => 'onward' in drawn && drawn.onward);
    const data = under < 0 ? shown.drawables : shown.drawables.toSpliced(under, 0, wayOn(contents.layers));
    const marked = [...data, ...covered.lines, ringsAround(marks)];

    return () => {
      const clear = this.#clear ?? { left: 0, top: 0, right: view.width, bottom: view.height };
      const window = { screen, clear, scale: scaleOf(view) };
      const seen = new Set(marks.filter((mark) => isInView(mark, window)));
      const shade = unsearchedLand(contents, cover, cover === view ? clear : undefined);
      const subtitle = subtitleOf(contents, { marks, seen, where: view.center, now: this.#now });
      const legend = legendItems([...marked, ...annotate(subject, view, covered.signs), ...shade], screen, clear);
      const furniture = new Furniture({ ...captions, subtitle }, legend, view);
      this.#clear = furniture.clear;
      return {
        furniture,
        // A trial layout needs none.
        get drawables() {
          const pointers = pointersOf(marks, seen, subject, { ...window, clear: furniture.clear }, furniture.keepOut);
          const names = calloutsOf(seen, pointers, window);
          return [...shade, ...marked, ...annotate(subject, view, [...covered.names, ...covered.signs, ...names])];
        },
      };
    };
  }
}
