import { type Box, boxAt, centerOf, expand, intersection, type LonLat, union, unionOf } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { measureClosures, measureZones, type Placed } from '../report/measure/orders.ts';
import type { Survey } from '../report/measure/survey.ts';
import { isOrders, type Layer, showsFire } from '../store/layer.ts';
import type { Contents } from './contents.ts';

export interface Frame {
  box: Box;
  /** What to keep in the middle when zooming in: halfway between the hiker or trail and the nearest fire. */
  focus: LonLat;
  /** The nearest point of that fire, for a view too close to hold both. */
  edge?: LonLat;
}

const WORLD: Box = [-180, -60, 180, 75];
const FIRES_CONSIDERED = 8;

/** Further fires come into the frame while it stays within this many times its least size. */
const ROOM_TO_GROW = 2.4;
const MILES_AROUND_A_POINT = 2;

/** The position, trail or place that was asked about, and the nearest fire. Not every feature. */
export function frame(contents: Contents, found: Survey): Frame {
  const subject = withOrders(subjectBox(contents, found), found);
  const everything = boundsOf(contents.layers);
  // A map of growth is of that fire, however long a trail runs past it.
  const grown = contents.layers.find(({ caption }) => caption)?.features.bounds();
  if (grown) {
    const from = found.spot?.point ?? found.trail?.route.locateWithin(centerOf(grown), found.radiusMiles)?.point;
    return around(from ? union(grown, boxAt(from)) : grown);
  }
  if (!subject) return around(everything ?? WORLD);

  const isArea = !found.spot && !found.trail;
  const nearest = found.fires[0] ?? (isArea ? undefined : found.heat[0]);
  // An empty answer shows all the land that was searched.
  if (!nearest)
    return around(
      found.spot && contents.layers.some((layer) => layer.radiusMiles)
        ? union(subject, expand(boxAt(found.spot.point), found.radiusMiles))
        : subject,
    );

  const { from, to } = nearest.reach;
  // The text leads with heat that is nearer than any fire, and always tells of the nearest fire that is wild.
  const heat = isArea ? undefined : found.heat[0];
  const wild = found.fires.find(({ features, index }) => features.properties[index].category !== 'prescribed');
  const told = [nearest, wild, heat && heat.reach.miles < nearest.reach.miles ? heat : undefined];
  const least = told.reduce((box, each) => (each ? union(box, boxAt(each.reach.to)) : box), subject);
  const roomy = Math.max(spanMiles(least), MILES_AROUND_A_POINT * 3) * ROOM_TO_GROW;
  const box = found.fires.slice(0, FIRES_CONSIDERED).reduce((framed, { features, index }) => {
    const grown = union(framed, features.box(index));
    return spanMiles(grown) <= roomy ? grown : framed;
  }, least);
  return { box, focus: centerOf(union(boxAt(from), boxAt(to))), edge: to };
}

function subjectBox({ layers, gaps, asked }: Contents, { spot, trail, area }: Survey): Box | undefined {
  const isGiven = (layer: Layer): boolean => layer.radiusMiles === undefined && !showsFire(layer) && !isOrders(layer);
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

/** With the trail miles under an evacuation order or a closure nearby, which the text tells of. */
function withOrders(subject: Box | undefined, found: Survey): Box | undefined {
  if (!subject || !found.spot) return subject;
  const isTold = ({ covers, distanceMiles }: Placed): boolean =>
    covers.length > 0 && Number(distanceMiles) <= found.radiusMiles;
  const orders = measureZones(found).filter((zone) => zone.level === 'order' && isTold(zone));
  const boxes = [...orders, ...measureClosures(found).filter(isTold).slice(0, 1)]
    .flatMap(({ covers }) => covers)
    .flatMap(({ trail, stretches }) => stretches.map((stretch) => trail.route.boxBetween(...stretch)));
  return unionOf([subject, ...boxes]);
}

function boundsOf(layers: Layer[]): Box | undefined {
  return unionOf(layers.map(({ features }) => features.bounds()).filter((box) => box !== undefined));
}

function around(box: Box): Frame {
  return { box: spanMiles(box) === 0 ? expand(box, MILES_AROUND_A_POINT) : box, focus: centerOf(box) };
}

function spanMiles([west, south, east, north]: Box): number {
  const middle = (south + north) / 2;
  return Math.max(
    milesBetween([west, middle], [Math.min(east, west + 180), middle]),
    milesBetween([west, south], [west, north]),
  );
}
