import { z } from 'zod';
import { distinct, NamedError, UserError } from '../errors.ts';
import { encloses, union } from '../geo/box.ts';
import { alongTrail, findPlace, type Place, subjectOf } from '../lookup/place.ts';
import { besideTrail, type ChosenTrail, findTrail } from '../lookup/trail.ts';
import { sourceWarnings } from '../maps/contents.ts';
import { readerLocation, recentReader } from '../report/reader.ts';
import { DEFAULT_RADIUS_MILES, ON_TRAIL_MILES, viewpointOf } from '../report/viewpoint.ts';
import type { Layer } from '../store/layer.ts';
import type { FireQuestion } from '../store/session.ts';
import { searchArea } from './inputs.ts';
import { currentLayers, firesAndHeat, givenInstead, reportOn } from './report-inputs.ts';
import { summarise } from './report-summary.ts';
import { location, memoryOf, radiusMiles } from './search.ts';
import { action, type RetrievalContext } from './tool.ts';
import { trailLayer, trailName } from './trail.ts';

const input = z.strictObject({
  location: location.optional().describe('Where the user is, or the place asked about'),
  trailName: trailName.optional(),
  heading: z.enum(['north', 'south']).optional(),
  radiusMiles: radiusMiles.unwrap().optional(),
});

export const fireReport = action({
  name: 'fire_report',
  description:
    "The figures for a reply: each fire's distance and direction to its edge, trail miles crossed, size, containment, age and change, and nearby heat. With no input it measures the queued layers, or else the last map. It fetches what is missing.",
  input,
  async run(asked, { workspace, sessionId, ...rest }) {
    const { store } = workspace;
    const context = { ...rest, feeds: await workspace.feeds() };
    const session = await store.read(sessionId);
    const stored = await currentLayers(store, session);
    const { place, trails, request } = await subjectAskedAbout(asked, stored, context);
    const heading = asked.heading ?? session.memory.heading;
    const area = searchArea(trails, place, heading);
    const given = request.location || request.trailName ? undefined : givenInstead(stored);
    const gather = async (around: Place): Promise<Layer[]> =>
      given ??
      firesAndHeat(around, asked.radiusMiles ?? request.radiusMiles, { layers: stored, gaps: session.gaps }, context);
    let layers = [...(area ? await gather(area) : stored), ...trails];
    const viewpoint = viewpointOf(layers, {
      asked: (place ? subjectOf(place) : trails[0]?.subject) ?? area,
      // Someone who asks about a state is not asking about the miles around them.
      reader: place && !place.fire ? undefined : recentReader(session.memory, store.now()),
    });
    // Measured from a reader near its edge, the search has to take in what lies behind them too.
    if (area && viewpoint.spot && !encloses(area.box, viewpoint.spot.box))
      layers = [...(await gather({ ...area, box: union(area.box, viewpoint.spot.box) })), ...trails];

    const report = await reportOn(layers, viewpoint, { store, owner: sessionId, heading });
    if (area && (request.location || request.trailName)) {
      const lastRequest = { ...request, radiusMiles: viewpoint.radiusMiles };
      await store.update(sessionId, ({ memory }) => Object.assign(memory, memoryOf(place ?? area), { lastRequest }));
    }
    const warnings = distinct([...layers.flatMap(sourceWarnings), ...report.warnings]);
    return { result: summarise(report), details: { report, status: report.status, warnings } };
  },
});

/** What was named; or else what the stored layers are about; or else what the conversation last was. */
async function subjectAskedAbout(
  { location, trailName }: FireQuestion,
  stored: Layer[],
  context: RetrievalContext,
): Promise<{ place?: Place; trails: Layer[]; request: FireQuestion }> {
  const { memory } = context;
  const storedTrails = stored.filter(({ type }) => type === 'trail');
  if (!location && !trailName) {
    const { spot, trail, area } = viewpointOf(stored);
    if (stored.length > 0) return { place: spot ?? (trail ? undefined : area), trails: storedTrails, request: {} };
    const last = memory.lastRequest ?? { location: readerLocation(memory) };
    if (last.location || last.trailName) return { ...(await subjectAskedAbout(last, [], context)), request: last };
    throw new UserError('place-needed', 'Nothing is queued, and no place was given.', {
      hint: 'Give a location or a trailName.',
    });
  }
  const named = trailName ? await findTrail(trailName, context) : undefined;
  const place = location ? await findPlace(location, besideTrail(context, named)) : named?.spot && alongTrail(named);
  const chosen = named ?? place?.onTrail ?? (await trailUnder(place, context));
  const passesBy = (layer: Layer): boolean =>
    !!place?.point && !!viewpointOf([layer]).trail?.route.locateWithin(place.point, DEFAULT_RADIUS_MILES);
  return {
    // A place that is a whole trail or section is measured from as a line.
    place: place?.onTrail && !place.point ? undefined : place,
    trails: chosen ? [trailLayer(chosen, context)] : storedTrails.filter(passesBy),
    request: { location, trailName },
  };
}

/** The trail that the conversation has been about, if the reader stands on it. */
async function trailUnder(place: Place | undefined, context: RetrievalContext): Promise<ChosenTrail | undefined> {
  const { trail: name, position } = context.memory;
  if (!name || !position || !place?.isReader || !place.point) return undefined;
  const chosen = await findTrail(name, context).catch((error) => {
    if (!(error instanceof NamedError)) throw error;
  });
  return chosen?.trail.route.locateWithin(place.point, ON_TRAIL_MILES) ? chosen : undefined;
}
