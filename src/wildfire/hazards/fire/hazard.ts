import type { Hazard } from '../../assess/hazard.ts';
import { place } from '../../assess/placement.ts';
import { noteOn } from '../../assess/wording.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import type { Fire } from './fire.ts';
import { isNewFire } from './fire.ts';
import type { AssessedFire } from './items.ts';
import { fireItems } from './items.ts';
import { BURNING_MILES } from './look.ts';
import { describeContainment, describeFireSize, fireName, fireSentence } from './sentences.ts';
import { FIRE_SOURCE } from './source.ts';

export const FIRE: Hazard<AssessedFire> = {
  name: 'wildfire',
  topic: 'fires',
  source: FIRE_SOURCE,
  items: fireItems,
  sentence: fireSentence,

  row: ({ facts }) => ({
    title: facts.category === 'prescribed' ? `Prescribed burn: ${facts.name}` : fireName(facts, PLAIN_ENGLISH),
    details: [
      describeFireSize(facts, PLAIN_ENGLISH),
      describeContainment(facts, PLAIN_ENGLISH),
      `${facts.hasOutline ? 'mapped' : 'no outline, updated'} ${facts.mappedAt?.slice(0, 10) ?? 'unknown'}`,
    ].join(', '),
  }),

  callouts: {
    ink: '#8c1010',
    of({ shapes, at, facts, lastListedAt }, { subject, now }) {
      const name = lastListedAt ? `${facts.name} (no longer listed)` : nameOnMap(facts, now);
      return shapes.map((shape) => ({
        shape,
        name,
        note: noteOn(shapes.length > 1 ? place([shape], subject) : at, subject),
      }));
    },
    nameBeyond: (properties, now) => nameOnMap(properties as Fire, now),
  },
  onTrail: BURNING_MILES,
};

function nameOnMap(fire: Fire, now: number): string {
  return isNewFire(fire, now) ? `${fire.name} (new)` : fire.name;
}
