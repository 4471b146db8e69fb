// The shapes that a map may name, the gravest first.

import type { Layer } from '../../engine/store/layer.ts';
import type { Assessment, Finding, Hazard } from '../assess/hazard.ts';
import { isLayerOf } from '../assess/hazard.ts';
import type { FeatureRef, Measured } from '../assess/measure.ts';
import { boxOfShape, propertiesOf } from '../assess/measure.ts';
import type { Recalled } from '../feeds/recall.ts';
import { FIRE } from '../hazards/fire/hazard.ts';

export interface Mark extends FeatureRef {
  hazard: Hazard;
  name: string;
  /** The line under the name: the distance and what from, or the trail miles covered. */
  note?: string;
  /** Unset for a feature beyond the search radius. */
  finding?: Finding;
  shape?: Measured;
  /** Whether an earlier mark belongs to the same finding. */
  isRepeat?: boolean;
}

export function marksOf(layers: Layer[], assessment: Assessment): Mark[] {
  const { findings, checks, now } = assessment;
  const found = findings.flatMap((finding) =>
    (finding.hazard.callouts?.of(finding, assessment) ?? []).map(({ shape, name, note }, at) => ({
      hazard: finding.hazard,
      features: shape.features,
      index: shape.index,
      name,
      note,
      finding,
      shape,
      isRepeat: at > 0 && !finding.hazard.callouts?.isRinged,
    })),
  );
  // The layers may be other copies of those that were assessed, and two searches may hold the same fire.
  const idOf = (mark: FeatureRef): string => `${propertiesOf(mark).name} ${boxOfShape(mark)}`;
  const taken = new Set(found.map(idOf));
  const isNew = (ref: FeatureRef): boolean => taken.size < taken.add(idOf(ref)).size;
  const beyond = checks.flatMap(({ hazard }) => {
    const nameOf = hazard.callouts?.nameBeyond;
    if (!nameOf) return [];
    return layers
      .filter((layer) => isLayerOf(hazard, layer))
      .flatMap(({ features }) => features.indices().map((index) => ({ features, index })))
      .filter((ref) => !propertiesOf<Recalled>(ref).isEarlierOutline && isNew(ref))
      .map((ref) => ({ ...ref, hazard, name: nameOf(propertiesOf(ref), now) }));
  });
  return [...found, ...beyond];
}

export function crossesTrail({ shape }: Mark): boolean {
  return !!shape?.fromTrail?.stretches.length || !!shape?.fromSide?.stretches.length;
}

/** Whether the reply must tell of this mark. If so the map must show it too, by a pointer if it is out of view. */
export function mustBeShown({ finding, isRepeat }: Mark): boolean {
  return !!finding?.isMustTell && finding.at.distanceMiles !== null && !isRepeat;
}

export function isOfFire({ hazard }: Mark): boolean {
  return hazard === FIRE;
}
