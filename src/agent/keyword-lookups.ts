// The keyword responder's answers that are not about fires.
import { distance } from '../report/wording/figures.ts';
import { vital } from '../sms/parts.ts';
import type { FireQuestion } from '../store/session.ts';
import { type Answer, explain } from './answer.ts';
import type { Request } from './request.ts';
import type { Turn } from './turn.ts';

interface Town {
  name: string;
  distanceMiles: number;
  direction?: string;
  trailMile?: number;
  from?: string;
}

export async function nearestTownsReply(subject: FireQuestion, { place }: Request, turn: Turn): Promise<Answer> {
  const { message, phrases, words } = turn;
  const type = /\b(fires?|incendio)\b/i.test(message.typed) ? 'wildfires' : /\btrail\b/i.test(message.typed) && 'trail';
  const layerId = type && !place ? await layerOf(type, subject, turn) : undefined;
  const input = layerId
    ? { layerId }
    : { location: (type === 'trail' && subject.trailName) || (subject.location ?? subject.trailName) };
  const [{ result, details }] = await turn.callTools([{ name: 'nearest_places', input }]);
  if (details.error) return explain(details.error, turn);
  const towns = (result.places as Town[]).slice(0, turn.device === 'sat' ? 2 : 3).map((town) => {
    const reach = [distance(town.distanceMiles, words), town.direction].filter(Boolean).join(' ');
    const from = town.trailMile === undefined ? town.from : words.trailMile(String(town.trailMile));
    return `${town.name} ${words.away(reach, from ?? String(result.from))}`;
  });
  return { lines: [vital(phrases.nearestTowns(towns.join('; '))), vital(phrases.notAWayOut)] };
}

/** From the last map or the queue. A device with no maps has neither, so its fires are retrieved. */
async function layerOf(
  type: string,
  { location, trailName, radiusMiles }: FireQuestion,
  turn: Turn,
): Promise<string | undefined> {
  const { maps, queue } = turn.session;
  const known = [...(maps.at(-1)?.layers ?? []), ...queue].findLast((layer) => layer.type === type);
  if (known || type === 'trail') return known?.layerId;
  const input = { location: location ?? trailName, radiusMiles };
  const [{ result }] = await turn.callTools([{ name: 'retrieve_wildfire_layer', input }]);
  return result.layerId as string | undefined;
}

export async function weatherReply({ location, trailName }: FireQuestion, turn: Turn): Promise<Answer> {
  const [{ result, details }] = await turn.callTools([
    { name: 'get_forecast', input: { location: location ?? trailName } },
  ]);
  if (details.error) return explain(details.error, turn);
  const { place, forecast, alerts } = result as {
    place: string;
    forecast: string | string[];
    alerts: string | string[];
  };
  const warnings = Array.isArray(alerts) ? alerts.map((alert) => `${alert}.`) : [`Alerts ${alerts}.`];
  const periods = Array.isArray(forecast) ? forecast : [`Forecast ${forecast}`];
  return {
    lines: [
      ...warnings.map(vital),
      ...periods.map((period, at) => ({ text: `${at === 0 ? `${place} (NWS). ` : ''}${period}.`, rank: at })),
    ],
  };
}
