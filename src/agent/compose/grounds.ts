// Which of a turn's look-ups its reply speaks for. One that the draft does not cite adds nothing, unless the reply
// would otherwise say nothing of what was asked.

import { SearchFailed } from '../../feeds/search.ts';
import { hazardOfType } from '../../hazards/list.ts';
import type { Fact } from '../../languages/fact.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { reportFacts } from '../../report/facts.ts';
import type { Report } from '../../report/report.ts';
import { isWarning } from '../../sms/parts.ts';
import { GROWTH } from '../../sources/growth/growth.ts';
import { showsFire } from '../../store/layer.ts';
import type { Outcome } from '../../tools/dispatch/dispatch.ts';
import { fireReport } from '../../tools/fire-report.ts';
import { generateMap } from '../../tools/generate-map.ts';
import { queryLayer } from '../../tools/query-layer.ts';
import type { Details } from '../../tools/tool.ts';
import { startWatchTool, stopWatchTool } from '../../tools/watch.ts';
import type { Answer, FireTurn } from '../answer.ts';
import type { Checked } from './own-checks.ts';
import { checkOfSearch, checksOfHiker } from './own-checks.ts';

/** A look-up, and what code can say of it. */
export interface Ground {
  facts: Fact[];
  report?: Report;
  /** Set when the draft cites none of it, so that code gives its answer too. */
  isUncited?: boolean;
}

export interface Grounds {
  /** What the reply is about. It gets their warnings and their scope. */
  spoken: Ground[];
  /** The other checks of the hiker, which add only what is upon them or is news. */
  unasked: Checked[];
  /** Set when fires were asked about or looked for, and nothing in the reply speaks of them. */
  lacksFires: boolean;
}

export async function groundsOf({ said, by }: Answer, turn: FireTurn): Promise<Grounds> {
  const { outcomes, reading, placing } = turn;
  const own = await checksOfHiker(turn);
  const cites = (facts: Fact[]): boolean => facts.some((fact) => said.some((piece) => fact.is(piece)));
  const isCited = ({ refs, details }: Outcome): boolean => cites([...refs.values(), ...details.facts]);
  const cited = outcomes.filter(isCited);
  const spoken: Ground[] = [
    ...own.filter(({ facts, count, scope }) =>
      cites([...facts, ...(count ? [count] : []), ...[...scope.values()].flat()]),
    ),
    ...cited.map(({ details }) => details),
  ];
  const isSilent = spoken.length === 0;

  const done = outcomes.filter(({ details }) => !details.error);
  const lookedFor = outcomes.filter((outcome) => isOfHazards(outcome) || outcome.name === fireReport.name);
  const needsFires = reading.asksAboutFires || (isSilent && lookedFor.length > 0);
  const tellsFires = (): boolean =>
    spoken.some(({ report }) => report) ||
    cited.some((outcome) => TELL_OF_FIRES.includes(outcome.name) && !outcome.details.error);
  if (by === 'model' && needsFires && !tellsFires()) {
    const search =
      lookedFor.findLast(({ details: { layer, error } }) => layer || error instanceof SearchFailed) ??
      done.findLast(({ details: { map } }) => map?.layerTypes.some((type) => showsFire({ type })));
    const standIn =
      done.findLast(({ details }) => details.report)?.details ??
      (search ? await checkOfSearch(search, turn) : lookedFor.length === 0 && own[0]);
    if (standIn) spoken.push({ ...standIn, isUncited: true });
  }
  const last = outcomes.findLast(
    ({ name, details }) => details.facts.some(({ role }) => role === 'answer') && !ACT.includes(name),
  );
  if (by === 'model' && spoken.length === 0 && last) spoken.push({ ...last.details, isUncited: true });

  // Someone who says where they are and asks about fires is told of the way ahead, wherever the responder looked.
  const [here] = own;
  const isPlaced = !!reading.hiker && !!placing.learned.position && reading.asksAboutFires;
  const isSpokenOf = ({ report }: Checked): boolean =>
    spoken.some((each) => isSameSpot(each.report?.subject.spot?.point, report.subject.spot?.point));
  if (here && isPlaced && !isSpokenOf(here) && !tellsFires()) spoken.push(here);

  const rest = outcomes.filter((outcome) => !spoken.some(({ facts }) => facts === outcome.details.facts));
  const isWarned = spoken.some(({ report }) => report && report.status !== 'ok');
  const failures = isWarned ? [] : rest.filter(({ details }) => details.status !== 'ok');
  return {
    spoken: [
      ...spoken,
      // What was done is always said, and so is what failed.
      ...rest
        .filter(({ name }) => ACT.includes(name) && done.some((each) => each.name === name))
        .map(({ details }) => ({
          ...details,
          facts: details.facts.filter(({ role }) => role !== 'further'),
          isUncited: true,
        })),
      ...failures.map(({ details }) => ({ facts: faultsOf(details) })),
    ],
    unasked: own.filter((each) => !spoken.some(({ facts }) => facts === each.facts)),
    lacksFires: needsFires && !tellsFires() && !failures.some(isOfHazards),
  };
}

/** Tools that change something for the hiker. */
const ACT = [generateMap.name, startWatchTool.name, stopWatchTool.name];
/** Besides reports. */
const TELL_OF_FIRES = [queryLayer.name, GROWTH.name];

function isOfHazards({ details: { layerType = '' } }: Outcome): boolean {
  const hazard = hazardOfType(layerType);
  return showsFire({ type: layerType }) || (!!hazard && !hazard.source.hasMore);
}

function faultsOf({ report, facts }: Details): Fact[] {
  const warning = report && reportFacts(report).warning;
  return warning ? [warning] : facts.filter(isWarning);
}
