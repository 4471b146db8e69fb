// Notes on how a text was understood. A misread position, or a question that went unchecked, must be plain to see.

import { HOUR } from '../../base/time.ts';
import { Fact, fixedFact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { LonLat } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { describePoint } from '../../places/coordinates/coordinates.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { knownTrail } from '../../places/trails/list.ts';
import { ROUTINE } from '../assess/fact-traits.ts';
import { OLD_POSITION } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import { followed, isFollowing, watchesOn } from '../watch/watched.ts';
import type { FireTurn } from './fire-turn.ts';
import { STOCK } from './prompt.ts';

export const FIRES_NOT_CHECKED = fixedFact('also', 'firesNotChecked');

export const POSITION_ECHO = 'position said back';

/** `reports` are those that the reply tells something of. */
export function notesOn(turn: FireTurn, reports: Report[]): Fact[] {
  return [
    isLeftWaiting(turn) && STOCK.cannot_watch.as('also'),
    watchNote(turn),
    ...positionNotes(turn, reports),
  ].filter((fact) => !!fact);
}

/** Whoever asked to be texted later, and will not be, would take the silence for good news. */
function isLeftWaiting({ reading, outcomes, session }: FireTurn): boolean {
  const tries = outcomes.filter(({ name }) => name === 'start_watch');
  const { says } = reading.request;
  const isAsked = tries.length > 0 || (says('watch') && !says('stopWatching') && watchesOn(session).length === 0);
  return isAsked && tries.every(({ details: { error } }) => error && error.code !== 'watch-refused');
}

/**
 * Says so when a watch has moved or turned with the hiker, as a question about another place or direction may have been
 * misread as their own.
 */
function watchNote({ session: { watches, memory }, outcomes, now }: FireTurn): Fact | false {
  const stored = watches?.find((watch) => isFollowing(watch) && !watch.endedAt && watch.expiresAt > now);
  if (!stored?.place?.point || outcomes.some(({ name }) => name === 'stop_watch')) return false;
  const { name, place, heading } = followed(stored, memory);
  const hasTurned = !!heading && heading !== stored.heading;
  const hasLeft = milesBetween(stored.place.point, place?.point ?? stored.place.point) > stored.radiusMiles;
  return (
    (hasTurned || hasLeft) &&
    new Fact('also', (words) =>
      words.watchMoved([inSentence(name, 40), heading && words.bound[heading]].filter(Boolean).join(', ')),
    )
  );
}

function positionNotes({ reading, placing, session, now }: FireTurn, reports: Report[]): (Fact | false)[] {
  const { hiker, assumed, hasUnreadLink, assumedTrail, fix } = reading;
  const { position, heading, trail } = session.memory;
  const note = (say: (words: Words) => string): Fact => new Fact('scope', say);
  const corrected = !!assumed && note((words) => words.assumed[assumed]);
  const unplaced =
    placing.isUnplaced &&
    new Fact(position ? 'also' : 'scope', (words) => (position ? words.notPlacedButDevice : words.notPlaced), {
      key: position ? undefined : STOCK.where.key,
    });
  // With no position, a report's own lines name the place that it is of.
  if (!position) return [corrected, reading.isReadByModel && reports.length === 0 && unplaced];

  const name = inSentence(position.name ?? describePoint(position.point));
  const isFrom = (point?: LonLat): boolean => reports.some(({ subject }) => isSameSpot(subject.spot?.point, point));
  const isMeasuredFrom = isFrom(position.point);
  const mile = hiker && 'mile' in hiker && position.name ? hiker.mile : undefined;
  // Their own digits leave no doubt. A name, or a mile in words, may have been taken for another place.
  const isInDoubt = !!hiker && 'location' in hiker && !!position.name && (mile === undefined || reading.isMileInWords);
  const count = knownTrail(trail)?.count;
  // Someone who walks towards lower miles may be counting from their own start, unless their device confirms the mile.
  const isAgainstMiles = mile !== undefined && !!count && mile < count.miles && !!heading && heading !== count.towards;
  const age = now - position.at;
  const youAreAt = (words: Words): string => words.youAreAt(name);
  return [
    isMeasuredFrom && hasUnreadLink && note((words) => words.onlyALink),
    (isMeasuredFrom || reading.isReadByModel) && unplaced,
    isMeasuredFrom &&
      age > HOUR &&
      new Fact('scope', (words) => words.oldPosition(name, words.ago(age)), { key: OLD_POSITION }),
    !!hiker && placing.isNew && isInDoubt && new Fact('stamp', youAreAt, { key: POSITION_ECHO }),
    !!hiker &&
      ((placing.isNew && !isMeasuredFrom) || (!!assumedTrail && mile !== undefined)) &&
      new Fact('scope', youAreAt, { key: POSITION_ECHO }),
    !!fix && !isSameSpot(fix, position.point) && isFrom(fix) && note((words) => words.deviceIsAt(describePoint(fix))),
    corrected,
    isAgainstMiles &&
      !fix &&
      new Fact('aside', (words) => words.countedFrom(words.trailEnds[count.from] ?? count.from), {
        key: 'counted from',
        ...ROUTINE,
      }),
  ];
}
