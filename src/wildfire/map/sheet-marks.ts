// Everything that a map of fires adds to its layers: its title, names, miles, pointers and shading.

import { listOf } from '../../base/text.ts';
import type { Box } from '../../geo/box.ts';
import { overlaps } from '../../geo/box.ts';
import { coverOf } from '../../geo/camera.ts';
import { Projection } from '../../geo/view.ts';
import { alertsOf } from '../../maps/captions.ts';
import type { Marks } from '../../maps/cartographer.ts';
import type { Contents } from '../../maps/contents.ts';
import type { Assessment, Finding } from '../assess/hazard.ts';
import { boxOfShape } from '../assess/measure.ts';
import type { Subject } from '../assess/subject.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HAZARDS } from '../hazards/list.ts';
import { annotate } from './annotations.ts';
import { calloutsOf, ringsAround } from './callouts.ts';
import { marksOf } from './marks.ts';
import { isInView, pointersOf } from './pointers.ts';
import { subtitleOf } from './subtitle.ts';
import { coveredMiles, trailContinuation } from './trail-marks.ts';
import { unsearchedLand } from './unsearched.ts';

const NO_OUTLINES = 'INCOMPLETE. Fire outlines were NOT checked.';

export function sheetMarks(
  contents: Contents,
  assessment: Assessment,
  { now, isOfFires }: { now: number; isOfFires: boolean },
): Marks {
  const { layers } = contents;
  const { subject, findings } = assessment;
  const marks = marksOf(layers, assessment);
  const fires = layers.filter(({ type }) => type === 'wildfires');
  return {
    title: titleOf(contents, subject),
    invented: isOfFires ? 'fires' : 'data',
    named: fires,
    inView(view, shown) {
      const cover = coverOf(view);
      const covered = coveredMiles(assessment, view);
      // A section's dashed continuation may overlap another section, so it goes under the first of them.
      const under = shown.drawables.findIndex((drawn) => 'onward' in drawn && drawn.onward);
      const data = under < 0 ? shown.drawables : shown.drawables.toSpliced(under, 0, trailContinuation(layers));
      const marked = [...data, ...covered.lines, ringsAround(marks)];
      return {
        alerts: [
          ...(lacksOutlines(fires.flatMap(({ sources }) => sources)) ? [NO_OUTLINES] : []),
          ...alertsOfHazards(contents),
        ],
        notices: unlistedNotices(findings, new Projection(cover).bounds()),
        within(window) {
          const seen = new Set(marks.filter((mark) => isInView(mark, window)));
          const shade = unsearchedLand(contents, cover, cover === view ? window.clear : undefined);
          return {
            subtitle: isOfFires ? subtitleOf(contents, { marks, seen, where: view.center, now }) : '',
            keyed: [...marked, ...annotate(subject, view, covered.signs), ...shade],
            drawables({ clear, keepOut }) {
              const names = calloutsOf(seen, pointersOf(marks, seen, subject, { ...window, clear }, keepOut), window);
              return [...shade, ...marked, ...annotate(subject, view, [...covered.names, ...covered.signs, ...names])];
            },
          };
        },
      };
    },
  };
}

/** What the map lacks of each hazard, fires first. */
function alertsOfHazards({ layers, gaps, expired, leftOut }: Contents): string[] {
  return HAZARDS.flatMap((hazard) => {
    const isOwn = ({ type }: { type?: string }): boolean => type === hazard.source.look.type;
    return alertsOf({
      layers: layers.filter(isOwn),
      gaps: gaps.filter(isOwn),
      expired: expired.filter(isOwn),
      leftOut: hazard === FIRE ? leftOut : [],
    });
  });
}

function unlistedNotices(findings: Finding[], bounds: Box): string[] {
  const shown = findings.filter(
    ({ shapes, lastListedAt }) => lastListedAt && shapes.some((shape) => overlaps(bounds, boxOfShape(shape))),
  );
  const nouns = [...new Set(shown.map(({ hazard }) => hazard.source.noun))];
  return nouns.length > 0 ? [`Still shown, though no longer listed: some ${listOf(nouns, 'and')}.`] : [];
}

function titleOf({ layers, asked }: Contents, { trail, otherTrails = [], spot }: Subject): string {
  const fires = layers.findLast(({ type }) => type === 'wildfires');
  const growth = layers.findLast(({ caption }) => caption);
  if (growth && fires?.radiusMiles === undefined) return growth.title;
  if (fires && trail && !spot) return `Fires near ${[trail, ...otherTrails].map(({ name }) => name).join(' / ')}`;
  return (fires ?? layers.findLast(({ base }) => !base))?.title ?? asked?.name ?? 'Map';
}
