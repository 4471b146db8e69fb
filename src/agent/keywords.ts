// A second, tiny chooser of the same tools, for when there is no model.
import type { NamedError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { Ambiguous } from '../lookup/lookup.ts';
import { parseTrailRequest } from '../places/trail-name.ts';
import { readerLocation } from '../report/reader.ts';
import type { Report } from '../report/report.ts';
import { type Line, needed, vital } from '../sms/parts.ts';
import type { FireQuestion } from '../store/session.ts';
import { simplify } from '../text.ts';
import type { Outcome } from '../tools/dispatch.ts';
import { type Answer, explain, say } from './answer.ts';
import { readFollowUp } from './follow-ups.ts';
import { nearestTownsReply, weatherReply } from './keyword-lookups.ts';
import { type Request, readRequest } from './request.ts';
import type { Turn } from './turn.ts';

const SMALL_TALK = /^(thanks?|thank you|thx|ty|ok|okay|k|got it|great|cool|gracias|vale|bye)\b.{0,20}$/;

export async function answerByKeywords(turn: Turn): Promise<Answer> {
  const { message, session, phrases } = turn;
  const followUp = readFollowUp(message.typed, session);
  if (followUp && !message.asksFor) {
    if (turn.device === 'sat') return say(phrases.noMapsOnSat);
    const error = (await turn.callTools(followUp.calls)).find(({ details }) => details.error)?.details.error;
    return error ? explain(error, turn) : say(followUp.says, ...ageOfFires(turn));
  }

  const request = readRequest(message);
  const [subject, ...others] = subjectsOf(request, turn);
  const { topic } = request;
  if (topic === 'raw') return say(phrases.noRawData(session.maps.at(-1)?.layers[0]?.layerId ?? 'ID'));
  // They have moved, so the last position would be the wrong one.
  if (request.hasBadPosition) return say(phrases.badPosition, phrases.whereAreYou);
  if (topic === 'towns' && subject) return nearestTownsReply(subject, request, turn);
  if (topic === 'weather' && subject) return weatherReply(subject, turn);

  const limits = topic === 'safety' ? [vital(phrases.cannotJudge), needed(phrases.closureSources)] : [];
  if (subject) {
    const isGuess =
      request.isPartlyRead &&
      (topic === 'fires' || topic === 'safety') &&
      !message.coordinates &&
      !message.mile &&
      !request.trail;
    const answer = await fireReply([subject, ...others], request, turn);
    return {
      ...answer,
      before: [
        ...(request.otherPlace ? [needed(phrases.notThere(request.otherPlace))] : []),
        ...(request.isDestination && request.place ? [needed(phrases.notTheWay(request.place))] : []),
        ...(isGuess ? [needed(phrases.noNewPlace)] : []),
        ...limits.slice(0, 1),
        ...(answer.before ?? []),
      ],
      lines: [...answer.lines, ...limits.slice(1)],
    };
  }
  if (message.hasUnreadLink) return say(phrases.onlyALink, phrases.whereAreYou);
  if (topic) return { lines: [...limits, vital(phrases.whereAreYou)] };
  return message.asksFor ? say(phrases.device[message.asksFor]) : say(phrases.firesNotChecked, phrases.usage);
}

function ageOfFires({ session, outcomes, now, words, phrases }: Turn): string[] {
  const shown = outcomes.at(-1)?.details.map?.layerIds ?? [];
  const fires = session.maps
    .at(-1)
    ?.layers.find(({ type, layerId }) => type === 'wildfires' && shown.includes(layerId));
  return fires?.fetchedAt ? [phrases.firesFrom(words.ago(now - fires.fetchedAt))] : [];
}

/** What the text could be about, best first. A later one stands in if an earlier cannot be found. */
function subjectsOf({ topic, place, trail }: Request, { message, session: { memory } }: Turn): FireQuestion[] {
  const { coordinates, mile, mileWords } = message;
  const radiusMiles = message.radius && Math.min(message.radius.miles, LIMITS.radiusMiles);
  const isRange = mile?.miles.length === 2;
  const trailName = isRange ? mileWords : mile && !place ? undefined : trail;
  const fix = coordinates && readerLocation({ position: { point: coordinates.point, at: 0 } });
  // A device appends its position to every text, "thanks" included.
  const wantsFires =
    topic || message.typed.includes('?') || !(message.asksFor || SMALL_TALK.test(simplify(message.typed)));
  const locations = coordinates?.isAppended === false ? [fix] : [place, !isRange && mileWords, wantsFires && fix];
  const named: FireQuestion[] = locations.flatMap((location) => (location ? [{ location, trailName }] : []));
  if (trailName && (named.length === 0 || place)) named.push({ trailName });
  if (named.length > 0) return named.map((each) => ({ ...each, radiusMiles }));

  const here = readerLocation(memory);
  const isRepeat = topic !== 'fires' && topic !== 'safety';
  const remembered = (isRepeat || !here) && memory.lastRequest ? memory.lastRequest : here && { location: here };
  return topic && remembered ? [{ ...remembered, ...(radiusMiles && { radiusMiles }) }] : [];
}

async function fireReply([subject, ...others]: FireQuestion[], request: Request, turn: Turn): Promise<Answer> {
  const { location = subject.trailName, trailName, radiusMiles } = subject;
  const search = { location, radiusMiles };
  const wantsMap = turn.device === 'phone';
  const [fires] = wantsMap ? await turn.callTools([{ name: 'retrieve_wildfire_layer', input: search }]) : [];
  const misnamed = fires?.details.error?.exitCode === 2 ? fires.details.error : undefined;
  const heat = { name: 'retrieve_hotspot_layer', input: { ...search, hours: request.heatHours } };
  // Queued first, so that the report speaks of the same hours as the map.
  const asksForHeat = wantsMap && !misnamed && !!request.heatHours;
  if (asksForHeat) await turn.callTools([heat]);
  const outcome = misnamed ? undefined : await reportOn(subject, turn);
  const report = outcome?.details.report;
  if (!report) {
    const error = (misnamed ?? outcome?.details.error) as NamedError;
    if (others.length === 0 || !(isUnknownName(error) || error.exitCode === 3)) {
      const { lines, pending } = explain(error, turn);
      const lead = pending || turn.language !== 'en' ? [] : [vital(turn.phrases.firesNotChecked)];
      return { lines: [...lead, ...lines, ...asides(trailErrors(turn, error), turn)], pending };
    }
    const answer = await fireReply(others, request, turn);
    // The answer is about somewhere else than was asked, which must not go unsaid.
    return { ...answer, before: [vital(turn.language === 'en' ? error.message : turn.phrases.noNewPlace)] };
  }

  const lostTrail = trailErrors(turn);
  const hasHeat = !!report.hotspots.count || (asksForHeat && report.hotspots.count !== null);
  if (wantsMap && (!fires.details.error || hasHeat)) {
    const shownTrail =
      report.found.trail &&
      (trailName ?? (parseTrailRequest(location ?? '').isCertain ? location : turn.session.memory.trail));
    await turn.callTools([
      ...(shownTrail && lostTrail.length === 0
        ? [{ name: 'retrieve_trail_layer', input: { trailName: shownTrail } }]
        : []),
      ...(hasHeat && !asksForHeat ? [heat] : []),
      { name: 'generate_map', input: {} },
    ]);
  }
  return { report, lines: [...asides(lostTrail, turn), ...comparison(report, request, turn)] };
}

/** A trail that cannot be loaded must not cost someone the fires around their position. */
async function reportOn(subject: FireQuestion, turn: Turn): Promise<Outcome> {
  const call = async (input: FireQuestion): Promise<Outcome> =>
    (await turn.callTools([{ name: 'fire_report', input }]))[0];
  const outcome = await call(subject);
  const { error } = outcome.details;
  const canDoWithout = error && subject.location && subject.trailName && !isUnknownName(error);
  return canDoWithout && !(error instanceof Ambiguous) ? call({ ...subject, trailName: undefined }) : outcome;
}

function isUnknownName({ code }: NamedError): boolean {
  return code === 'place-not-found' || code === 'fire-not-found';
}

function trailErrors({ outcomes }: Turn, besides?: NamedError): NamedError[] {
  const errors = outcomes.filter(({ name }) => name === 'fire_report').flatMap(({ details }) => details.error ?? []);
  return errors.filter((error) => error.message !== besides?.message && !isUnknownName(error)).slice(0, 1);
}

function asides(errors: NamedError[], { language }: Turn): Line[] {
  return language === 'en' ? errors.map(({ message }) => ({ text: message, rank: 1 })) : [];
}

function comparison({ changes, status }: Report, { topic }: Request, { phrases }: Turn): Line[] {
  const isAsked = topic === 'changes' || topic === 'update';
  return isAsked && !changes && status === 'ok' ? [{ text: phrases.noEarlierCopy, rank: 2 }] : [];
}
