// What a model's draft left out. The guard stops false words; this keeps silence from reading as an all-clear.
import type { FireFacts } from '../report/fire-facts.ts';
import { heatLeads, isInDanger, isOnTheWay, mostPressing } from '../report/priority.ts';
import { limitLines } from '../report/wording/closing.ts';
import { fireName } from '../report/wording/figures.ts';
import { ageOf, fireSentence } from '../report/wording/fire-sentence.ts';
import { heatOnTheWaySentence, nearestHeatSentence } from '../report/wording/heat-sentence.ts';
import { type Line, needed, roomInPart, vital } from '../sms/parts.ts';
import { findDenials } from './assurances.ts';
import { namesFire } from './evidence.ts';
import type { Turn } from './turn.ts';

/** Room for a SAMPLE or ARCHIVE stamp in the same part. */
const STAMP = 20;

/** A long draft loses its end, so only about this much of it can be counted on to arrive. */
const SURE_TO_ARRIVE = { sat: 300, phone: 1200 };

/** The report's key facts, to go before a draft that does not give them. */
export function unsaidFacts({ reports, words, device }: Turn, draft: string): Line[] {
  const report = reports.findLast(isInDanger) ?? reports.at(-1);
  if (!report) return [];
  const said = draft.slice(0, SURE_TO_ARRIVE[device]);
  const tell = (fire: FireFacts): Line =>
    vital(fireSentence(fire, report, words, { room: roomInPart(device) - STAMP }));
  const fires = mostPressing(report);
  if (isInDanger(report) && !/^[^.]*(?<!not )\b(inside|within the|surrounded|dentro|rodea\w*)\b/i.test(said))
    return [tell(fires[0]), vital(words.inDanger)];

  const heat = heatLeads(report) ? nearestHeatSentence(report, words, device) : heatOnTheWaySentence(report, words);
  const isHeatSaid = /heat|hot ?spot|detec|calor/i.test(said);
  const keyFires = [...new Set([fires[0], fires.find(isOnTheWay)])].filter((fire) => fire !== undefined);
  return [...(isHeatSaid ? [] : [vital(heat)]), ...keyFires.filter((fire) => !namesFire(said, fire.name)).map(tell)];
}

/** The age of the data and what it cannot show, to go after. */
export function unsaidLimits({ outcomes, reports, words }: Turn, said: string): Line[] {
  if (!outcomes.some(({ details }) => details.report || details.layer?.type === 'wildfires')) return [];
  const report = reports.at(-1);
  const fire = report?.fires.find(({ name }) => namesFire(said, name));
  const isAgeSaid = /\b(ago|old|age|hace|mapped|mapeado|updated|as of)\b/i.test(said);
  const isDenial = findDenials(said).length > 0 || report?.fires.length === 0;
  const lines = [
    report && fire && !isAgeSaid && needed(`${fireName(fire, words)} ${ageOf(fire, report, words)}.`),
    ...(report && isDenial ? limitLines(report, words).map(({ text }) => vital(text)) : []),
    isDenial && !/missing|faltar/i.test(said) && vital(words.mayBeMissing),
    !/closure|cierre|way out|salida/i.test(said) && vital(words.closures),
  ];
  return lines.filter((line) => !!line);
}
