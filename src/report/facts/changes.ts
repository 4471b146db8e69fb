import { Fact } from '../../languages/fact.ts';
import { PLAIN_ENGLISH, type Words } from '../../languages/words.ts';
import { listOf } from '../../text.ts';
import type { Change } from '../measure/changes.ts';
import type { MeasuredFire } from '../measure/fire.ts';
import type { Report } from '../report.ts';
import { fireName } from './names.ts';

const MOST_CHANGES = 3;

/** A sentence for each of the nearest few changes, or one to say that there are none. */
export function changeFacts({ changes, fires, now }: Report): Fact[] {
  if (!changes?.since) return [];
  const age = now - Date.parse(changes.since);
  const since = (rank: 'mustTell' | 'answer' | 'urgent' | 'change', say: (words: Words) => string): Fact =>
    new Fact(rank, (words) => words.since(words.ago(age), say(words)));
  const gone = changes.noLongerListed.slice(0, MOST_CHANGES);
  const goneNames = (words: Words): string[] => gone.map((name) => fireName({ name, category: 'wildfire' }, words));
  const changed = fires
    .map((fire, at) => (words: Words) => describeChange(fire, changes.fires[at], words))
    .filter((say) => say(PLAIN_ENGLISH))
    .slice(0, MOST_CHANGES);
  const isSame = (fire: MeasuredFire, at: number): boolean =>
    !!changes.fires[at] && (changes.fires[at].sameOutline || !fire.hasOutline);
  if (gone.length + changed.length === 0 && fires.length > 0 && fires.every(isSame))
    return [since('urgent', (words) => words.unchanged)];
  return [
    // A fire that just vanished from the reply would be taken to be out.
    ...(gone.length > 0 ? [since('mustTell', (words) => words.delisted(listOf(goneNames(words), words.and)))] : []),
    ...changed.map((say, at) => since(at === 0 ? 'answer' : 'change', say)),
  ];
}

export function describeChange(fire: MeasuredFire, change: Change | null, words: Words): string {
  if (!change) return '';
  const name = fireName(fire, words);
  if (change.newlyListed) return words.newlyListed(name);
  const { containedPercentBefore: before } = change;
  const [grown, closer, contained] = [change.acresGrown ?? 0, change.milesCloser ?? 0, fire.containedPercent];
  const clauses = [
    grown !== 0 && (grown > 0 ? words.grew : words.shrank)(words.area(Math.abs(grown))),
    closer >= 0.1 && words.closer(words.distance(closer)),
    before !== null && contained !== null && before !== contained && words.wasContained(before, contained),
  ].filter((clause) => clause !== false);
  return clauses.length > 0 ? `${name} ${listOf(clauses, words.and)}` : '';
}
