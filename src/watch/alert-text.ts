// The words of an alert. They are the report's own sentences, under a line that says why they came.

import { fireName } from '../hazards/fire/sentences.ts';
import { Fact, housekeeping } from '../languages/fact.ts';
import { inSentence, wordsFor } from '../languages/words.ts';
import { IN_DANGER, stampOf } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import { type Line, RANKS, toParts } from '../sms/parts.ts';
import type { Memory } from '../store/session.ts';
import type { Watch } from '../store/watch.ts';
import { HOUR } from '../time.ts';
import { isUrgent, type News } from './news.ts';
import { isFollowing } from './watched.ts';

export interface Occasion {
  watch: Watch;
  news: News[];
  /** What has become of the watch itself, if that is to be told. */
  turn?: 'blind' | 'restored' | 'expired';
  blindSince: number;
  faults: Fact[];
  /** Set when something has changed that is not yet believed. */
  isInDoubt: boolean;
  report?: Report;
  now: number;
}

/** `sent` is the news that found room. The rest stays untold, and so goes with a later alert. */
export function alertText(occasion: Occasion, memory: Memory): { parts: string[]; sent: News[] } {
  const { watch, news, turn, blindSince, faults, isInDoubt, report, now } = occasion;
  const words = wordsFor(memory);
  const name = inSentence(watch.name, 40);
  const age = now - (watch.placedAt ?? now);
  const leads = {
    blind: () => words.watchBlind(name, words.ago(now - blindSince)),
    restored: () => words.watchRestored(name),
    expired: () => words.watchEnded(name),
  };
  const told = new Map(news.map((each, at) => [each, { ...each.fact.line(words), rank: rankOf(each, at) }]));
  const linesOf = (...facts: (Fact | false | undefined)[]): Line[] =>
    facts.flatMap((fact) => (fact ? fact.line(words) : []));
  const lines = [
    ...linesOf(...stampOf(report?.origin), news.length > 0 && housekeeping('danger', () => words.watchAlert)),
    ...[...told].flatMap(([each, line], at) => [
      line,
      ...linesOf(
        at === 0 && (each.kind === 'inside' || each.isAtHand) && isFollowing(watch) && IN_DANGER,
        whyOf(each),
        each.more,
      ),
    ]),
    ...linesOf(
      turn && new Fact('danger', leads[turn]),
      ...(turn === 'expired' && news.length === 0 ? [] : faults),
      turn === 'restored' && news.length === 0 && !isInDoubt && new Fact('scope', () => words.nothingNewToTell),
      news.length > 0 && age > HOUR && new Fact('scope', () => words.oldPosition(name, words.ago(age))),
      turn !== 'expired' && housekeeping('caveat', () => words.howToStopWatch),
    ),
  ].filter(({ rank }) => rank < RANKS.onRequest);
  const { parts, sent, left } = toParts(lines, memory.device ?? 'phone');
  const isSent = (line?: Line): boolean =>
    sent.some((piece) => piece.line === line) && !left.some((each) => each === line);
  return { parts, sent: news.filter((each) => isSent(told.get(each))) };
}

function rankOf(news: News, place: number): number {
  return place === 0 ? RANKS.danger : isUrgent(news) ? RANKS.mustTell : RANKS.answer;
}

function whyOf({ kind, fire, milesCloser }: News): Fact | undefined {
  if (!fire || !milesCloser || kind !== 'closer') return undefined;
  return new Fact('urgent', (words) => `${fireName(fire, words)} ${words.closer(words.distance(milesCloser))}.`);
}
