// The one way in which a report is gathered: for a tool, a command, a map, a watch, and the checks that code makes itself.

import type { Warning } from '../../base/errors.ts';
import { distinct, ignoreNamed, UserError } from '../../base/errors.ts';
import { sourceWarnings } from '../../base/status.ts';
import { round } from '../../base/text.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { isFile } from '../../engine/store/layer.ts';
import type { Store } from '../../engine/store/store.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';
import { boxAt } from '../../geo/box.ts';
import type { Place } from '../../places/find-place.ts';
import { isSameSpot } from '../../places/hiker.ts';
import { assess } from '../assess/assess.ts';
import type { Assessment, Hazard } from '../assess/hazard.ts';
import { checkOf, isLayerOf } from '../assess/hazard.ts';
import { SHORT_TRAIL_MILES } from '../assess/hiker.ts';
import { THE_HIKER } from '../assess/news.ts';
import type { Subject } from '../assess/subject.ts';
import { airAt } from '../conditions/air/air.ts';
import { FIRE } from '../hazards/fire/hazard.ts';
import { HEAT } from '../hazards/heat/hazard.ts';
import { HAZARDS, hazardOf } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';
import { exchangeCopy, firesThen } from './earlier-copy.ts';
import type { Report } from './report.ts';
import { toReport } from './report.ts';
import type { Held } from './searches.ts';
import { haveOwnFires, hazardsInHand, searchFor } from './searches.ts';
import type { Resolved, SubjectQuestion } from './subject.ts';
import { resolveSubject } from './subject.ts';

export interface ReportQuestion extends Omit<SubjectQuestion, 'held'> {
  /** The session's layers: reused if recent and wide enough, and taken as the subject when none is named. */
  held?: Held;
  /** Set to add the air quality. The model's reports leave it out, as it has a tool of its own. */
  checksAir?: boolean;
  /** By default, all. */
  hazards?: Hazard[];
  /** A replay folder of an earlier day, to compare with. */
  since?: Feeds;
  /** Set to fetch nothing, and report only on the layers that are held or given. */
  isOffline?: boolean;
  /** Set for a reply's map, which takes the turn's assessment of the same subject, whatever its heading and radius. */
  isForMap?: boolean;
  /** Whose earlier copy of the fires to compare with: a session's, or null for scripts'. Unset compares nothing. */
  owner?: string | null;
}

/** Feeds open only when asked for, so that what a session holds can be measured when they are gone. */
export interface ReportContext extends Omit<RetrievalContext, 'feeds'> {
  workspace: { store: Store; feeds(): Promise<Feeds> };
}

export interface Gathered extends Omit<Resolved, 'subject'> {
  report: Report;
  warnings: Warning[];
}

export async function gatherReport(question: ReportQuestion, context: ReportContext): Promise<Gathered> {
  const { given = [], held = { layers: [], gaps: [] }, isOffline } = question;
  const online = isOffline ? undefined : { ...context, feeds: await context.workspace.feeds() };
  const resolved = await resolveSubject({ ...question, held: held.layers }, online ?? context);
  const { place, isNamed } = resolved;
  const inHand = hazardsInHand(held, given);
  if (!place && !inHand.some((layer) => isLayerOf(FIRE, layer) && isFile(layer)))
    throw new UserError('place-needed', 'There is no place or trail to measure from.', {
      hint: 'Give coordinates, a town, a trail or a trail mile.',
    });

  const isOfFiles = haveOwnFires(isNamed ? given : held.layers);
  async function layersOfHazards(): Promise<Layer[]> {
    if (!online || !place) return inHand;
    if (isOfFiles) return inHand.filter((layer) => isFile(layer) || !showsFire(layer));
    const around = { place, box: resolved.box, radiusMiles: resolved.subject.radiusMiles };
    const searches = (question.hazards ?? HAZARDS).map((hazard) => searchFor(hazard, around, held, online));
    // A file is added, and never hides a feed: it may be of another place or year.
    return [
      ...(await Promise.all(searches)),
      ...[...held.layers, ...given].filter((layer) => hazardOf(layer) && isFile(layer)),
    ];
  }
  const breathedAt = question.checksAir && !isOfFiles && placeForAir(resolved);
  const [assessment, air] = await Promise.all([
    oncePerTurn(resolved.subject, question, context, async () =>
      assess(resolved.subject, [...(await layersOfHazards()), ...resolved.layers], HAZARDS, context.now()),
    ),
    online && breathedAt ? airAt(breathedAt, online) : undefined,
  ]);
  const earlier = await earlierFires(assessment, resolved, question, online ?? context);
  const report = toReport(assessment, { air, earlier: earlier.layer });
  const warnings = distinct([
    ...sourceWarnings({
      sources: [...[FIRE, HEAT].flatMap((hazard) => checkOf(hazard, report).sources), ...report.inputFaults],
    }),
    ...(place?.warning ? [place.warning] : []),
    ...report.warnings,
    ...earlier.warnings,
  ]);
  return { ...resolved, report, warnings };
}

const assessed = new WeakMap<object, { who: string; how: string; assessment: Promise<Assessment> }[]>();

/** Reuses the turn's assessment of the same subject, so that a reply's text and its map cannot disagree. */
function oncePerTurn(
  { spot, trail, hiker, area, radiusMiles }: Subject,
  { held, isForMap }: ReportQuestion,
  { conversation }: ReportContext,
  make: () => Promise<Assessment>,
): Promise<Assessment> {
  if (!conversation) return make();
  const files = held?.layers.filter((layer) => isFile(layer) && layer.features.count > 0).map(({ title }) => title);
  const who = JSON.stringify([spot?.point, trail?.name, !spot && !trail && area?.box, files]);
  const how = JSON.stringify([hiker?.way, hiker?.heading, area?.fire, radiusMiles]);
  const earlier = assessed.get(conversation) ?? [];
  const same = earlier.findLast((each) => each.who === who && (isForMap || each.how === how));
  if (same) return same.assessment;
  const assessment = make();
  assessed.set(conversation, [...earlier, { who, how, assessment }]);
  return assessment;
}

async function earlierFires(
  assessment: Assessment,
  { box }: Resolved,
  { since, owner }: ReportQuestion,
  context: ReportContext & { feeds?: Feeds },
): Promise<{ layer?: Layer; warnings: Warning[] }> {
  const fires = checkOf(FIRE, assessment).layers;
  const { spot, trail, area, radiusMiles } = assessment.subject;
  if (since) return firesThen(since, { box, fires, radiusMiles }, context);
  if (owner === undefined || fires.length !== 1) return { warnings: [] };
  // A hiker moves between one text and the next, and is still asking about the same fires.
  const isTheirs = owner && spot && (spot.isHiker || isSameSpot(spot.point, context.memory.position?.point));
  const about = isTheirs ? THE_HIKER : (spot ?? trail ?? area)?.name;
  const exchange = () =>
    exchangeCopy(context.workspace.store, { owner, about, folder: context.feeds?.folder }, fires[0]);
  return { layer: await context.services.tape(`earlier fires of ${about}`, exchange).catch(ignoreNamed), warnings: [] };
}

/** Where to read the air: a position, or the middle of a trail short enough for one reading to cover. */
function placeForAir({ place, subject: { trail, area } }: Resolved): Place | undefined {
  if (place?.point) return place;
  if (!trail || area?.fire || trail.miles > SHORT_TRAIL_MILES) return undefined;
  const point = trail.route.pointAt(trail.route.miles / 2);
  return { name: `trail mi ${round(trail.toTrailMile(trail.route.miles / 2), 0)}`, point, box: boxAt(point) };
}
