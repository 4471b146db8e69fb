// What code adds to a draft: what must be told, was not cited, and is news to this person.

import type { Fact } from '../../engine/facts/fact.ts';
import { isWarning } from '../../engine/sms/parts.ts';
import type { Finding } from '../assess/hazard.ts';
import { isGraver } from '../assess/levels.ts';
import { CLOSE_MILES, isDaysAway } from '../assess/order.ts';
import { NONE_CROSS } from '../hazards/fire/scope.ts';
import { ABOUT_FIRES } from '../read/grammar/parse.ts';
import { hazardsIn } from '../read/reading.ts';
import { IN_DANGER, reportFacts } from '../report/facts.ts';
import { isNews } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import type { FireTurn } from './fire-turn.ts';
import type { LookUpFacts } from './grounds.ts';
import type { Checked } from './own-checks.ts';

/**
 * The facts to add from a look-up that the reply is about. Lesser findings wait for MORE, and those told lately are
 * left out.
 */
export function besideDraft({ facts, isUncited }: LookUpFacts, { reading, session, now }: FireTurn): Fact[] {
  const isAskedOutright = reading.request.says(...ABOUT_FIRES) && !reading.request.says('watch');
  const gravest = facts.find((fact) => fact.standing && fact.role !== 'more');
  return facts.flatMap((fact) => {
    // A draft that cites nothing still gets the look-up's own answer.
    if (isUncited && (fact === gravest || fact.role === 'answer' || (isAskedOutright && isWarning(fact))))
      return isWarning(fact) ? fact : fact.as('answer');
    // Whoever asks about fires would take silence on the gravest for its end.
    if (isAskedOutright && fact === gravest && isWarning(fact)) return fact;
    // Whether the scope is repeated depends on the whole reply, so the composer decides.
    if (fact.role === 'scope') return fact;
    if (fact.role !== 'danger' && (fact.standing || fact.isRoutine) && !isNews(fact, session, now)) return [];
    if (fact.standing && fact.role === 'answer') return fact.as('also');
    if (fact.role === 'further')
      return isUncited || fact.standing ? fact.as(isUncited && !gravest ? 'further' : 'more') : [];
    return isWarning(fact) || (fact.role === 'more' && !NONE_CROSS.is(fact)) ? fact : [];
  });
}

/** What a query's answer must not leave out: whatever is upon the place or in its way. */
export function besideQuery({ told }: Checked, draft: Fact[], turn: FireTurn): Fact[] {
  const said = draft.map(({ sentence }) => sentence(turn.words));
  const unsaid = told.filter(
    ({ fact, finding }) => isGraver(finding.level, 'near') && !said.includes(fact.sentence(turn.words)),
  );
  return besideDraft({ facts: unsaid.map(({ fact }) => fact) }, turn);
}

/** The warnings to add for a place where the sender may be, when the reply is about something else. */
export function unaskedNews({ facts, told, report, warning, oldPosition, scope }: Checked, turn: FireTurn): Fact[] {
  const { reading, placing, session, now } = turn;
  const isFresh = (fact: Fact): boolean => isNews(fact, session, now);
  // Someone who says where they are and asks about fires is told of the whole way ahead, wherever the responder looked.
  const wantsAll = reading.asksAboutFires && !!(reading.hiker ?? reading.maybeAt);
  const isPressing = (finding: Finding): boolean =>
    finding.at.milesFromPerson <= CLOSE_MILES ||
    (placing.isNew && finding === told[0].finding) ||
    (finding.level === 'blocking' && !isDaysAway(finding, report.subject));
  const findings = told
    .filter(
      ({ fact, finding }) =>
        fact.role === 'danger' || (fact.role === 'also' && isFresh(fact) && (wantsAll || isPressing(finding))),
    )
    .map(({ fact }) => fact);
  // Whoever has just said where they are would take silence for good news.
  const needsFailures = reading.asksAboutFires || (placing.isNew && !!reading.hiker) || findings.length > 0;
  return [
    findings.length > 0 && oldPosition,
    ...facts.filter((fact) => fact === IN_DANGER || (fact.standing && fact.role === 'danger')),
    needsFailures && warning,
    ...findings,
    ...(needsFailures ? [...scope.values()].flat().filter(isWarning) : []),
    ...findings.flatMap(({ sequel }) => (sequel && isFresh(sequel) ? sequel : [])),
  ].filter((fact) => !!fact);
}

/**
 * "Not checked" facts for the hazards that the text asked about. They lead the reply, as silence would read as "none".
 */
export function uncheckedTopics(reports: Report[], { reading }: FireTurn): Fact[] {
  return reports
    .flatMap((report) => hazardsIn(reading).flatMap((hazard) => reportFacts(report).scope.get(hazard) ?? []))
    .filter((fact) => isWarning(fact) || fact.series?.of === 'notChecked')
    .map((fact) => fact.as('danger'));
}
