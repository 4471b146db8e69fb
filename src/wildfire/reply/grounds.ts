// Chooses the look-ups that a reply is based on. One that the draft does not cite adds nothing, unless the reply would
// otherwise say nothing of what was asked.

import { groupBy } from '../../base/lists.ts';
import { hasAnswered } from '../../base/status.ts';
import { isWithin } from '../../base/time.ts';
import type { Fact } from '../../engine/facts/fact.ts';
import { isWarning } from '../../engine/sms/parts.ts';
import { LAYER_LIFETIME } from '../../engine/store/store.ts';
import type { Outcome } from '../../engine/tools/dispatch.ts';
import type { Answer } from '../../engine/turn/assistant.ts';
import { generateMap } from '../../toolkit/generate-map.ts';
import { isLayerId, queryLayer } from '../../toolkit/query-layer.ts';
import { checkOf } from '../assess/hazard.ts';
import { GROWTH } from '../conditions/growth/growth.ts';
import { SearchFailed } from '../feeds/search.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { hazardOfType } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';
import { reportFacts } from '../report/facts.ts';
import type { ReportQuestion } from '../report/gather.ts';
import { isNews } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import { fireReport } from '../tools/fire-report.ts';
import { startWatchTool, stopWatchTool } from '../tools/watch.ts';
import type { FireTurn } from './fire-turn.ts';
import type { Checked } from './own-checks.ts';
import { checksOfHiker, tryReport } from './own-checks.ts';

/** The facts from one tool call, or from one of code's own reports. */
export interface LookUpFacts {
  facts: Fact[];
  report?: Report;
  /** Set when the draft cites none of it, so that code gives its answer too. */
  isUncited?: boolean;
}

export interface Grounds {
  /** The look-ups that the reply is about. Their warnings, and what they did not check, are added to it. */
  spoken: LookUpFacts[];
  /** The other reports on the hiker's position, which add only danger and news. */
  unasked: Checked[];
  /** Set when fires were asked about or looked for, and nothing in the reply speaks of them. */
  lacksFires: boolean;
  /** The reports behind a cited query, which add only what is upon a place or in its way. */
  queried: Checked[];
}

/** Tools that change something for the hiker. */
const ACTS = [generateMap.name, startWatchTool.name, stopWatchTool.name];

export async function groundsOf({ said, by }: Answer, turn: FireTurn): Promise<Grounds> {
  const { outcomes, reading } = turn;
  const own = await checksOfHiker(turn);
  const cites = (facts: (Fact | undefined)[]): boolean => facts.some((fact) => said.some((piece) => fact?.is(piece)));
  const cited = outcomes.filter(({ refs, details }) => cites([...refs.values(), ...details.facts]));
  const citedChecks = own.filter(({ facts, mile, scope }) => cites([...facts, mile, ...[...scope.values()].flat()]));
  const spoken: LookUpFacts[] = [...citedChecks, ...cited.map(({ details }) => details)];

  const hasWords = said.some((piece) => typeof piece === 'string');
  const isSilent = citedChecks.length === 0 && cited.every((each) => !hasWorked(each) || looksForHazards(each));
  const needsFires = reading.asksAboutFires || (isSilent && outcomes.some(looksForHazards));
  const tellsFires = (): boolean =>
    spoken.some(({ report }) => report) || cited.some((each) => hasWorked(each) && isOfFires(each));
  if (by === 'model' && needsFires && !tellsFires()) spoken.push(...(await firesLeftUntold(own, turn)));
  if (by === 'model' && spoken.length === 0) spoken.push(...lastAnswer(outcomes, hasWords));

  const isSpoken = (facts: Fact[]): boolean => spoken.some((each) => each.facts === facts);
  const rest = outcomes.filter(({ details }) => !isSpoken(details.facts));
  const isWarned = spoken.some(({ report }) => report && report.status !== 'ok');
  const acts = rest.filter((each) => hasWorked(each) && ACTS.includes(each.name));
  const failures = isWarned ? [] : rest.filter(({ details }) => details.status !== 'ok');
  return {
    // What was done is always said, and so is what failed.
    spoken: [...spoken, ...acts.map(({ details }) => ({ ...details, isUncited: true })), ...failures.map(warningsOnly)],
    unasked: own.filter(({ facts }) => !isSpoken(facts)),
    lacksFires: needsFires && !tellsFires() && !failures.some(looksForHazards),
    queried: await checksBehind(cited, turn),
  };
}

/**
 * A query sees one layer, and so may call a fire contained that has heat on it, or miss an order. Each place that it
 * concerns is assessed too: where the model searched, and what it measured from.
 */
