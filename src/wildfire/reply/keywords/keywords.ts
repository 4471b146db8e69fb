// The keyword responder: it picks the same tools as the model would, from what the grammar read.

import type { NamedError } from '../../../base/errors.ts';
import { hasAnswered } from '../../../base/status.ts';
import { DATA_MISSING, Fact, fixedFact } from '../../../engine/facts/fact.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { isWarning } from '../../../engine/sms/parts.ts';
import type { Outcome } from '../../../engine/tools/dispatch.ts';
import type { Answer } from '../../../engine/turn/assistant.ts';
import { hikerLocation, pointLocation } from '../../../places/hiker.ts';
import { parseTrailRequest } from '../../../places/trails/names/request.ts';
import { findingsOf } from '../../assess/hazard.ts';
import { countOfDetections } from '../../hazards/heat/json.ts';
import { ABOUT_A_PLACE } from '../../read/grammar/parse.ts';
import { is } from '../../read/grammar/terms.ts';
import { hazardsIn } from '../../read/reading.ts';
import type { FireQuestion } from '../../remembered.ts';
import { findingFact, reportFacts } from '../../report/facts.ts';
import { isNews } from '../../report/ledger.ts';
import type { Report } from '../../report/report.ts';
import type { FireTurn } from '../fire-turn.ts';
import { FIRES_NOT_CHECKED } from '../notes.ts';
import { STOCK } from '../prompt.ts';
import { smokeAndAir } from '../smoke-and-air.ts';
import { explain, type KeywordAnswer, note } from './explain.ts';
import { followUpIn } from './follow-ups.ts';
import { lookUpFor } from './look-ups.ts';
import { askGrowth, growthFacts, watchFor } from './over-time.ts';

/** How many findings are told of a hazard that the text asks for by name. */
const ASKED_FOR_TOLD = 3;

export async function answerByKeywords(turn: FireTurn): Promise<Answer> {
  return { ...(await answer(turn)), by: 'keywords' };
}

async function answer(turn: FireTurn): Promise<KeywordAnswer> {
  const { request, hasUnreadLink, asksAboutFires } = turn.reading;
  const { says, settings } = request;
  if (says('stopWatching')) return { said: factsOf(await turn.callTools([{ name: 'stop_watch', input: {} }])) };
  const followUp = settings.device ? undefined : followUpIn(request, turn.session);
  if (followUp && turn.device === 'sat') return { said: [note((words) => words.noMapsOnSat)] };
  if (followUp) {
    const outcomes = await turn.callTools(followUp.calls);
    const failed = outcomes.find(({ details }) => details.error);
    if (failed)
      return explain(
        failed,
        turn,
        note((words) => words.mapFailed),
      );
    const isSkipped = outcomes.some(({ details: { layer } }) => layer && !layer.sources.some(hasAnswered));
    return { said: [isSkipped ? DATA_MISSING : followUp.says, ...factsOf(outcomes)] };
  }
  if (says('raw'))
    return { said: [note((words) => words.noRawData(turn.session.maps.at(-1)?.layers[0]?.layerId ?? 'ID'))] };
  // They have moved, so the last position would be the wrong one.
  if (request.hasBadPosition) return { said: [note((words) => words.badPosition), FIRES_NOT_CHECKED, STOCK.where] };

  const limits = says('safety', 'danger', 'closures') ? [STOCK.cannot_judge] : [];
  const questions = questionsOf(turn);
  const lookedUp = await lookUpFor(questions[0], turn);
  if (lookedUp) return { ...lookedUp, said: [...lookedUp.said, ...limits] };
  if (questions.length > 0) {
    const { said, pending } = await fireAnswer(questions, turn);
    const closures = says('safety', 'closures') ? [STOCK.closures.as('aside')] : [];
    return { said: [...said, ...placeCaveats(turn), ...limits, ...closures], pending };
  }
  if (hasUnreadLink && !says('thanks'))
    return { said: [note((words) => words.onlyALink), FIRES_NOT_CHECKED, STOCK.where] };
  if (asksAboutFires || says(...ABOUT_A_PLACE, 'howFar'))
    return { said: [FIRES_NOT_CHECKED, ...limits, STOCK.where, STOCK.in_danger] };
  const { device, units } = settings;
  if (device || units)
    return {
      said: [note((words) => [device && words.device[device], units && words.units[units]].filter(Boolean).join(' '))],
    };
  if (says('thanks') && request.isWhole) return { said: [], otherwise: [fixedFact('answer', 'signOff')] };
  const why = request.isWhole ? [] : [fixedFact('answer', 'unknownWords')];
  return { said: [], otherwise: [...why, FIRES_NOT_CHECKED, STOCK.usage] };
}

