// What code says of how it took a text. A position that was misread, or a question that went unchecked, must be plain to see.

import { milesBetween } from '../../geo/measure.ts';
import { Fact, fixedFact } from '../../languages/fact.ts';
import { inSentence, type Words } from '../../languages/words.ts';
import { describePoint } from '../../places/coordinates/coordinates.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { OLD_POSITION, reportFacts } from '../../report/facts.ts';
import type { Report } from '../../report/report.ts';
import { HOUR } from '../../time.ts';
import { knownTrail, shortNameOf } from '../../trails/list.ts';
import { followed, isFollowing } from '../../watch/watched.ts';
import type { FireTurn } from '../answer.ts';
import { STOCK } from '../model/draft.ts';
import { hasLookedForFires, hasMappedFires } from './own-checks.ts';

export const FIRES_NOT_CHECKED = fixedFact('mustTell', 'firesNotChecked');

export function note(say: (words: Words) => string): Fact {
  return new Fact('scope', say);
}

/** `close` is the report of a fire close to the hiker, if one is being told. */
export function notesOn(turn: FireTurn, reports: Report[], close?: Report): Fact[] {
  const { reading } = turn;
  const isAnswered = reports.length > 0 || hasMappedFires(turn);
  const isUnchecked = !isAnswered && !close && (reading.asksAboutFires || hasLookedForFires(turn));
  return [
    ...(close ? [...reportFacts(close).scope.values()].flat() : []),
    isUnchecked && FIRES_NOT_CHECKED,
    isLeftWaiting(turn) && STOCK.cannot_watch,
    watchNote(turn),
    ...positionNotes(turn, close ? [...reports, close] : reports),
  ].filter((fact) => !!fact);
}

/** Whoever asked to be texted later, and will not be, would take the silence for good news. */
function isLeftWaiting({ reading, outcomes }: FireTurn): boolean {
  const tries = outcomes.filter(({ name }) => name === 'start_watch');
  const isAsked = tries.length > 0 || (reading.request.says('watch') && !reading.request.says('stopWatching'));
  return isAsked && tries.every(({ details: { error } }) => error && error.code !== 'watch-refused');
}

/** A question about another place or direction can be taken for the hiker's own, and their watch goes with it. */
function watchNote({ session: { watches, memory }, outcomes, now }: FireTurn): Fact | false {
  const stored = watches?.find((watch) => isFollowing(watch) && watch.expiresAt > now);
  if (!stored?.place?.point || outcomes.some(({ name }) => name === 'stop_watch')) return false;
  const { name, place, heading } = followed(stored, memory);
  const hasTurned = !!heading && heading !== stored.heading;
  const hasLeft = milesBetween(stored.place.point, place?.point ?? stored.place.point) > stored.radiusMiles;
  return (
    (hasTurned || hasLeft) &&
    new Fact('mustTell', (words) =>
      words.watchMoved([inSentence(name, 40), heading && words.bound[heading]].filter(Boolean).join(', ')),
    )
  );
}

function positionNotes({ reading, placing, session, now }: FireTurn, reports: Report[]): (Fact | false)[] {
  const { hiker, assumed, hasUnreadLink, assumedTrail } = reading;
  const { position, heading, trail } = session.memory;
  const corrected = !!assumed && note((words) => words.assumed[assumed]);
  const unplaced = placing.isUnplaced && note((words) => (position ? words.notPlacedButDevice : words.notPlaced));
  if (!position) return [corrected, reading.isReadByModel && unplaced];

  const name = inSentence(position.name ?? describePoint(position.point));
  const isMeasuredFrom = reports.some(({ subject }) => isSameSpot(subject.spot?.point, position.point));
  const mile = hiker && 'mile' in hiker && position.name ? hiker.mile : undefined;
  const count = knownTrail(trail)?.count;
  // Someone who walks against the miles may be counting from their own start, unless their device agrees.
  const isAgainstMiles = mile !== undefined && !!count && mile < count.miles && !!heading && heading !== count.towards;
  return [
    isMeasuredFrom && hasUnreadLink && note((words) => words.onlyALink),
    (isMeasuredFrom || reading.isReadByModel) && unplaced,
    isMeasuredFrom &&
      now - position.at > HOUR &&
      new Fact('scope', (words) => words.oldPosition(name, words.ago(now - position.at)), { key: OLD_POSITION }),
    !isMeasuredFrom && !!hiker && placing.isNew && note((words) => words.youAreAt(name)),
    !!assumedTrail && mile !== undefined && note((words) => words.assumedTrail(shortNameOf(assumedTrail))),
    corrected,
    isAgainstMiles &&
      !reading.fix &&
      note((words) => {
        const [from, to] = [count.from, count.to].map((end) => words.trailEnds[end] ?? end);
        return words.countedFrom(from, to, mile, Math.round(count.miles - mile));
      }),
  ];
}
