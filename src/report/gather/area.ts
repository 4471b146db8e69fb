// Where to search for fires, given a place and the trails around it.

import { hikerOn } from '../../assess/hiker.ts';
import { type Heading, type Viewpoint, viewpointOf } from '../../assess/subject.ts';
import { type Box, unionOf } from '../../geo/box.ts';
import type { Place } from '../../places/find-place.ts';
import type { Layer } from '../../store/layer.ts';

/** A fire on the trail matters wherever the hiker stands, so the search takes in both. */
export function searchArea(
  given: Layer[],
  asked: Place | undefined,
  heading?: Heading,
  walk?: Viewpoint['walk'],
): Place | undefined {
  const trails = given.filter(({ type }) => type === 'trail');
  const around = trails.length > 0 || asked ? trails : given;
  const boxes = stretchAhead(trails, asked, heading, walk) ?? around.map(({ features }) => features.bounds());
  const box = unionOf([asked?.box, ...boxes].filter((each) => each !== undefined));
  return box && { name: around[0]?.title, ...asked, box };
}

function stretchAhead(
  trails: Layer[],
  asked: Place | undefined,
  heading?: Heading,
  walk?: Viewpoint['walk'],
): Box[] | undefined {
  const viewpoint = asked?.point && viewpointOf(trails, { asked });
  const hiker = viewpoint && hikerOn({ ...viewpoint, walk }, heading);
  if (!hiker || !viewpoint.trail) return undefined;
  return [
    viewpoint.trail.route.boxBetween(...hiker.stretch),
    ...(viewpoint.otherTrails ?? []).map(({ route }) => route.box),
  ];
}
