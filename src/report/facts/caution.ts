import type { Words } from '../../languages/words.ts';
import { hasFailed, oldestAsOf, type SourceReport, type Status } from '../../status.ts';
import { listOf } from '../../text.ts';
import type { Report } from '../report.ts';
import { placeOf } from './names.ts';

export interface Caution {
  status: Status;
  sources: SourceReport[];
  /** What was asked about. */
  place?: string;
  now: number;
}

/** The warning that leads an answer that is not whole. Code writes it, whoever wrote the rest. */
export function cautionOf({ status, sources, place, now }: Caution, words: Words): string {
  const having = (...statuses: Status[]): SourceReport[] =>
    sources.filter((source) => statuses.includes(source.status as Status));
  if (status === 'ok') return '';
  if (status === 'no-coverage') return words.noCoverage(place);
  if (status === 'unavailable') return words.unavailable(place, agenciesOf(having('unavailable'), words));

  const old = having('stale');
  const failed = sources.filter((source) => hasFailed(source) && !old.includes(source));
  const hasCanadasList = sources.some((source) => source.name === 'CWFIS incidents' && !failed.includes(source));
  const missing = new Set(
    failed.map((source) =>
      source.name.startsWith('CWFIS') && !hasCanadasList ? words.kinds.canada : kindOf(source, words),
    ),
  );
  return [
    old.length > 0 && words.stale(words.ago(now - Date.parse(oldestAsOf(old) ?? '')), agenciesOf(old, words)),
    (missing.size > 0 || old.length === 0) && words.partial(listOf([...missing], words.and) || words.kinds.outlines),
  ]
    .filter(Boolean)
    .join(' ');
}

export function reportCaution(report: Report, words: Words): string {
  const { searchStatus: status, inputFaults, fireSources, heatSources, checked, found, now } = report;
  const place = checked.isTrailMissed ? found.trail?.name : placeOf(report);
  const ofSearch = cautionOf({ status, sources: [...fireSources, ...heatSources], place, now }, words);
  if (inputFaults.length === 0) return ofSearch;
  return `${ofSearch} ${inputFaults.every((fault) => fault.status === 'stale') ? words.oldTrail : words.partialInput}`.trim();
}

/** A feed's name starts with its agency. A file has no credit, and goes by its whole name. */
export function agenciesOf(sources: SourceReport[], words: Words): string {
  const names = sources.map(({ name, credit }) => (credit ? name.split(' ')[0] : name));
  return listOf([...new Set(names.map((name) => (name === 'SAMPLE' ? words.theSample : name)))], words.and);
}

function kindOf({ name, status }: SourceReport, { kinds, allOf }: Words): string {
  const heatOrOutlines = /^FIRMS|heat/.test(name) ? kinds.heat : kinds.outlines;
  const kind = name.endsWith('incidents') ? kinds.incidents : heatOrOutlines;
  return status === 'partial' ? allOf(kind) : kind;
}
