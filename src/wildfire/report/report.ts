import type { Status } from '../../base/status.ts';
import { combinedStatus, hasFailed, wasAsked, worstStatus } from '../../base/status.ts';
import type { Layer } from '../../engine/store/layer.ts';
import type { Assessment } from '../assess/hazard.ts';
import { checkOf } from '../assess/hazard.ts';
import type { Air } from '../conditions/air/air.ts';
import type { Changes } from '../hazards/fire/changes.ts';
import { changesSince } from '../hazards/fire/changes.ts';
import { lacksOutlines } from '../hazards/fire/coverage.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { searchStatusOf } from '../hazards/fire/status.ts';

declare module '../../engine/tools/tool.ts' {
  interface Details {
    report?: Report;
  }
}

/** An assessment, with what a report adds to it. Null is unknown, never zero. */
export interface Report extends Assessment {
  /** Decided by the sources of fires and heat, and by the trails and files. No other hazard affects it. */
  status: Status;
  changes?: Changes;
  air?: Air;
}

/** `earlier` is a copy of the fires, to say what has changed. */
export function toReport(assessment: Assessment, { air, earlier }: { air?: Air; earlier?: Layer } = {}): Report {
  const { sources } = checkOf(FIRE, assessment);
  const ofInputs = assessment.inputFaults.map(({ status }) => (status === 'stale' ? status : 'partial'));
  const isComparable = combinedStatus(sources) === 'ok' && !lacksOutlines(sources);
  return {
    ...assessment,
    status: worstStatus([searchStatusOf(assessment), ...ofInputs]),
    changes: earlier && isComparable ? changesSince(earlier, assessment) : undefined,
    air,
  };
}

/** The hazard layers that an assessment's map needs: the fires, any other with a finding, and any that failed. */
export function layersToShow({ checks, findings }: Assessment): Layer[] {
  return checks.flatMap(({ hazard, layers }) => {
    const isShown = hazard === FIRE || findings.some((finding) => finding.hazard === hazard);
    const shown = layers.filter(({ sources }) => isShown || sources.filter(wasAsked).some(hasFailed));
    return hazard === FIRE ? shown : shown.map((layer) => ({ ...layer, isUnasked: true }));
  });
}
