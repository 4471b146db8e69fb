// What code puts around an answer, whoever wrote it.
import { describePoint } from '../geo/point.ts';
import { PCT_MILES } from '../places/pct.ts';
import { isInDanger } from '../report/priority.ts';
import { cautionOf } from '../report/wording/caution.ts';
import { reportCaution, reportLines, stampOf } from '../report/wording/lines.ts';
import { type Line, vital } from '../sms/parts.ts';
import { type Origin, worstStatus } from '../status.ts';
import { HOUR } from '../time.ts';
import { SearchFailed } from '../tools/search.ts';
import type { Answer } from './answer.ts';
import { closeToReader } from './at-the-reader.ts';
import { seesFire } from './emergency.ts';
import { FIRE_TOOLS } from './evidence.ts';
import { figuresIn } from './figures.ts';
import { keyReport, unsaidFacts, unsaidLimits } from './omissions.ts';
import { readRequest } from './request.ts';
import type { Turn } from './turn.ts';

export async function withCaveats(
  { before = [], report, lines }: Answer,
  turn: Turn,
  origin?: Origin,
): Promise<Line[]> {
  const stamp = stampOf(origin);
  const close = await closeToReader(turn, report ?? keyReport(turn.reports));
  const lead = seesFire(turn.message.typed) ? turn.phrases.trustYourEyes : '';
  // How to ask about fires is no use to someone who has just been told of one.
  const told = close && textOf(lines).includes(turn.phrases.usage) ? [vital(turn.words.closures)] : lines;
  const body = report
    ? [...reportLines(report, turn.words, turn.device, { stamp, close, lead, after: before }), ...lines]
    : [
        ...[stamp, close].map(vital),
        ...aroundDraft([...before, ...told], lead, turn),
        vital(close ? '' : unchecked(turn, textOf(lines))),
      ];
  return [...body, ...positionNotes(turn, textOf(body)).map(vital)];
}

/** An answer to a question about fires that looked for none. One that gives figures is repeating an earlier check. */
function unchecked({ outcomes, message, phrases }: Turn, said: string): string {
  const checks = outcomes.filter(({ name }) => FIRE_TOOLS.test(name));
  const hasLooked =
    outcomes.some(({ details }) => details.map) || checks.some(({ details }) => details.error?.exitCode !== 2);
  const isAsked =
    checks.length > 0 ||
    (/^(fires|safety|crossings)$/.test(readRequest(message).topic ?? '') && figuresIn(said).length === 0);
  return isAsked && !hasLooked && !/\bNOT? (check|pude|he revis|revis)|\?/.test(said) ? phrases.firesNotChecked : '';
}

function aroundDraft(lines: Line[], lead: string, turn: Turn): Line[] {
  const said = textOf(lines);
  const warnings = [cautionFor(turn, said), lead].map(vital);
  const facts = unsaidFacts(turn, said);
  const opening = turn.reports.some(isInDanger) ? [...facts, ...warnings] : [...warnings, ...facts];
  return [...opening, ...lines, ...unsaidLimits(turn, said)];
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
