// Whatever a text asks about, and whoever answers it, a fire close to the position that it gives is told.
import { NamedError } from '../errors.ts';
import { milesBetween } from '../geo/measure.ts';
import { heatLeads, isInDanger } from '../report/priority.ts';
import { recentReader } from '../report/reader.ts';
import { buildReport, type Report } from '../report/report.ts';
import { viewpointOf } from '../report/viewpoint.ts';
import { fireSentence } from '../report/wording/fire-sentence.ts';
import { nearestHeatSentence } from '../report/wording/heat-sentence.ts';
import { scriptContext } from '../tools/inputs.ts';
import { currentLayers, firesAndHeat } from '../tools/report-inputs.ts';
import type { Turn } from './turn.ts';

const CLOSE_MILES = 10;
const SAME_SPOT_MILES = 1;
const NARROWEST_MILES = 5;
const SENTENCE_ROOM = 120;

/** Whether this text gave a position that the report does not speak for. */
export function missesReader({ message }: Turn, report?: Report): boolean {
  const point = message.settles.position?.point;
  const { spot, radiusMiles = 0 } = report?.found ?? {};
  return !!point && !(spot && milesBetween(spot.point, point) < SAME_SPOT_MILES && radiusMiles >= NARROWEST_MILES);
}

/** Empty when a report already covers the reader, or nothing is close. It queues and remembers nothing. */
export async function closeToReader(turn: Turn): Promise<string> {
  const { workspace, session, words, now, signal } = turn;
  const spot = recentReader(session.memory, now);
  if (!spot || ![undefined, ...turn.reports].every((report) => missesReader(turn, report))) return '';
  try {
    const latest = await workspace.store.read(turn.sessionId);
    const stored = { layers: await currentLayers(workspace.store, latest), gaps: latest.gaps };
    const layers = await firesAndHeat(spot, CLOSE_MILES, stored, await scriptContext(workspace, signal));
    const report = buildReport(layers, viewpointOf(layers, { asked: spot }), { now });
    if (heatLeads(report)) return nearestHeatSentence(report, words, 'sat');
    const [nearest] = report.fires;
    const sentence = nearest ? fireSentence(nearest, report, words, { room: SENTENCE_ROOM, isBrief: true }) : '';
    return isInDanger(report) ? `${sentence} ${words.inDanger}` : sentence;
  } catch (error) {
    // The answer claims nothing of this spot, so a check that fails takes nothing from it.
    if (error instanceof NamedError) return '';
    throw error;
  }
}
