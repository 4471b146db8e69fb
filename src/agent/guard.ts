// The check that a model's draft passes before it is sent.
import { boxAt, expand, type LonLat, overlaps } from '../geo/box.ts';
import type { Report } from '../report/report.ts';
import { ON_TRAIL_MILES } from '../report/viewpoint.ts';
import { toPlainSms } from '../sms/plain.ts';
import type { Subject } from '../store/layer.ts';
import { findAssurance, findDenials } from './assurances.ts';
import { type Evidence, FIRE_TOOLS, namesFire, namesPlace } from './evidence.ts';
import { unfoundedIn } from './unfounded.ts';

/** Each way in which the draft may not be sent, in words for the model. */
export function faultsIn(text: string, evidence: Evidence): string[] {
  const draft = toPlainSms(text);
  const assurance = findAssurance(draft);
  const denial = findDenials(draft).find(({ clause }) => !isBorneOut(clause, draft, evidence));
  const unfounded = unfoundedIn(draft, evidence).map((words) => `"${words}"`);
  return [
    assurance &&
      `It says "${assurance}": never call a route or place safe, clear or open, a fire out, or name a way out.`,
    denial &&
      `It says "${denial.words}", but a source failed, listed fires or heat, or was not asked about that place.`,
    unfounded.length > 0 && `No tool returned ${[...new Set(unfounded)].join(', ')}. fire_report has the figures.`,
  ].filter((fault) => typeof fault === 'string');
}

function isBorneOut(clause: string, draft: string, { outcomes, reader, place }: Evidence): boolean {
  const checks = outcomes.filter(({ name, details }) => FIRE_TOOLS.test(name) && details.error?.exitCode !== 2);
  if (checks.some(({ details }) => details.error || details.status !== 'ok')) return false;
  // A place that could not be found was not searched.
  if (outcomes.findLast(({ name }) => FIRE_TOOLS.test(name))?.details.error) return false;
  const reports = checks.flatMap(({ details }) => details.report ?? []);
  const layers = checks.flatMap(({ details }) => (details.layer?.type === 'wildfires' ? details.layer : []));
  const searches = [
    ...reports.map(
      ({ found: { spot, trail, area } }) => spot ?? (trail ? { name: trail.name, box: trail.route.box } : area),
    ),
    ...layers.map(({ subject }) => subject),
  ];
  if (reader && !searches.some((subject) => !subject || speaksOf(draft, subject, reader))) return false;
  if (place && !searches.some((subject) => !subject || namesPlace(place, subject.name)) && namesPlace(draft, place))
    return false;
  // A layer holds the corners of a box, which a report leaves out.
  if (reports.length > 0) return reports.every((report) => reportBearsOut(clause, draft, report));
  return layers.length > 0 && checks.every(({ result }) => result.featureCount === 0);
}

/** A reader takes "no fires" to be about where they stand, unless it names another place. */
function speaksOf(draft: string, { name, box }: Subject, reader: LonLat): boolean {
  const isNamed = namesPlace(draft, name);
  return overlaps(expand(box, ON_TRAIL_MILES), boxAt(reader)) || (isNamed && !/\b(near|of|around) you\b/i.test(draft));
}

function reportBearsOut(clause: string, draft: string, { fires, found, changes, hotspots }: Report): boolean {
  if (/\b(new|nuevos?)\b/.test(clause) && changes) return !changes.fires.some((change) => change?.newlyListed);
  const isOfCrossings = /\b(cross\w*|cruz\w+|touch\w*|on the (trail|pct))\b/.test(clause) && !/\bnear\b/.test(clause);
  if (isOfCrossings && found.trail)
    return fires.every(({ crossings, crossesSideTrack }) => crossings.length === 0 && !crossesSideTrack);
  if (/\b(other|otros?)\b/.test(clause)) return fires.every(({ name }) => namesFire(draft, name));
  return fires.length === 0 && (!hotspots.count || /\b(list\w*|mapped|perimeters?|registra)\b/.test(clause));
}
