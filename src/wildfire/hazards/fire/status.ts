// How far the search for fires and heat can be trusted, and the warning that opens an incomplete answer.

import type { SourceReport, Status } from '../../../base/status.ts';
import { combinedStatus, hasAnswered, hasFailed, oldestAsOf } from '../../../base/status.ts';
import { listOf } from '../../../base/text.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { agenciesOf } from '../../assess/gaps.ts';
import type { Assessment } from '../../assess/hazard.ts';
import { checkOf } from '../../assess/hazard.ts';
import { nameOfSubject } from '../../assess/wording.ts';
import { HEAT } from '../heat/hazard.ts';
import { FIRE } from './hazard.ts';

/** The status of fires and heat together. With no fire list, heat alone makes it only partial. */
export function searchStatusOf(assessment: Assessment): Status {
  const [fires, heat] = [FIRE, HEAT].map((hazard) => checkOf(hazard, assessment).sources);
  const status = combinedStatus(fires);
  if (status === 'unavailable') return heat.some(hasAnswered) ? 'partial' : status;
  if (status !== 'ok' || !heat.some(hasFailed)) return status;
  return combinedStatus(heat) === 'stale' ? 'stale' : 'partial';
}

/** Whether some of the land that was asked about lay beyond what was searched. */
export function isPartlyChecked(assessment: Assessment): boolean {
  const status = searchStatusOf(assessment);
  if (status === 'no-coverage' || status === 'unavailable') return false;
  return checkOf(FIRE, assessment).extent.isPartial || assessment.warnings.some(({ code }) => code === 'coverage-edge');
}

/** The warning on the search, and then on any faulty input file or trail. Empty if all is well. */
export function assessmentWarning(assessment: Assessment, words: Words): string {
  const { inputFaults, subject, now } = assessment;
  const { sources, extent } = checkOf(FIRE, assessment);
  const ofSearch = searchWarning(
    {
      status: searchStatusOf(assessment),
      sources: [...sources, ...checkOf(HEAT, assessment).sources.map((each) => ({ ...each, holds: 'heat' as const }))],
      place: extent.isTrailMissed ? subject.trail?.name : nameOfSubject(subject),
      now,
    },
    words,
  );
  if (inputFaults.length === 0) return ofSearch;
  const ofInputs = inputFaults.every((fault) => fault.status === 'stale') ? words.oldTrail : words.partialInput;
  return [ofSearch, ofInputs].filter(Boolean).join(' ');
}

interface SearchToWarnOf {
  status: Status;
  sources: SourceReport[];
  /** What was asked about. */
  place?: string;
  now: number;
}

/**
 * The warning for a failed, stale or partial search. Code writes it, even when the model writes the rest of the reply.
 */
export function searchWarning({ status, sources, place, now }: SearchToWarnOf, words: Words): string {
  const having = (wanted: Status): SourceReport[] => sources.filter((source) => source.status === wanted);
  if (status === 'ok') return '';
  if (status === 'no-coverage') return words.noCoverage(place);
  if (status === 'unavailable') return words.unavailable(place, agenciesOf(having('unavailable'), words));

  const old = having('stale');
  const failed = sources.filter((source) => hasFailed(source) && !old.includes(source));
  const hasCanadasList = sources.some(
    (each) => each.country === 'CA' && each.holds === 'incidents' && !failed.includes(each),
  );
  function kindOf({ country, holds = 'outlines', status }: SourceReport): string {
    if (country === 'CA' && !hasCanadasList) return words.kinds.canada;
    return status === 'partial' ? words.allOf(words.kinds[holds]) : words.kinds[holds];
  }
  const missing = [...new Set(failed.map(kindOf))];
  return [
    old.length > 0 && words.stale(words.ago(now - Date.parse(oldestAsOf(old) ?? '')), agenciesOf(old, words)),
    (missing.length > 0 || old.length === 0) && words.partial(listOf(missing, words.and) || words.kinds.outlines),
  ]
    .filter(Boolean)
    .join(' ');
}
