// What code puts around an answer, whoever wrote it.
import { describePoint } from '../geo/point.ts';
import { PCT_MILES } from '../places/pct.ts';
import { cautionOf } from '../report/wording/caution.ts';
import { fireSentence } from '../report/wording/fire-sentence.ts';
import { reportCaution, reportLines } from '../report/wording/lines.ts';
import { type Line, roomInPart, vital } from '../sms/parts.ts';
import { describeOrigin, type Origin, worstStatus } from '../status.ts';
import { simplify } from '../text.ts';
import { HOUR } from '../time.ts';
import { SearchFailed } from '../tools/search.ts';
import type { Answer } from './answer.ts';
import type { Turn } from './turn.ts';

const SEES_FIRE =
  /\b(smoke (column|plume)|(column|plume) of smoke|(see|seeing|saw|spotted) (\w+ ){0,3}(smoke|flames|fire(?! map))|columna de humo|(veo|vemos) (\w+ ){0,2}(humo|fuego|llamas))\b/;

export function withCaveats({ before = [], report, lines }: Answer, turn: Turn, origin?: Origin): Line[] {
  const { message, phrases, words, device } = turn;
  const isSighting = SEES_FIRE.test(simplify(message.typed));
  const lead = [
    origin ? `${describeOrigin(origin)}.` : '',
    isSighting ? phrases.trustYourEyes : '',
    report ? reportCaution(report, words) : cautionFor(turn, textOf(lines)),
  ].filter(Boolean);
  const body = report
    ? [...reportLines(report, words, device, Math.min(40, lead.join(' ').length + 1)), ...lines]
    : [...insideWarning(turn, textOf(lines)), ...lines, ...unsaid(turn, textOf(lines))];
  // What cannot be judged follows the key fact, which must be in the first part.
  const [first, ...rest] = body;
  const opening = report ? [first, ...before] : [...before, first];
  return [...lead.map(vital), ...opening, ...rest, ...positionNotes(turn, `${lead} ${textOf(body)}`).map(vital)];
}

function textOf(lines: Line[]): string {
  return lines.map(({ text }) => text).join(' ');
}

function cautionFor({ outcomes, reports, words, phrases, now }: Turn, said: string): string {
  const worst = worstStatus(reports.map(({ status }) => status));
  const report = reports.find(({ status }) => status === worst);
  if (report && worst !== 'ok') return reportCaution(report, words);

  const failed = outcomes.filter(({ details }) => details.status !== 'ok');
  const fires = failed.findLast(({ name }) => name === 'retrieve_wildfire_layer')?.details;
  if (!fires) return failed.length === 0 || /not an all-clear|no descarta/.test(said) ? '' : phrases.otherDataMissing;
  const sources = fires.layer?.sources ?? (fires.error instanceof SearchFailed ? fires.error.sources : []);
  return cautionOf({ status: fires.status, sources, now: fires.layer?.origin?.now ?? now }, words);
}

/** Someone within a perimeter is told so first, whatever the model chose to say. */
function insideWarning({ reports, words, device }: Turn, said: string): Line[] {
  const report = reports.findLast(({ found, fires }) => found.spot?.isReader && fires[0]?.inside);
  if (!report || /^[^.]*\b(inside|within the|dentro)\b/i.test(said)) return [];
  return [vital(fireSentence(report.fires[0], report, words, roomInPart(device))), vital(words.inDanger)];
}

function unsaid({ outcomes, words }: Turn, said: string): Line[] {
  const isOfFires = outcomes.some(({ details }) => details.report || details.layer?.type === 'wildfires');
  return isOfFires && !/closure|cierre|way out|salida/i.test(said) ? [vital(words.closures)] : [];
}

/** A position that was misread must be plain to see. */
function positionNotes({ message, session, reports, phrases, words, now }: Turn, said: string): string[] {
  const { coordinates, mile, settles } = message;
  const { position, heading, trail } = session.memory;
  const spot = reports.at(-1)?.found.spot;
  const name = position && (position.name ?? describePoint(position.point));
  const isEchoed = !name || said.replaceAll(', ', ',').includes(name) || (spot && spot.name !== name);
  const isOld = position && spot?.name === name && now - position.at > HOUR;
  const southbound = mile?.miles.length === 1 && heading === 'south' && trail === 'pct' ? mile.miles[0] : undefined;
  return [
    message.hasUnreadLink && spot && phrases.onlyALink,
    settles.position && name && !isEchoed && phrases.using(name),
    coordinates?.assumed && phrases.assumed[coordinates.assumed],
    isOld && phrases.oldPosition(words.ago(now - position.at)),
    southbound && southbound < PCT_MILES && phrases.countedFromMexico(southbound, Math.round(PCT_MILES - southbound)),
  ].filter((note) => typeof note === 'string');
}
