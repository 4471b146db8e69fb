// The words of an alert. They are the report's own sentences, under a line that says why they came.

import { fireName } from '../hazards/fire/sentences.ts';
import { Fact, fixedFact } from '../languages/fact.ts';
import { inSentence, wordsFor } from '../languages/words.ts';
import { IN_DANGER, stampOf } from '../report/facts.ts';
import type { Report } from '../report/report.ts';
import { toParts } from '../sms/parts.ts';
import type { Memory } from '../store/session.ts';
import type { Watch } from '../store/watch.ts';
import { HOUR } from '../time.ts';
import type { News } from './news.ts';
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
  const facts = [
    ...stampOf(report?.origin),
    news.length > 0 && fixedFact('stamp', 'watchAlert'),
    ...news.flatMap((each, at) => [
      each.fact.as(at === 0 ? 'danger' : 'also'),
      at === 0 && (each.kind === 'inside' || each.isAtHand) && isFollowing(watch) && IN_DANGER,
      whyOf(each),
      each.fact.sequel,
    ]),
    turn && new Fact('danger', leads[turn]),
    ...(turn === 'expired' && news.length === 0 ? [] : faults),
    turn === 'restored' && news.length === 0 && !isInDoubt && fixedFact('scope', 'nothingNewToTell'),
    news.length > 0 && age > HOUR && new Fact('scope', () => words.oldPosition(name, words.ago(age))),
    turn !== 'expired' && fixedFact('aside', 'howToStopWatch'),
  ].filter((fact) => !!fact);
  const lines = facts.map((fact) => ({ text: fact.sentence(words), role: fact.role, fact }));
  const { parts, sent } = toParts(lines, memory.device ?? 'phone');
  return { parts, sent: news.filter(({ fact }) => sent.some((line) => line.fact.is(fact))) };
}

function whyOf({ kind, fire, milesCloser }: News): Fact | undefined {
  if (!fire || !milesCloser || kind !== 'closer') return undefined;
  return new Fact('further', (words) => `${fireName(fire, words)} ${words.closer(words.distance(milesCloser))}.`);
}
