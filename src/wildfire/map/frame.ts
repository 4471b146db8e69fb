import type { Layer } from '../../engine/store/layer.ts';
import { type Box, boxAt, centerOf, expand, intersection, union, unionOf } from '../../geo/box.ts';
import type { Frame } from '../../maps/cartographer.ts';
import type { Contents } from '../../maps/contents.ts';
import { around, boundsOf, frameOf, MILES_AROUND_A_POINT, spanMiles } from '../../maps/frame.ts';
import type { Assessment, Finding } from '../assess/hazard.ts';
import { isGraver } from '../assess/levels.ts';
import { boxOfShape } from '../assess/measure.ts';
import { inTellingOrder } from '../assess/order.ts';
import type { Subject } from '../assess/subject.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { hazardOf } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';

const FIRES_CONSIDERED = 8;

/** More fires are added to the frame while it stays within this many times the size that it must have. */
const ROOM_TO_GROW = { hiker: 1.7, other: 2.4 };

/** The miles of a hiker's way that are always in view, even with no hazard on them. */
const MILES_OF_WAY = 8;

/**
 * Frames the subject, the way ahead, the finding that the reply leads with, and nearby findings that it must tell. The
 * focus for zooming in lies between the subject and the leading fire.
 */
export function frame(contents: Contents, assessment: Assessment): Frame {
  const { subject } = assessment;
  const { spot, trail, radiusMiles } = subject;
  // A map of growth is of that fire, however long a trail runs past it.
  const grown = contents.layers.find(({ caption }) => caption)?.features.bounds();
  if (grown) {
    const from = spot?.point ?? trail?.route.locateWithin(centerOf(grown), radiusMiles)?.point;
    return around(from ? union(grown, boxAt(from)) : grown);
  }
  const asked = subjectBox(contents, subject);
  if (!asked) return frameOf(contents.layers);

  const isArea = !spot && !trail;
  const placed = inTellingOrder(assessment).filter(
    ({ shapes, hazard }) => shapes.length > 0 && (!isArea || hazard === FIRE),
  );
  const fires = placed.filter(({ hazard }) => hazard === FIRE);
  const lead =
    placed.find(({ isAskedAbout }) => isAskedAbout) ?? placed.find(({ isMustTell }) => isMustTell) ?? fires[0];
  const hasSearch = contents.layers.some((layer) => layer.radiusMiles);
  const withWay = union(asked, wayAhead(subject) ?? asked);
  // With nothing found, the map shows all the land that was searched.
  if (!lead) return around(spot && hasSearch ? union(withWay, expand(boxAt(spot.point), radiusMiles)) : withWay);

  const isNearby = ({ at }: Finding): boolean => !spot || at.milesFromPerson <= radiusMiles;
  const essential = [
    lead,
    ...placed.filter((each) => each.isMustTell && isNearby(each)),
    ...fires.slice(0, 1).filter(isNearby),
  ];
  const least = essential.flatMap((finding) => boxesToShow(finding, subject)).reduce(union, withWay);
  const roomy =
    Math.max(spanMiles(least), MILES_AROUND_A_POINT * 3) * (subject.hiker ? ROOM_TO_GROW.hiker : ROOM_TO_GROW.other);
  const box = fires.slice(0, FIRES_CONSIDERED).reduce((framed, { shapes: [shape] }) => {
    const grown = union(framed, boxOfShape(shape));
    return spanMiles(grown) <= roomy ? grown : framed;
  }, least);
  const { from, to } = (lead.hazard.callouts ? lead : (fires[0] ?? lead)).at.reach;
  return { box, focus: centerOf(union(boxAt(from), boxAt(to))), edge: to };
}

function wayAhead({ trail, hiker }: Subject): Box | undefined {
  if (!trail || !hiker) return undefined;
  const { way, mayBeOn } = hiker;
  return trail.route.boxBetween(
    Math.max(way[0], mayBeOn[0] - MILES_OF_WAY),
    Math.min(way[1], mayBeOn[1] + MILES_OF_WAY),
  );
}

/**
 * What to show of a finding: its nearest edge and, if it is in a hiker's way, the trail up to it. Trail miles that get
 * a label, such as an evacuation order's, are shown whole.
 */
function boxesToShow({ at, hazard, level }: Finding, { trail, hiker }: Subject): Box[] {
  const { reach, met, covers } = at;
  if (!trail || !hiker || !met || !isGraver(level, 'near')) return [boxAt(reach.to)];
  const mile = trail.toMeasured(met.trailMile);
  const labelled = hazard.onTrail?.label
    ? covers.flatMap((each) => each.stretches.map((miles) => each.trail.route.boxBetween(...miles)))
    : [];
  return [
    boxAt(reach.to),
    boxAt(met.reach.to),
    trail.route.boxBetween(Math.min(mile, hiker.mile), Math.max(mile, hiker.mile)),
    ...labelled,
  ];
}

function subjectBox({ layers, gaps, asked }: Contents, { spot, trail, area }: Subject): Box | undefined {
  const isGiven = (layer: Layer): boolean => layer.radiusMiles === undefined && !showsFire(layer) && !hazardOf(layer);
  const given = boundsOf(layers.filter(isGiven));
  const here = spot && expand(boxAt(spot.point), MILES_AROUND_A_POINT);
  // Someone at one place on a long trail wants that place, not the whole trail.
  const isLongTrail = !!trail && spanMiles(trail.route.box) > 60;
  const box =
    here && (isLongTrail || !given)
      ? here
      : (unionOf([here, given].filter((each) => each !== undefined)) ??
        area?.box ??
        asked?.box ??
        gaps.find((gap) => gap.box)?.box);
  const searched = unionOf(
    layers.flatMap((layer) => (layer.type === 'wildfires' && layer.searched ? [layer.searched] : [])),
  );
  return box && ((searched && (isLongTrail || !given) && intersection(box, searched)) || box);
}
