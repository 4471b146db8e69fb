// Makes one item of each fire, however many outlines it has, and says how great a threat it is.

import { groupBy, leastBy } from '../../../base/lists.ts';
import { round } from '../../../base/text.ts';
import { unlessFuture } from '../../../base/time.ts';
import { adjoining } from '../../../geo/adjoining.ts';
import type { Stretch } from '../../../geo/alongside.ts';
import { acresOf, radiusOfAcres } from '../../../geo/area.ts';
import type { Features } from '../../../geo/features.ts';
import { outlineOf } from '../../../geo/proximity.ts';
import type { Item, Situation } from '../../assess/hazard.ts';
import type { Threat } from '../../assess/levels.ts';
import { FIRE_ACRES, THREATS } from '../../assess/levels.ts';
import type { Measured } from '../../assess/measure.ts';
import { boxOfShape, propertiesOf } from '../../assess/measure.ts';
import type { Recalled } from '../../feeds/recall.ts';
import { HEAT_SOURCE, isAtFire, isFresh } from '../heat/source.ts';
import type { Fire } from './fire.ts';
import { idOfFire, isListedAsQuiet, UNNAMED_FIRE, withoutFeedFields } from './fire.ts';

export interface AssessedFire extends Fire {
  hasOutline: boolean;
  /** Null with no outline, or with several that overlap. It is slow, so it is worked out only when asked for. */
  mappedAcres(): number | null;
  /** Set for a fire that is listed as contained or prescribed, but has fresh heat on it. */
  hasFreshHeat: boolean;
  /** Set when an earlier outline is reported, because it is worse for the subject than the one that replaced it. */
  isEarlierOutline: boolean;
}

/** An earlier outline must be this much nearer to count as worse, as outlines shift a little when redrawn. */
const WORSE_BY_MILES = 0.05;

export function fireItems(shapes: Measured[], { featuresOf, now }: Situation): Item<AssessedFire>[] {
  const heat = featuresOf(HEAT_SOURCE.look.type);
  return groupBy(shapes, (shape) => idOfFire(propertiesOf(shape)))
    .flatMap(splitSameNamed)
    .map((all) => {
      const current = all.filter((shape) => !propertiesOf<Recalled>(shape).isEarlierOutline);
      const worse = all.filter((shape) => !current.includes(shape) && isWorseThan(current, shape));
      const own = all.filter((shape) => current.includes(shape) || worse.includes(shape));
      const drawn = current.length > 0 ? current : own;
      const reports = drawn.map((shape) => propertiesOf<Fire>(shape));
      // Of two reports of one fire, the less reassuring stands.
      const fire = reports.find((each) => !isListedAsQuiet(each)) ?? reports[0];
      const cited = worse[0] ?? own[0];
      const facts = {
        ...withoutFeedFields(fire),
        acres: leastBy(reports, ({ acres }) => -(acres ?? -1))?.acres ?? null,
        mappedAt: unlessFuture(propertiesOf<Fire>(cited).mappedAt, now),
        discoveredAt: unlessFuture(fire.discoveredAt, now),
        hasOutline: isOutline(cited),
        mappedAcres: once(() => greatestOf([drawn, ...worse.map((shape) => [shape])].map(acresCoveredBy))),
        hasFreshHeat: isListedAsQuiet(fire) && hasFreshHeat(own, heat, now),
        isEarlierOutline: worse.length > 0,
      };
      const name = fire.name === UNNAMED_FIRE ? null : fire.name;
      const threat = facts.hasFreshHeat ? asInferred(threatOf(facts)) : threatOf(facts);
      const acres = (): number => Math.max(facts.acres ?? 0, facts.mappedAcres() ?? 0);
      const spreadMiles = drawn.some(isOutline) ? 0 : radiusOfAcres(facts.acres ?? 0);
      return { id: idOfFire(fire), name, threat, shapes: own, facts, spreadMiles, acres };
    });
}

/** Without an id, shapes are one fire only if they are pieces of one record. */
function splitSameNamed(shapes: Measured[]): Measured[][] {
  const { id, irwinId } = propertiesOf<Fire>(shapes[0]);
  if (id ?? irwinId) return [shapes];
  return adjoining(shapes, boxOfShape, 0, (...pair) => {
    const [one, other] = pair.map((shape) => propertiesOf<Fire & Recalled>(shape));
    return (
      !!(one.isEarlierOutline || other.isEarlierOutline) ||
      (one.acres === other.acres && one.mappedAt === other.mappedAt)
    );
  });
}

/** A fire that only heat shows to be active ranks below any that is listed as active, so that listing is news. */
function asInferred(threat: Threat): Threat {
  return { ...threat, rank: (threat.rank ?? 0) / (THREATS.largeFire.rank + 1), isInferred: true };
}

/** An unknown size counts as large, and unknown containment as uncontained. A feed writes 0 for an unreported size. */
function threatOf(fire: AssessedFire): Threat {
  if (isListedAsQuiet(fire) && !fire.hasFreshHeat) return THREATS.containedFire;
  const reported = fire.acres ?? 0;
  if (reported >= FIRE_ACRES.large) return THREATS.largeFire;
  const mapped = fire.mappedAcres();
  const acres = Math.max(reported, mapped ?? 0);
  if (acres === 0 || acres >= FIRE_ACRES.large || (fire.hasOutline && mapped === null)) return THREATS.largeFire;
  return acres < FIRE_ACRES.small ? THREATS.smallFire : THREATS.mediumFire;
}

function isWorseThan(current: Measured[], earlier: Measured): boolean {
  const isNearer = (milesTo: (shape: Measured) => number | undefined): boolean =>
    current.every((shape) => (milesTo(earlier) ?? Infinity) < (milesTo(shape) ?? Infinity) - WORSE_BY_MILES);
  const crossed = current.flatMap(({ fromTrail }) => fromTrail?.stretches ?? []);
  const isStillCrossed = ([from, to]: Stretch): boolean =>
    crossed.some(([first, last]) => first - WORSE_BY_MILES <= from && to <= last + WORSE_BY_MILES);
  return (
    (earlier.inside && !current.some(({ inside }) => inside)) ||
    isNearer(({ reach }) => reach.miles) ||
    isNearer(({ fromWay }) => fromWay?.miles) ||
    isNearer(({ fromSide }) => fromSide?.miles) ||
    !(earlier.fromTrail?.stretches ?? []).every(isStillCrossed)
  );
}

function isOutline({ features, index }: Measured): boolean {
  return features.shape(index) === 'Polygon';
}

function acresCoveredBy(shapes: Measured[]): number | null {
  const outlines = shapes.filter(isOutline);
  if (outlines.length === 0 || adjoining(outlines, boxOfShape, 0).length < outlines.length) return null;
  return round(
    outlines.reduce((acres, { features, index }) => acres + acresOf(features, index), 0),
    3,
  );
}

/** The largest area, or null if the first, that of the current outlines, is unknown. */
function greatestOf([today, ...earlier]: (number | null)[]): number | null {
  return today === null ? null : Math.max(today, ...earlier.map(Number));
}

function hasFreshHeat(shapes: Measured[], heat: Features[], now: number): boolean {
  return shapes.some(({ features, index }) => {
    const outline = outlineOf(features, index);
    return heat.some((detections) =>
      detections.properties.some(
        (detection, at) => isFresh(detection, now) && isAtFire(outline, detections.firstVertex(at)),
      ),
    );
  });
}

function once<T>(work: () => T): () => T {
  let done: [T] | undefined;
  return () => {
    done ??= [work()];
    return done[0];
  };
}
