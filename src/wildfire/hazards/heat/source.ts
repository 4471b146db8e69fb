import { capitalised } from '../../../base/text.ts';
import { ageOf, HOUR } from '../../../base/time.ts';
import type { Detection } from '../../../formats/firms-table.ts';
import type { LonLat } from '../../../geo/box.ts';
import type { Features } from '../../../geo/features.ts';
import { mayReach } from '../../../geo/gap.ts';
import type { Outline } from '../../../geo/proximity.ts';
import { USUAL_HOURS } from '../../../toolkit/source.ts';
import { FRESH_HEAT_HOURS } from '../../assess/levels.ts';
import type { LayerDefinition } from '../../feeds/layer-source.ts';
import { skippedField } from '../../feeds/search.ts';
import { FIRMS } from './firms.ts';
import { HOTSPOT_LOOK } from './look.ts';

export const HEAT_SOURCE: LayerDefinition<Features> = {
  name: 'retrieve_hotspot_layer',
  description:
    'Queue recent satellite heat detections around a place. They can show a fire before it has an outline, but are approximate and unconfirmed.',
  kinds: ['hotspots'],
  help: 'satellite heat detections',
  noun: 'heat detections',
  title: 'Heat detections',
  hasHours: true,
  feeds: [FIRMS],
  read: ([{ data, ...outcome }]) => ({ ...outcome, features: data }),
  listing: {
    idOf: (features, index) => String(features.firstVertex(index)),
    fieldsOf: ({ detectedAt, time, frp, confidence }) => ({ detectedAt, time, frp, confidence }),
    isOver: ({ time }, now) => now - Number(time ?? now) > USUAL_HOURS * HOUR,
  },
  look: HOTSPOT_LOOK,
  drawn: 'overTrail',
  describeOne({ features, index }, now, words) {
    const age = ageOf((features.properties[index] as Partial<Detection>).time ?? Infinity, now);
    return {
      name: capitalised(words.topics.heat),
      details: [age === undefined ? words.ageUnknown : words.ago(age), words.unconfirmed],
    };
  },
  describe: ({ sources }) => skippedField(sources),
};

/** A detection of unknown age is not old. */
export function isFresh({ time }: Partial<Detection>, now: number): boolean {
  return (ageOf(time ?? now, now) ?? 0) < FRESH_HEAT_HOURS * HOUR;
}

/** A detection can be this far from the fire that made it. */
const PIXEL_MILES = 0.5;

export function isAtFire(fire: Outline, point: LonLat, miles = PIXEL_MILES): boolean {
  return mayReach(point, fire.box, miles) && (!!fire.nearestWithin(point, miles) || fire.contains(point));
}
