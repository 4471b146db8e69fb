// What can be said of which lists were checked. No list can show that a trail is open, or that no order stands.
import type { Box, LonLat } from '../../geo/box.ts';
import { Fact, housekeeping } from '../../languages/fact.ts';
import { inSentence, type Words } from '../../languages/words.ts';
import type { RANKS } from '../../sms/parts.ts';
import { hasAnswered, oldestAsOf, type SourceReport } from '../../status.ts';
import { listOf } from '../../text.ts';
import { type OrderKind, type OrderList, sourceNameOf } from './lists.ts';
import { groundOf, holds } from './territory.ts';

export interface Coverage {
  topic: OrderKind<unknown>['topic'];
  /** Those that answered for some of the ground. */
  checked: SourceReport[];
  /** Those that did not answer in full, or at all. */
  failed: SourceReport[];
  /** Set when some of the ground is no list's: the land that was checked. */
  onlyIn?: string[];
  agencyOf(source: SourceReport, words: Words): string;
}

const STEPS = 4;

/** Points that stand for an area. */
export function pointsOver([west, south, east, north]: Box): LonLat[] {
  const steps = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);
  return steps.flatMap((across) =>
    steps.map((up): LonLat => [west + (east - west) * across, south + (north - south) * up]),
  );
}

/** `ground` is what was asked about. A file, saved or a user's own, is taken to speak for all of it. */
export function coverageOf(
  { topic, lists }: OrderKind<unknown>,
  sources: SourceReport[],
  ground: LonLat[],
  trailKey?: string,
): Coverage {
  const listFor = ({ name }: SourceReport): OrderList<unknown> | undefined =>
    lists.find((list) => sourceNameOf(list, topic) === name);
  const asked = sources.filter(({ status }) => status !== 'not-checked' && status !== 'no-coverage');
  const here = asked
    .flatMap((source) => listFor(source) ?? [])
    .filter((list) => ground.some((point) => holds(list, point, trailKey)));
  const isListed = (point: LonLat): boolean => here.some((list) => holds(list, point, trailKey));
  return {
    topic,
    checked: asked.filter((source) => hasAnswered(source) && [undefined, ...here].includes(listFor(source))),
    failed: asked.filter(({ status }) => status !== 'ok'),
    onlyIn: here.length > 0 && !ground.every(isListed) ? here.flatMap(groundOf) : undefined,
    agencyOf(source, words) {
      if (source.name.startsWith('SAMPLE ')) return words.theSample.toLowerCase();
      return (
        listFor(source)?.agency ?? (source.name.startsWith('Saved ') ? words.theSavedList : inSentence(source.name))
      );
    },
  };
}

/** Whether finding no order means that the lists hold none there. */
export function isChecked({ checked, failed }: Coverage): boolean {
  return checked.length > 0 && failed.length === 0;
}

function agenciesIn({ agencyOf }: Coverage, sources: SourceReport[], words: Words): string {
  return listOf([...new Set(sources.map((source) => agencyOf(source, words)))], words.and);
}

/** What was not checked, and why. Nothing, if all the ground was. */
export function gapFacts(coverage: Coverage, now: number): Fact[] {
  const { topic, checked, failed, onlyIn } = coverage;
  const having = (status: SourceReport['status']): SourceReport[] =>
    failed.filter((source) => source.status === status);
  const about = (sources: SourceReport[], say: (words: Words, agencies: string) => string): Fact | false =>
    sources.length > 0 && new Fact('mustTell', (words) => say(words, agenciesIn(coverage, sources, words)));
  const [down, old, partial] = [having('unavailable'), having('stale'), having('partial')];
  const age = now - Date.parse(oldestAsOf(old) ?? '');
  return [
    about(down, (words, agencies) => words.ordersDown(words.topics[topic], agencies)),
    about(old, (words, agencies) => words.ordersOld(words.topics[topic], words.ago(age), agencies)),
    about(partial, (words, agencies) => words.ordersPartial(words.topics[topic], agencies)),
    checked.length === 0 && down.length === 0 && NOT_CHECKED[topic],
    checked.length > 0 &&
      !!onlyIn &&
      housekeeping('scope', (words) => words.ordersOnlyIn(words.topics[topic], onlyIn.join('/'))),
  ].filter((fact) => !!fact);
}

const NOT_CHECKED = {
  closures: housekeeping('mustTell', (words) => words.ordersNotChecked(words.topics.closures)),
  evacuations: housekeeping('scope', (words) => words.ordersNotChecked(words.topics.evacuations)),
};

/** Which lists were checked, and how little that shows. */
export function checkedFact(coverage: Coverage, rank: keyof typeof RANKS): Fact | false {
  const { topic, checked } = coverage;
  return (
    checked.length > 0 && housekeeping(rank, (words) => words.onlyChecked[topic](agenciesIn(coverage, checked, words)))
  );
}
