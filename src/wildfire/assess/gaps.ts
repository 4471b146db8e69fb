// The words for a list that was not checked, or not in full.

import type { SourceReport, Status } from '../../base/status.ts';
import { oldestAsOf } from '../../base/status.ts';
import { capitalised, listOf } from '../../base/text.ts';
import { Fact } from '../../engine/facts/fact.ts';
import type { Words } from '../../engine/facts/words.ts';
import { inSentence } from '../../engine/facts/words.ts';
import type { Topic } from '../languages/words.ts';

export interface ListsChecked {
  /** The sources that answered for at least part of the subject. */
  checked: SourceReport[];
  /** The sources that failed, wholly or in part. */
  failed: SourceReport[];
  /** Set when no list covers part of the subject: the names of the states or trails that were checked. */
  onlyIn?: string[];
}

/** Facts that say what was not checked, and why. Empty if everything was. */
export function gapFacts(topic: Topic, { checked, failed, onlyIn }: ListsChecked, now: number): Fact[] {
  const having = (status: Status): SourceReport[] => failed.filter((source) => source.status === status);
  const about = (status: Status, say: (words: Words, topic: string, agencies: string) => string): Fact | false =>
    having(status).length > 0 &&
    new Fact('also', (words) => say(words, capitalised(words.topics[topic]), agenciesOf(having(status), words)), {
      key: `${topic} ${status}`,
    });
  const age = now - Date.parse(oldestAsOf(having('stale')) ?? '');
  return [
    about('unavailable', (words, ...names) => words.ordersDown(...names)),
    about('stale', (words, name, agencies) => words.ordersOld(name, words.ago(age), agencies)),
    about('partial', (words, ...names) => words.ordersPartial(...names)),
    checked.length + having('unavailable').length === 0 && notChecked(topic),
    checked.length > 0 && !!onlyIn && notChecked(topic, onlyIn.join('/')),
  ].filter((fact) => !!fact);
}

export const PARTLY_CHECKED = groundNotChecked('partly checked', (words) => words.partOfArea);
export const TRAILS_NOT_CHECKED = groundNotChecked('trails not checked', (words) => words.topics.trails);

function groundNotChecked(key: string, item: (words: Words) => string): Fact {
  return new Fact('scope', (words) => words.notChecked([item(words)]), { key, series: { of: 'notChecked', item } });
}

/** Says that a topic was not checked: at all, or outside the land that `outside` names. */
export function notChecked(topic: Topic, outside?: string): Fact {
  // Alone, "heat" could be the weather.
  const nameIn = (words: Words): string =>
    topic === 'heat' && !words.isBrief ? words.satelliteHeat : words.topics[topic];
  const item = (words: Words): string => (outside ? words.outside(nameIn(words), outside) : nameIn(words));
  return new Fact('scope', (words) => words.topicNotChecked(capitalised(item({ ...words, isBrief: false }))), {
    key: `${topic} not checked outside ${outside}`,
    series: { of: 'notChecked', item },
  });
}

/**
 * Warns that lists can miss things: none proves that a trail is open, or that nothing burns. `alone` is the wording for
 * when this fact is the whole answer.
 */
export function listCanMiss(topic: Topic, alone?: (words: Words) => string): Fact {
  const item = (words: Words): string => words.topics[topic];
  return new Fact('scope', alone ?? ((words) => words.listsCanMiss([item(words)])), {
    key: `${topic} can be missing`,
    series: { of: 'listsCanMiss', item },
  });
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