async function checksBehind(cited: Outcome[], turn: FireTurn): Promise<Checked[]> {
  const isOfHazard = ({ details }: Outcome): boolean => !!hazardOfType(details.layerType ?? '');
  const queries = cited.filter((each) => each.name === queryLayer.name && hasWorked(each));
  const searches = turn.outcomes.filter((each) => each.details.layer && isOfHazard(each));
  if (queries.length === 0 || searches.length === 0) return [];
  const questions = [
    // With no place named, a report is of the queued layers.
    ...queries
      .flatMap(({ input }) => (input as { near?: string }).near ?? [])
      .map((near) => (isLayerId(near) ? {} : { location: near })),
    ...searches.map(({ input }) => input as ReportQuestion),
  ];
  const found = await Promise.all(
    groupBy(questions, (each) => JSON.stringify(each)).map(([each]) => tryReport(each, turn)),
  );
  return found.filter((each) => each !== undefined);
}

/**
 * A report for a draft that says nothing of fires, as silence would pass for an all-clear. It is of where the model
 * last looked, or else of the likeliest place.
 */
async function firesLeftUntold(own: Checked[], turn: FireTurn): Promise<LookUpFacts[]> {
  const looks = turn.outcomes.filter(looksForHazards);
  const search = looks.findLast(({ details: { layer, error } }) => layer || error instanceof SearchFailed);
  const hasMap = turn.outcomes.some(({ details: { map } }) => map?.layerTypes.some((type) => showsFire({ type })));
  const { lastRequest } = turn.session.memory;
  const {
    hiker,
    request: {
      locations: [location],
      trailName,
    },
  } = turn.reading;
  const named = !hiker && (location ?? trailName) ? { location, trailName } : undefined;
  let found: LookUpFacts | undefined = turn.outcomes.findLast(({ details }) => details.report)?.details;
  // With no place named, a report is of the queued layers or the last map.
  if (search || hasMap) found ??= await tryReport(search?.details.error ? (search.input as ReportQuestion) : {}, turn);
  else if (looks.length === 0)
    found ??=
      (named && (await tryReport(named, turn))) || own[0] || (lastRequest && (await tryReport(lastRequest, turn)));
  if (!found) return [];
  // A map that is redrawn soon after the last reply needs only the findings that are news.
  const isRedraw =
    hasMap && looks.length === 0 && isWithin(LAYER_LIFETIME, turn.session.history.at(-1)?.at ?? 0, turn.now);
  const isWanted = (fact: Fact): boolean =>
    fact.standing ? isNews(fact, turn.session, turn.now) : fact.role === 'danger';
  return [isRedraw ? { ...found, facts: found.facts.filter(isWanted) } : { ...found, isUncited: true }];
}

/**
 * The turn's last look-up that has an answer. A failed one is skipped if the draft has words of its own, which will
 * have explained it.
 */
function lastAnswer(outcomes: Outcome[], hasWords: boolean): LookUpFacts[] {
  const last = outcomes.findLast(
    (each) =>
      !ACTS.includes(each.name) &&
      (hasWorked(each) || !hasWords) &&
      each.details.facts.some(({ role }) => role === 'answer'),
  );
  return last ? [{ ...last.details, isUncited: true }] : [];
}

/** Whether a tool other than fire_report answered a question about fires. */
function isOfFires({ name, details: { layerType = '' } }: Outcome): boolean {
  return name === GROWTH.name || (name === queryLayer.name && showsFire({ type: layerType }));
}

function hasWorked({ details }: Outcome): boolean {
  return !details.error;
}

function looksForHazards({ name, details: { layerType = '' } }: Outcome): boolean {
  const hazard = hazardOfType(layerType);
  return name === fireReport.name || showsFire({ type: layerType }) || (!!hazard && !hazard.source.hasMore);
}

function warningsOnly({ details: { report, facts } }: Outcome): LookUpFacts {
  const warning = report && reportFacts(report).warning;
  return { facts: warning ? [warning] : facts.filter(isWarning) };
}

/** What a draft's own words are judged against. */
export async function evidenceFor(said: Answer['said'], turn: FireTurn): Promise<{ facts: Fact[]; refusal?: string }> {
  const { spoken, unasked } = await groundsOf({ by: 'model', said }, turn);
  const checks = [...spoken, ...unasked];
  const isBlind = areFiresUnchecked([...checks, ...turn.outcomes.map(({ details }) => details)], turn);
  return { facts: checks.flatMap(({ facts }) => facts), refusal: isBlind ? 'Fires could not be checked.' : undefined };
}

/** With nothing known of fires, no checker could tell whether words about them are fair. */
function areFiresUnchecked(checks: LookUpFacts[], turn: FireTurn): boolean {
  const reports = checks.flatMap(({ report }) => report ?? []);
  return (
    reports.some(
      (report) => !checkOf(FIRE, report).sources.some((source) => hasAnswered(source) && source.holds !== 'incidents'),
    ) ||
    turn.outcomes.some(
      ({ details: { error } }) => error instanceof SearchFailed && hazardOfType(error.layerType) === FIRE,
    )
  );
}