/** What the text could be about, best first. A later one stands in if an earlier cannot be found. */
function questionsOf({ reading, placing, session: { memory } }: FireTurn): FireQuestion[] {
  const { request, fix, hiker, isReadByModel, asksAboutFires } = reading;
  const { says, trailName, radiusMiles, terms } = request;
  const isRepeat = says(...ABOUT_A_PLACE, 'crossings', 'growth');
  // A device appends its position to every text, "thanks" included.
  const isBare = terms.every((term) =>
    is(term, 'filler', 'north', 'south', 'radius', 'knownTrail', 'at', 'the', 'iAm'),
  );
  const wantsReport =
    asksAboutFires ||
    isRepeat ||
    (!!fix && request.isQuestion) ||
    (isBare && (!!fix || says('north', 'south') || !!radiusMiles));
  const here = memory.position?.maybeNowAt ?? hikerLocation(memory);
  const locations = [
    ...(isReadByModel && hiker && placing.learned.position && request.locations.length === 0 ? [here] : []),
    ...request.locations,
    ...(fix && wantsReport ? [pointLocation(fix)] : []),
  ];
  const named: FireQuestion[] = locations.map((location) => ({ location, trailName }));
  if (trailName) named.push({ trailName });
  const remembered =
    (isRepeat || !here) && memory.lastRequest && !placing.isNew ? memory.lastRequest : here && { location: here };
  const questions = named.length > 0 ? named : wantsReport && remembered ? [remembered] : [];
  return questions.map((question) => ({ ...question, ...(radiusMiles && { radiusMiles }) }));
}

/** Notes that the answer may not be about the place that the text meant. */
function placeCaveats({ reading: { request, isInGrammar, isReadByModel, hiker, fix } }: FireTurn): Fact[] {
  const { destination, locations, trailName } = request;
  const isOfLastPlace = locations.length === 0 && !trailName && !hiker && !fix;
  return [
    ...(destination ? [new Fact('also', (words) => words.notTheWay(inSentence(destination)))] : []),
    ...(isOfLastPlace && !request.says('sighting', 'danger') && !isInGrammar && !isReadByModel
      ? [fixedFact('scope', 'noNewPlace')]
      : []),
  ];
}

async function fireAnswer([question, ...others]: FireQuestion[], turn: FireTurn): Promise<KeywordAnswer> {
  const { request } = turn.reading;
  const outcome = await reportAndMap(question, turn);
  const { report, error, facts } = outcome.details;
  if (error) {
    const { said, pending, nextStep = note((words) => words.tryAgain) } = explain(outcome, turn);
    if (pending) return { said, pending };
    if (others.length === 0) return { said: [FIRES_NOT_CHECKED, ...said, nextStep] };
    // The answer is about somewhere else than was asked, which must not go unsaid.
    const instead = await fireAnswer(others, turn);
    return { ...instead, said: [...said, ...instead.said] };
  }
  const lostTrail = turn.outcomes.findLast(
    ({ name, details }) => name === 'fire_report' && details.error?.code === 'trail-not-found',
  );
  const { memory } = turn.session;
  // A second place is answered too: one that the text names, or the last position when the new one is in doubt.
  const second =
    request.otherPlace ??
    (request.locations.length === 0 && question.location && question.location === memory.position?.maybeNowAt
      ? hikerLocation(memory)
      : undefined);
  const growth = growthFacts(turn);
  const asked = [
    ...growth,
    ...(report
      ? [...(await smokeAndAir(turn, report)), ...hazardsAskedFor(report, turn), ...changesAskedFor(report, turn)]
      : []),
  ];
  // A word that the grammar does not know may be "don't".
  const watching = request.says('watch') && request.isWhole ? await watchFor(question, turn) : [];
  // A follow-up gets its own answer, and the rest of the report only where that is news.
  const isFollowUp = growth.length + watching.length > 0;
  return {
    said: [
      ...asked,
      ...watching,
      ...(isFollowUp ? facts.filter((fact) => isWarning(fact) && isNews(fact, turn.session, turn.now)) : facts),
      ...(second ? await otherPlace({ ...question, location: second }, turn) : []),
      ...(lostTrail ? explain(lostTrail, turn).said.map((fact) => fact.as('also')) : []),
    ],
  };
}

