// The part of a trail that a section or a state names.
import { UserError } from '../../base/errors.ts';
import { listOf } from '../../base/text.ts';
import { type Box, boxAt, union } from '../../geo/box.ts';
import { initialsOf, type KnownTrail, type Landmark } from './known-trail.ts';
import { TRAILS } from './list.ts';

export interface NamedStretch {
  name: string;
  start: Landmark;
  end: Landmark;
  box: Box;
}

/** What the section and state could mean. None, if neither was named. */
export function stretchesOf(trail: KnownTrail, { state, letter }: { state?: string; letter?: string }): NamedStretch[] {
  const { sections = [], states = {} } = trail;
  const inState = sections.filter((section) => !state || section.state === state);
  if (!letter)
    return state && inState.length > 0
      ? [stretch(`${initialsOf(trail)} ${states[state]}`, inState[0].start, inState[inState.length - 1].end)]
      : [];
  const named = inState.filter((section) => section.letter === letter);
  if (named.length > 0) return named.map(({ name, start, end }) => stretch(name, start, end));
  const lettersIn = Object.entries(states).map(([code, name], at) => {
    const letters = sections.filter((section) => section.state === code).map((section) => section.letter);
    return `${name} ${at === 0 ? 'has sections ' : ''}${letters[0]} to ${letters.at(-1)}`;
  });
  throw new UserError(
    'trail-not-found',
    `The ${initialsOf(trail)} has no Section ${letter}${state ? ` in ${states[state]}` : ''}.`,
    { hint: `${listOf(lettersIn, 'and')}.` },
  );
}

/** The trail between two of its landmarks, in words that a tool takes. */
export function nameBetween(landmarks: Landmark[]): string | undefined {
  const [start, end] = landmarks.toSorted((a, b) => a.mile - b.mile);
  const trail = TRAILS.find((each) => each.landmarks?.includes(start) && each.landmarks.includes(end));
  if (!trail || start === end) return undefined;
  const section = trail.sections?.find((each) => each.start === start && each.end === end);
  return section?.name ?? `${initialsOf(trail)} miles ${start.mile}-${end.mile}`;
}

function stretch(name: string, start: Landmark, end: Landmark): NamedStretch {
  return { name, start, end, box: union(boxAt(start.point), boxAt(end.point)) };
}
