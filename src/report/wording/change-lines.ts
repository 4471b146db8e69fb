import { listOf } from '../../text.ts';
import type { Change } from '../changes.ts';
import type { FireFacts } from '../fire-facts.ts';
import type { Report } from '../report.ts';
import type { Phrases } from './english.ts';
import { acreage, distance, fireName } from './figures.ts';

const MOST_CHANGES = 3;

/** A sentence for each of the nearest few changes, or one to say that there are none. */
export function changeSentences({ changes, fires, now }: Report, words: Phrases): string[] {
  if (!changes?.since) return [];
  const gone = changes.noLongerListed
    .slice(0, MOST_CHANGES)
    .map((name) => fireName({ name, category: 'wildfire' }, words));
  const changed = [
    ...fires.flatMap((fire, at) => describe(fire, changes.fires[at], words) || []).slice(0, MOST_CHANGES),
    ...(gone.length > 0 ? [words.delisted(listOf(gone, words.and))] : []),
  ];
  const isSame = (fire: FireFacts, at: number): boolean =>
    !!changes.fires[at] && (changes.fires[at].sameOutline || !fire.hasOutline);
  if (changed.length === 0 && fires.length > 0 && fires.every(isSame)) changed.push(words.unchanged);
  const ago = words.ago(now - Date.parse(changes.since));
  return changed.map((change) => words.since(ago, change));
}

function describe(fire: FireFacts, change: Change | null, words: Phrases): string {
  if (!change) return '';
  const name = fireName(fire, words);
  if (change.newlyListed) return words.newlyListed(name);
  const { containedPercentBefore: before } = change;
  const [grown, closer, contained] = [change.acresGrown ?? 0, change.milesCloser ?? 0, fire.containedPercent];
  const clauses = [
    grown !== 0 && (grown > 0 ? words.grew : words.shrank)(acreage(Math.abs(grown), words)),
    closer >= 0.1 && words.closer(distance(closer, words)),
    before !== null && contained !== null && before !== contained && words.wasContained(before, contained),
  ].filter((clause) => clause !== false);
  return clauses.length > 0 ? `${name} ${listOf(clauses, words.and)}` : '';
}
