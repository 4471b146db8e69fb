// The words for a list that was not checked, or not in full.

import type { Rank } from '../languages/fact.ts';
import { Fact, housekeeping } from '../languages/fact.ts';
import type { Topic, Words } from '../languages/words.ts';
import { inSentence } from '../languages/words.ts';
import type { SourceReport, Status } from '../status.ts';
import { oldestAsOf } from '../status.ts';
import { listOf } from '../text.ts';

export interface ListsChecked {
  /** Those that answered for some of the subject. */
  checked: SourceReport[];
  /** Those that did not answer in full, or at all. */
  failed: SourceReport[];
  /** Set when some of the subject is no list's: the land that was checked. */
  onlyIn?: string[];
}

/** What was not checked, and why. Nothing, if all was. */
export function gapFacts(
  topic: Topic,
  { checked, failed, onlyIn }: ListsChecked,
  ifUnchecked: Rank,
  now: number,
): Fact[] {
  const having = (status: Status): SourceReport[] => failed.filter((source) => source.status === status);
  const about = (status: Status, say: (words: Words, agencies: string) => string): Fact | false =>
    having(status).length > 0 &&
    new Fact('mustTell', (words) => say(words, agenciesOf(having(status), words)), { key: `${topic} ${status}` });
  const age = now - Date.parse(oldestAsOf(having('stale')) ?? '');
  return [
    about('unavailable', (words, agencies) => words.ordersDown(words.topics[topic], agencies)),
    about('stale', (words, agencies) => words.ordersOld(words.topics[topic], words.ago(age), agencies)),
    about('partial', (words, agencies) => words.ordersPartial(words.topics[topic], agencies)),
    checked.length + having('unavailable').length === 0 &&
      housekeeping(ifUnchecked, (words) => words.ordersNotChecked(words.topics[topic]), `${topic} not checked`),
    checked.length > 0 &&
      !!onlyIn &&
      housekeeping('scope', (words) => words.ordersOnlyIn(words.topics[topic], onlyIn.join('/')), `${topic} ${onlyIn}`),
  ].filter((fact) => !!fact);
}

/** A user's file has no time of its own, and goes by its name. */
export function agencyNames(sources: SourceReport[], words: Words): string[] {
  const nameOf = ({ isInvented, agency, asOf, name }: SourceReport): string =>
    isInvented ? words.theSample : (agency ?? (asOf ? words.theSavedList : inSentence(name)));
  return [...new Set(sources.map(nameOf))];
}

export function agenciesOf(sources: SourceReport[], words: Words): string {
  return listOf(agencyNames(sources, words), words.and);
}
