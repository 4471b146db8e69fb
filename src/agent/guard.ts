// The check that a model's draft passes before it is sent.
import type { Report } from '../report/report.ts';
import { sentencesOf } from '../sms/parts.ts';
import { toPlainSms } from '../sms/plain.ts';
import { LAYER_LIFETIME } from '../store/store.ts';
import { simplify } from '../text.ts';
import type { Outcome } from '../tools/dispatch.ts';
import type { Facts } from '../tools/tool.ts';
import { findAssurance, findDenials } from './assurances.ts';
import { type Figure, figuresIn, figuresOf, isRoundingOf } from './figures.ts';

/** What a draft may rest on. */
export interface Evidence {
  outcomes: Pick<Outcome, 'name' | 'result' | 'details'>[];
  /** Texts whose figures have been checked already, or that give the reader's own mile. */
  said: { text: string; at: number }[];
  now: number;
}

const FIRE_TOOLS = /^(retrieve_(wildfire|hotspot|heatmap)_layer|fire_report)$/;

/** Each way in which the draft may not be sent, in words for the model. */
export function faultsIn(text: string, evidence: Evidence): string[] {
  const draft = toPlainSms(text);
  const assurance = findAssurance(draft);
  const denial = findDenials(draft).find(({ clause }) => !isBorneOut(clause, evidence));
  const unfounded = unfoundedFigures(draft, evidence).map((figure) => `"${figure.text}"`);
  return [
    assurance && `It says "${assurance}": never call a route or place safe, clear or open, or name a way out.`,
    denial && `It says "${denial.words}", but a source failed, listed fires or heat, or was not asked.`,
    unfounded.length > 0 && `No tool returned ${[...new Set(unfounded)].join(', ')}. fire_report has the figures.`,
  ].filter((fault) => typeof fault === 'string');
}

function isBorneOut(clause: string, { outcomes }: Evidence): boolean {
  const checks = outcomes.filter(({ name, details }) => FIRE_TOOLS.test(name) && details.error?.exitCode !== 2);
  if (checks.some(({ details }) => details.error || details.status !== 'ok')) return false;
  const reports = checks.flatMap(({ details }) => details.report ?? []);
  // A layer holds the corners of a box, which a report leaves out.
  if (reports.length > 0) return reports.every((report) => reportBearsOut(clause, report));
  return (
    checks.some(({ name }) => name === 'retrieve_wildfire_layer') &&
    checks.every(({ result }) => result.featureCount === 0)
  );
}

function reportBearsOut(clause: string, { fires, found, changes, hotspots }: Report): boolean {
  if (/\b(new|nuevos?)\b/.test(clause) && changes) return !changes.fires.some((change) => change?.isNewlyListed);
  const isOfCrossings = /\b(cross\w*|cruz\w+|touch\w*|on the (trail|pct))\b/.test(clause) && !/\bnear\b/.test(clause);
  if (isOfCrossings && found.trail) return fires.every(({ crossings }) => crossings.length === 0);
  return fires.length === 0 && (!hotspots.count || /\b(list\w*|mapped|perimeters?|registra)\b/.test(clause));
}

function unfoundedFigures(draft: string, { outcomes, said, now }: Evidence): Figure[] {
  // Older figures are of fires that have moved since.
  const earlier = said.filter(({ at }) => now - at < LAYER_LIFETIME).flatMap(({ text }) => figuresIn(text));
  // "Within 5 mi" may speak of a fire, but a search radius is never a fire's distance.
  const fits = (stated: Figure, kind: Figure['kind']): boolean =>
    kind === stated.kind || (stated.kind === 'radius' && kind === 'distance');
  return sentencesOf(draft).flatMap((sentence) => {
    const known = [...earlier, ...outcomes.flatMap(({ result }) => figuresOf(asItBearsOn(sentence, result)))];
    return figuresIn(sentence).filter(
      (stated) => !known.some(({ kind, value }) => fits(stated, kind) && isRoundingOf(stated, value)),
    );
  });
}

/** A sentence that names a fire may not borrow the figures of another, or of the heat. */
function asItBearsOn(sentence: string, result: Facts): Facts {
  const words = ` ${simplify(sentence)} `;
  const fires = (result.fires ?? []) as { name: string }[];
  const named = fires.filter(({ name }) => words.includes(` ${simplify(name).replace(/ (rx|fire)$/, '')} `));
  if (named.length === 0 || / (others?|another|otros?) /.test(words)) return result;
  return { ...result, fires: named, hotspots: /heat|hot ?spot|detec|calor/.test(words) ? result.hotspots : undefined };
}
