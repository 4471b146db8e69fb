// What a model's draft left out. The guard stops false words; this keeps silence from reading as an all-clear.
import type { FireFacts } from '../report/fire-facts.ts';
import { heatLeads, isInDanger, isOnTheWay, mostPressing } from '../report/priority.ts';
import type { Report } from '../report/report.ts';
import { DEFAULT_RADIUS_MILES } from '../report/viewpoint.ts';
import { limitLines } from '../report/wording/closing.ts';
import { fireName } from '../report/wording/figures.ts';
import { ageOf, fireSentence } from '../report/wording/fire-sentence.ts';
import { heatOnTheWaySentence, nearestHeatSentence } from '../report/wording/heat-sentence.ts';
import { type Line, needed, roomInPart, vital } from '../sms/parts.ts';
import { round } from '../text.ts';
import { findDenials } from './assurances.ts';
import { namesFire } from './evidence.ts';
import { figuresIn, isRoundingOf, type Kind } from './figures.ts';
import type { Turn } from './turn.ts';

/** Room for a SAMPLE or ARCHIVE stamp in the same part. */
const STAMP = 20;

/** A long draft loses its end, so only about this much of it can be counted on to arrive. */
const SURE_TO_ARRIVE = { sat: 300, phone: 1200 };

const SAYS_INSIDE =
  /^[^.]*\b((you are|you're|your position is) (now |currently )?(inside|within the|surrounded)|(?<!no )est[aá]s (dentro|rodead[oa]))\b/i;

/** The one whose facts go with a draft. */
export function keyReport(reports: Report[]): Report | undefined {
  return reports.findLast(isInDanger) ?? reports.findLast(({ found }) => found.spot?.isReader) ?? reports.at(-1);
}

/** A name alone does not say how near a fire is, or that it lies across the way. */
function isTold(fire: FireFacts, said: string): boolean {
  const figures = figuresIn(said);
  const gives = (kind: Kind, value: number): boolean =>
    figures.some((figure) => figure.kind === kind && isRoundingOf(figure, value));
  if (!namesFire(said, fire.name)) return false;
  if (isOnTheWay(fire))
    return /(?<!n[o']t )\b(cross|cruz)/i.test(said) || fire.crossings.flat().some((mile) => gives('mile', mile));
  return !fire.distanceMiles || gives('distance', fire.distanceMiles);
}

/** The report's key facts, to go before a draft that does not give them. */
export function unsaidFacts({ reports, words, device }: Turn, draft: string): Line[] {
  const report = keyReport(reports);
  if (!report) return [];
  const said = draft.slice(0, SURE_TO_ARRIVE[device]);
  const tell = (fire: FireFacts): Line =>
    vital(fireSentence(fire, report, words, { room: roomInPart(device) - STAMP }));
  const fires = mostPressing(report);
  if (isInDanger(report) && !SAYS_INSIDE.test(said)) return [tell(fires[0]), vital(words.inDanger)];

  const heat = heatLeads(report) ? nearestHeatSentence(report, words, device) : heatOnTheWaySentence(report, words);
  const isHeatSaid = /heat|hot ?spot|detec|calor/i.test(said);
  const keyFires = [...new Set([fires[0], fires.find(isOnTheWay)])].filter((fire) => fire !== undefined);
  return [...(isHeatSaid ? [] : [vital(heat)]), ...keyFires.filter((fire) => !isTold(fire, said)).map(tell)];
}

/** The age of the data and what it cannot show, to go after. */
export function unsaidLimits({ outcomes, reports, words }: Turn, said: string): Line[] {
  if (!outcomes.some(({ details }) => details.report || details.layer?.type === 'wildfires')) return [];
  const report = keyReport(reports);
  const fire = report?.fires.find(({ name }) => namesFire(said, name));
  const isAgeSaid = /\b(ago|old|age|hace|mapped|mapeado|updated|as of)\b/i.test(said);
  const isDenial = findDenials(said).length > 0 || report?.fires.length === 0;
  const isNarrow =
    report && report.found.radiusMiles < DEFAULT_RADIUS_MILES && !figuresIn(said).some(({ kind }) => kind === 'radius');
  const lines = [
    report && fire && !isAgeSaid && needed(`${fireName(fire, words)} ${ageOf(fire, report, words)}.`),
    ...(report && isDenial ? limitLines(report, words).map(({ text }) => vital(text)) : []),
    isDenial && isNarrow && vital(words.onlyRadius(round(report.found.radiusMiles, 1))),
    isDenial && !/missing|faltar/i.test(said) && vital(words.mayBeMissing),
    !/closure|cierre|way out|salida/i.test(said) && vital(words.closures),
  ];
  return lines.filter((line) => !!line);
}
