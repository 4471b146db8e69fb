import type { Nearby } from '../../assess/nearby.ts';
import { acresWithin } from '../../geo/area.ts';
import { overlaps } from '../../geo/box.ts';
import { UNNAMED_FIRE } from '../../hazards/fire/fire.ts';
import { oldestAsOf } from '../../status.ts';
import { isFile, type Layer } from '../../store/layer.ts';
import { round } from '../../text.ts';
import { fireOf } from './fire.ts';
import { type Survey, survey } from './survey.ts';

/** How one fire differs from its earlier copy. Both are measured from where the hiker is now. */
export interface Change {
  newlyListed: boolean;
  sameOutline: boolean;
  acresGrown: number | null;
  milesCloser: number | null;
  containedPercentBefore: number | null;
}

export interface Changes {
  since: string | null;
  /** One for each fire of the survey, or null where the earlier copy did not reach. */
  fires: (Change | null)[];
  /** A fire that left the feed is not thereby out. */
  noLongerListed: string[];
}

export function changesSince(earlier: Layer, current: Layer[], found: Survey): Changes {
  const { spot, trail, sideTracks, sideRoute, unmeasured, places, area, radiusMiles, isWalking } = found;
  const viewpoint = { spot, trail, sideTracks, sideRoute, unmeasured, places, area, isWalking };
  // Twice the radius, or a fire that has spread into range would pass for a new one.
  const before = survey([earlier], { ...viewpoint, radiusMiles: radiusMiles * 2 }).fires;
  const isWithin = ({ searched }: Layer, { features, index }: Nearby): boolean =>
    !!searched && overlaps(searched, features.box(index));
  const wasInRange = ({ reach, sideTrackMiles = Infinity }: Nearby): boolean =>
    Math.min(reach.miles, sideTrackMiles) <= radiusMiles;
  const isGone = (old: Nearby): boolean =>
    current.some((layer) => isFile(layer) || isWithin(layer, old)) &&
    !current.some(({ features }) => features.indices().some((index) => isSameFire(old, { ...old, features, index })));
  return {
    since: oldestAsOf(earlier.sources),
    fires: found.fires.map((fire) => {
      const old = before.find((each) => isSameFire(each, fire));
      if (old) return compare(old, fire, !!(spot || trail));
      return isWithin(earlier, fire) ? NEWLY_LISTED : null;
    }),
    noLongerListed: before.filter((old) => wasInRange(old) && isGone(old)).map((old) => fireOf(old).name),
  };
}

const NEWLY_LISTED: Change = {
  newlyListed: true,
  sameOutline: false,
  acresGrown: null,
  milesCloser: null,
  containedPercentBefore: null,
};

function isSameFire(a: Nearby, b: Nearby): boolean {
  const [one, other] = [fireOf(a), fireOf(b)];
  if (one.irwinId && other.irwinId) return one.irwinId === other.irwinId;
  if (one.id && other.id) return one.id === other.id;
  const isOverlapping = overlaps(a.features.box(a.index), b.features.box(b.index));
  // A Canadian outline gains or loses its name as the agencies' list changes.
  if (isCanadianOutline(a) && isCanadianOutline(b)) return isOverlapping;
  return one.name === other.name && (one.name !== UNNAMED_FIRE || isOverlapping);
}

function isCanadianOutline({ features, index }: Nearby): boolean {
  return features.properties[index].agency === 'CWFIS' && features.shape(index) === 'Polygon';
}

function compare(old: Nearby, fire: Nearby, hasDistance: boolean): Change {
  const [before, now] = [fireOf(old), fireOf(fire)];
  const [mappedBefore, mappedNow] = [old, fire].map(({ features, index }) =>
    features.shape(index) === 'Polygon' ? acresWithin(features.parts(index)) : null,
  );
  const growths = [
    [before.acres, now.acres],
    [mappedBefore, mappedNow],
  ].flatMap(([from, to]) => (from === null || to === null ? [] : round(to - from, 1)));
  const closer = round(old.reach.miles - fire.reach.miles, 3);
  return {
    newlyListed: false,
    sameOutline: mappedNow !== null && mappedNow === mappedBefore && closer === 0,
    // The reported size often lags behind the outline.
    acresGrown: growths.find((acres) => acres !== 0) ?? growths[0] ?? null,
    milesCloser: hasDistance ? closer : null,
    containedPercentBefore: before.containedPercent,
  };
}
