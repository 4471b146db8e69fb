import { hasFailed, oldestAsOf, type SourceReport, type Status } from '../../status.ts';
import { listOf } from '../../text.ts';
import type { Phrases } from './english.ts';

export interface Caution {
  status: Status;
  sources: SourceReport[];
  /** What was asked about. */
  place?: string;
  now: number;
}

/** The warning that leads an answer that is not whole. Code writes it, whoever wrote the rest. */
export function cautionOf({ status, sources, place, now }: Caution, words: Phrases): string {
  const having = (...statuses: Status[]): SourceReport[] =>
    sources.filter((source) => statuses.includes(source.status as Status));
  if (status === 'ok') return '';
  if (status === 'no-coverage') return words.noCoverage(place);
  if (status === 'unavailable') return words.unavailable(place, agenciesOf(having('unavailable'), words));

  const old = having('stale');
  const missing = new Set(
    sources.filter((source) => hasFailed(source) && !old.includes(source)).map((source) => kindOf(source, words)),
  );
  return [
    old.length > 0 && words.stale(words.ago(now - Date.parse(oldestAsOf(old) ?? '')), agenciesOf(old, words)),
    (missing.size > 0 || old.length === 0) && words.partial(listOf([...missing], words.and) || words.kinds.outlines),
  ]
    .filter(Boolean)
    .join(' ');
}

/** A feed's name starts with its agency. A file has no credit, and goes by its whole name. */
export function agenciesOf(sources: SourceReport[], words: Phrases): string {
  const names = sources.map(({ name, credit }) => (credit ? name.split(' ')[0] : name));
  return listOf([...new Set(names.map((name) => (name === 'SAMPLE' ? words.theSample : name)))], words.and);
}

function kindOf({ name, status }: SourceReport, { kinds, allOf }: Phrases): string {
  if (name.startsWith('CWFIS')) return kinds.canada;
  const heatOrOutlines = /^FIRMS|heat/.test(name) ? kinds.heat : kinds.outlines;
  const kind = name.endsWith('incidents') ? kinds.incidents : heatOrOutlines;
  return status === 'partial' ? allOf(kind) : kind;
}
