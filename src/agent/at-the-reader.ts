// Whatever a text asks about, and whoever answers it, a fire close to its writer is told.
import { NamedError } from '../errors.ts';
import type { LonLat } from '../geo/box.ts';
import { milesBetween } from '../geo/measure.ts';
import { heatLeads, isInDanger } from '../report/priority.ts';
import { readerAt, recentReader } from '../report/reader.ts';
import { buildReport, type Report } from '../report/report.ts';
import { type Spot, viewpointOf } from '../report/viewpoint.ts';
import { fireSentence } from '../report/wording/fire-sentence.ts';
import { nearestHeatSentence } from '../report/wording/heat-sentence.ts';
import { reportCaution } from '../report/wording/lines.ts';
import { HOUR } from '../time.ts';
import { scriptContext } from '../tools/inputs.ts';
import { currentLayers, firesAndHeat } from '../tools/report-inputs.ts';
import type { Turn } from './turn.ts';

const CLOSE_MILES = 10;
const SAME_SPOT_MILES = 1;
const NARROWEST_MILES = 5;
const SENTENCE_ROOM = 120;

/** Whether this text gave a position that the report does not speak for. */
export function missesReader({ message }: Turn, report: Report): boolean {
  const point = message.settles.position?.point;
  return !!point && !speaksFor(point, report);
}

/** Empty when the report that is told covers the reader, or nothing is close. It queues and remembers nothing. */
export async function closeToReader(turn: Turn, told?: Report): Promise<string> {
  for (const { spot, whence } of whereabouts(turn)) {
    const report = speaksFor(spot.point, told) ? undefined : await reportAround(spot, turn);
    if (!report || !isNews(report, told)) continue;
    // The answer's own warning would say the same of the same sources.
    const caution = told?.status === report.status ? '' : reportCaution(report, turn.words);
    return [warningFrom(report, turn), isFrom(spot.point, told) ? '' : whence, caution].filter(Boolean).join(' ');
  }
  return '';
}

/** Where the writer may be. What they typed is what they asked about, but their device knows where they stand. */
function whereabouts({ message, session, outcomes, phrases, words, now }: Turn): { spot: Spot; whence: string }[] {
  const { fix, settles } = message;
  const hasSearched = outcomes.some(({ name }) => name === 'fire_report' || name === 'retrieve_wildfire_layer');
  const reader = settles.position || hasSearched ? recentReader(session.memory, now) : undefined;
  const age = now - (session.memory.position?.at ?? now);
  const found = reader
    ? [{ spot: reader, whence: age > HOUR ? phrases.oldPosition(words.ago(age)) : phrases.youAreAt(reader.name) }]
    : [];
  if (!fix || (reader && milesBetween(fix, reader.point) < SAME_SPOT_MILES)) return found;
  const spot = readerAt(fix);
  return [{ spot, whence: phrases.deviceIsAt(spot.name) }, ...found];
}

function isFrom(point: LonLat, report?: Report): boolean {
  return !!report?.found.spot && milesBetween(report.found.spot.point, point) < SAME_SPOT_MILES;
}

/** A narrow search speaks for a spot only if it found a fire there. */
function speaksFor(point: LonLat, report?: Report): boolean {
  if (!report || !isFrom(point, report)) return false;
  const { radiusMiles } = report.found;
  return radiusMiles >= NARROWEST_MILES || (report.fires[0]?.distanceMiles ?? Infinity) <= radiusMiles;
}

/** Of two places where the reader may be, the one nearer to fire comes first. */
function isNews(report: Report, told?: Report): boolean {
  return milesToDanger(report) < (told?.found.spot?.isReader ? milesToDanger(told) : Infinity);
}

function milesToDanger(report: Report): number {
  if (isInDanger(report)) return 0;
  return (heatLeads(report) ? report.hotspots.nearest : report.fires[0])?.distanceMiles ?? Infinity;
}

async function reportAround(spot: Spot, { workspace, sessionId, now, signal }: Turn): Promise<Report | undefined> {
  try {
    const latest = await workspace.store.read(sessionId);
    const stored = { layers: await currentLayers(workspace.store, latest), gaps: latest.gaps };
    const layers = await firesAndHeat(spot, CLOSE_MILES, stored, await scriptContext(workspace, signal));
    return buildReport(layers, viewpointOf(layers, { asked: spot }), { now });
  } catch (error) {
    // The answer claims nothing of this spot, so a check that fails takes nothing from it.
    if (error instanceof NamedError) return undefined;
    throw error;
  }
}

function warningFrom(report: Report, { words }: Turn): string {
  if (heatLeads(report)) return nearestHeatSentence(report, words, 'sat');
  const sentence = fireSentence(report.fires[0], report, words, { room: SENTENCE_ROOM, isBrief: true });
  return isInDanger(report) ? `${sentence} ${words.inDanger}` : sentence;
}
