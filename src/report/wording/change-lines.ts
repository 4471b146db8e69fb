import { type Line, needed } from '../../sms/parts.ts';
import { listOf } from '../../text.ts';
import type { Change } from '../changes.ts';
import type { FireFacts } from '../fire-facts.ts';
import { RANKS } from '../priority.ts';
import type { Report } from '../report.ts';
import type { Phrases } from './english.ts';
import { acreage, distance, fireName } from './figures.ts';

const MOST_CHANGES = 3;

/** A sentence for each of the nearest few changes, or one to say that there are none. */
export function changeLines({ changes, fires, now }: Report, words: Phrases): Line[] {
  if (!changes?.since) return [];
  const gone = changes.noLongerListed
    .slice(0, MOST_CHANGES)
    .map((name) => fireName({ name, category: 'wildfire' }, words));
  const changed = fires.flatMap((fire, at) => describe(fire, changes.fires[at], words) || []).slice(0, MOST_CHANGES);
  const isSame = (fire: FireFacts, at: number): boolean =>
    !!changes.fires[at] && (changes.fires[at].sameOutline || !fire.hasOutline);
  if (gone.length + changed.length === 0 && fires.length > 0 && fires.every(isSame)) changed.push(words.unchanged);
  const ago = words.ago(now - Date.parse(changes.since));
  return [
    // A fire that just vanished from the reply would be taken to be out.
    ...(gone.length > 0 ? [needed(words.since(ago, words.delisted(listOf(gone, words.and))))] : []),
    ...changed.map((change, at) => ({ text: words.since(ago, change), rank: at === 0 ? RANKS.scope : RANKS.change })),
  ];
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
