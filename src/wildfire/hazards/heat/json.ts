import { hasAnswered } from '../../../base/status.ts';
import { unlessFuture } from '../../../base/time.ts';
import type { Detection } from '../../../formats/firms-table.ts';
import { USUAL_HOURS } from '../../../toolkit/source.ts';
import { extentOf } from '../../assess/coverage.ts';
import type { Assessment } from '../../assess/hazard.ts';
import { checkOf, findingsOf, nearestFirst } from '../../assess/hazard.ts';
import type { Measured } from '../../assess/measure.ts';
import { propertiesOf } from '../../assess/measure.ts';
import type { Figures } from '../../assess/placement.ts';
import { jsonFigures, place } from '../../assess/placement.ts';
import { FIRE } from '../fire/hazard.ts';
import { HEAT } from './hazard.ts';

/** One detection, as `report --json` gives it. */
export interface DetectionJson
  extends Pick<
    Figures,
    | 'distanceMiles'
    | 'bearing'
    | 'from'
    | 'trailMile'
    | 'trailDistanceMiles'
    | 'milesAhead'
    | 'sideTrackMiles'
    | 'otherTrails'
  > {
  detectedAt: string | null;
  confidence: Detection['confidence'];
}

export function hotspotsJson(assessment: Assessment): { count: number | null; nearest: DetectionJson | null } {
  const [nearest] = nearestFirst(HEAT, assessment);
  return {
    count: countOfDetections(assessment),
    nearest: nearest ? detectionJson(nearest.shapes[0], assessment) : null,
  };
}

export function detectionJson(shape: Measured, { subject, now }: Assessment): DetectionJson {
  const { waypoint, inside, surrounded, crossings, crossesSideTrack, ...figures } = jsonFigures(
    place([shape], subject),
  );
  const { detectedAt, confidence = null } = propertiesOf<Partial<Detection>>(shape);
  return { ...figures, detectedAt: unlessFuture(detectedAt, now), confidence };
}

/**
 * Zero only if heat was searched as widely as fires, and for long enough. Otherwise finding none means nothing, and
 * gives null.
 */
export function countOfDetections(assessment: Assessment): number | null {
  const count = findingsOf(HEAT, assessment).reduce((sum, { shapes }) => sum + shapes.length, 0);
  if (count > 0) return count;
  const { layers, sources } = checkOf(HEAT, assessment);
  const long = layers.filter(({ hours = USUAL_HOURS }) => hours >= USUAL_HOURS);
  const { isMissed, isPartial } = extentOf(long, assessment.subject);
  const isAsWide = !isMissed && (!isPartial || checkOf(FIRE, assessment).extent.isPartial);
  return sources.some(hasAnswered) && long.length > 0 && isAsWide ? 0 : null;
}
