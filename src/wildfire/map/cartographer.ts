// A map of fires is framed and marked from an assessment: the one that its text was written from, if there is one.

import type { Layer } from '../../engine/store/layer.ts';
import { dataNow } from '../../engine/store/layer.ts';
import type { Cartographer } from '../../maps/cartographer.ts';
import { OLD_IMAGERY } from '../../maps/cartographer.ts';
import type { Contents } from '../../maps/contents.ts';
import { MOST_LABELLED } from '../../maps/looks.ts';
import { lastKnown } from '../../places/hiker.ts';
import { assess } from '../assess/assess.ts';
import type { Assessment } from '../assess/hazard.ts';
import { subjectOf } from '../assess/subject.ts';
import { HAZARDS, hazardOf, hazardOfType } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';
import { frame } from './frame.ts';

declare module '../../maps/contents.ts' {
  interface Contents {
    /** The assessment that the reply was written from. If unset, the layers are assessed for their own subject. */
    assessment?: Assessment;
  }
}

export const FIRE_CARTOGRAPHER: Cartographer = {
  mustShow: showsFire,
  plan(contents, now) {
    const layers = stacked(contents.layers.map((layer) => atTime(layer, now)));
    let { assessment } = contents;
    const assessed = (): Assessment => {
      const { asked, memory = {} } = contents;
      assessment ??= assess(subjectOf(layers, { asked, lastKnown: lastKnown(memory, now) }), layers, HAZARDS, now);
      return assessment;
    };
    return {
      layers,
      imageryNotice: isOfFires(contents) ? 'Imagery is not current: it shows no fire or smoke.' : OLD_IMAGERY,
      frame: () => frame(contents, assessed()),
      shownIn: async (view) =>
        layers.some(({ hasOwnStyle }) => hasOwnStyle)
          ? (await import('./own-styles.ts')).keepFiresSeen(layers, view)
          : { drawables: layers, faults: [], warnings: [] },
      marks: async () =>
        (await import('./sheet-marks.ts')).sheetMarks({ ...contents, layers }, assessed(), {
          now,
          isOfFires: isOfFires(contents),
        }),
    };
  },
  /** One frame for each outline of a fire's growth. */
  async framesOf(contents) {
    const growth = contents.layers.find(({ caption }) => caption);
    if (!growth) return undefined;
    const { newestFire, rewound } = await import('../conditions/growth/file.ts');
    // Today's fires, heat and orders are left out, as they would be wrong in a frame of an earlier day.
    const timeless = contents.layers.filter(
      ({ type, radiusMiles }) => type !== 'wildfires' && radiusMiles === undefined,
    );
    return growth.features
      .indices()
      .toReversed()
      .map((steps) => {
        const then = rewound(growth, steps);
        const layers = timeless.flatMap((layer) => (layer === growth ? [newestFire(then), then] : layer));
        return { ...contents, layers, assessment: undefined };
      });
  },
};

/** Styles that colour by age use ["global-state", "now"]. It is filled in here so that a stored layer ages too. */
function atTime(layer: Layer, now: number): Layer {
  const looks = JSON.stringify({ style: layer.style, usualLook: layer.usualLook });
  const filled = looks.replaceAll('["global-state","now"]', String(dataNow(layer, now)));
  return filled === looks ? layer : { ...layer, ...JSON.parse(filled) };
}

/**
 * Orders layers bottom first, as queued, with two exceptions: a layer that nobody asked for goes where its hazard is
 * usually drawn, and a heatmap or a crowd of points goes under the trail.
 */
function stacked(layers: Layer[]): Layer[] {
  const firstTrail = layers.findIndex(({ type }) => type === 'trail');
  const level = (layer: Layer): number => {
    const at = layers.indexOf(layer);
    if (layer.isUnasked) return hazardOf(layer)?.source.drawn === 'overTrail' ? layers.length : -1;
    return firstTrail >= 0 && at > firstTrail && wouldBury(layer) ? firstTrail - 0.5 : at;
  };
  return layers.toSorted((a, b) => level(a) - level(b));
}

function wouldBury({ type, features, hasOwnStyle }: Layer): boolean {
  const isCrowd =
    type === 'overlay' && features.count > MOST_LABELLED && features.indices('Point').length === features.count;
  return !hasOwnStyle && (type === 'heatmap' || isCrowd);
}

/** Whether a map answers a question, or has or lacks a layer to do with fire. Other maps do not mention fires. */
function isOfFires({ layers, gaps, expired, leftOut = [], removed = [], isAnswer }: Contents): boolean {
  const isRelated = ({ type = '' }: { type?: string }): boolean =>
    showsFire({ type }) || !!hazardOfType(type) || type === 'smoke' || type === 'growth';
  return !!isAnswer || leftOut.length > 0 || [...layers, ...gaps, ...expired, ...removed].some(isRelated);
}
