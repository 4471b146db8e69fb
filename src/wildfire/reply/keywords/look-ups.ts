// The keyword responder's answers that are not a report of fires: towns, weather, air and the way to a place.

import { hikerLocation } from '../../../places/hiker.ts';
import { ABOUT_FIRES } from '../../read/grammar/parse.ts';
import type { FireQuestion } from '../../remembered.ts';
import type { FireTurn } from '../fire-turn.ts';
import { explain, type KeywordAnswer } from './explain.ts';

/** Undefined when the text asks for none of these look-ups. */
export function lookUpFor(question: FireQuestion | undefined, turn: FireTurn): Promise<KeywordAnswer> | undefined {
  const { says, howFarTo: to, locations } = turn.reading.request;
  if (to || says('nextRoad', 'nextTrailhead')) {
    const goal = to ? { to } : { next: says('nextRoad') ? 'road' : 'trailhead' };
    return lookUp('measure_way', { ...goal, location: locations[0] ?? hikerLocation(turn.session.memory) }, turn);
  }
  if (!question) return undefined;
  if (says('towns')) return nearestTowns(question, turn);
  // Weather or air alone does not answer someone who asks about fire or smoke.
  if (says(...ABOUT_FIRES) || !says('weather', 'air')) return undefined;
  return lookUp(
    says('air') ? 'get_air_quality' : 'get_forecast',
    { location: question.location ?? question.trailName },
    turn,
  );
}

async function nearestTowns(
  { location, trailName, radiusMiles }: FireQuestion,
  turn: FireTurn,
): Promise<KeywordAnswer> {
  const { says, locations } = turn.reading.request;
  const type = says('fires', 'fireAfterName', 'fireBeforeName') ? 'wildfires' : says('trail') && 'trail';
  const { maps, queue } = turn.session;
  const isOfLayer = type && locations.length === 0;
  let layerId: unknown =
    isOfLayer && [...(maps.at(-1)?.layers ?? []), ...queue].findLast((layer) => layer.type === type)?.layerId;
  // A device with no maps has no layers, so its fires are retrieved.
  if (isOfLayer && !layerId && type === 'wildfires') {
    const [{ result }] = await turn.callTools([
      { name: 'retrieve_wildfire_layer', input: { location: location ?? trailName, radiusMiles } },
    ]);
    layerId = result.layerId;
  }
  return lookUp(
    'nearest_places',
    layerId ? { layerId } : { location: (type === 'trail' && trailName) || (location ?? trailName) },
    turn,
  );
}

async function lookUp(name: string, input: object, turn: FireTurn): Promise<KeywordAnswer> {
  const [outcome] = await turn.callTools([{ name, input }]);
  return outcome.details.error ? withNextStep(explain(outcome, turn)) : { said: outcome.details.facts };
}

function withNextStep({ said, nextStep, pending }: KeywordAnswer): KeywordAnswer {
  return { said: [...said, ...(nextStep ? [nextStep] : [])], pending };
}