/** The findings of each hazard that the text names or, if there are none, what was checked for it. */
function hazardsAskedFor(report: Report, { reading }: FireTurn): Fact[] {
  const { scope } = reportFacts(report);
  return hazardsIn(reading).flatMap((hazard) => {
    const found = findingsOf(hazard, report)
      .slice(0, ASKED_FOR_TOLD)
      .map((finding) => findingFact(finding, report));
    if (found.length === 0) return scope.get(hazard)?.map((fact) => fact.as('answer')) ?? [];
    return found.map(({ fact }, at) => (at === 0 ? fact.as('answer') : isWarning(fact) ? fact : fact.as('further')));
  });
}

function changesAskedFor(report: Report, { reading: { request } }: FireTurn): Fact[] {
  if (!request.says('update', 'changes')) return [];
  if (!report.changes)
    return request.says('changes') && report.status === 'ok' ? [fixedFact('answer', 'noEarlierCopy')] : [];
  return reportFacts(report)
    .changes.slice(0, 1)
    .map((fact) => fact.as('answer'));
}

async function otherPlace(input: FireQuestion, turn: FireTurn): Promise<Fact[]> {
  const [{ details }] = await turn.callTools([{ name: 'fire_report', input }]);
  if (details.error) return [new Fact('also', (words) => words.notThere(inSentence(input.location ?? '')))];
  return details.facts.filter(isWarning);
}

/** Gives the report's outcome, or that of the call that could not find the place. */
async function reportAndMap(question: FireQuestion, turn: FireTurn): Promise<Outcome> {
  const { location = question.trailName, trailName, radiusMiles } = question;
  const { heatHours: hours, says } = turn.reading.request;
  const call = async (name: string, input: object): Promise<Outcome> => (await turn.callTools([{ name, input }]))[0];
  const layers = [...(says('smoke') ? ['retrieve_smoke_layer'] : []), 'retrieve_wildfire_layer'];
  const calls = layers.map((name) => ({ name, input: { location, radiusMiles } }));
  const fires = turn.device === 'phone' ? (await turn.callTools(calls)).at(-1) : undefined;
  if (fires?.details.error?.exitCode === 2) return fires;
  const heat = { name: 'retrieve_hotspot_layer', input: { location, radiusMiles, hours } };
  // Queued first, so that the report covers the same hours as the map.
  if (fires && hours) await turn.callTools([heat]);

  let outcome = await call('fire_report', question);
  // A trail that cannot be loaded must not cost someone the fires around their position.
  const isTrailLost =
    !!outcome.details.error && !!question.location && !!trailName && !isAboutName(outcome.details.error);
  if (isTrailLost) outcome = await call('fire_report', { ...question, trailName: undefined });
  const { report } = outcome.details;
  const trailKey = report?.subject.trailKey;
  if (report && says('growth')) await askGrowth(report, turn);
  const detections = report && countOfDetections(report);
  const hasHeat = !!detections || (!!hours && detections === 0);
  if (!fires || !report || (fires.details.error && !hasHeat)) return outcome;
  const shownTrail =
    (!isTrailLost && trailName) || (trailKey && parseTrailRequest(location ?? '').isCertain ? location : trailKey);
  await turn.callTools([
    ...(shownTrail ? [{ name: 'retrieve_trail_layer', input: { trailName: shownTrail } }] : []),
    ...(hasHeat && !hours ? [heat] : []),
    { name: 'generate_map', input: {} },
  ]);
  return outcome;
}

function isAboutName({ code }: NamedError): boolean {
  return ['place-not-found', 'fire-not-found', 'ambiguous-place'].includes(code);
}

function factsOf(outcomes: Outcome[]): Fact[] {
  return outcomes.flatMap(({ details }) => details.facts);
}
