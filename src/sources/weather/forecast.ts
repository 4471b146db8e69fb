import { z } from 'zod';
import { centerOf, type LonLat } from '../../geo/box.ts';
import { noFeatures } from '../../geo/builder.ts';
import { Fact } from '../../languages/fact.ts';
import { inSentence } from '../../languages/words.ts';
import { sourceWarnings } from '../../maps/contents.ts';
import { describePoint } from '../../places/coordinates/coordinates.ts';
import { findPlace, type Place } from '../../places/find-place.ts';
import { describeOrigin, hasAnswered, problemsOf } from '../../status.ts';
import { statusOf } from '../../store/layer.ts';
import { truncate } from '../../text.ts';
import { DATA_MISSING } from '../../tools/dispatch/failures.ts';
import { listed } from '../../tools/dispatch/refs.ts';
import { action } from '../../tools/tool.ts';
import type { Period } from '../feeds/feeds.ts';
import { location, requireAnswerUnlessSkipped, skippedField, skippedWarnings } from '../search.ts';
import { alertFact, describeAlerts } from './alerts.ts';

const PERIODS = 3;
const NOT_CHECKED = new Fact('mustTell', (words) => words.forecastNotChecked);

export const getForecast = action({
  name: 'get_forecast',
  description: 'The short weather forecast for a US place, with wind and active warnings.',
  input: z.strictObject({ location }),
  async run({ location }, { workspace, memory, signal, now }) {
    const feeds = await workspace.feeds();
    const place = await findPlace(location, { feeds, memory, signal });
    const point = place.point ?? middleOf(place);
    const { periods, source, alerts, alertSource } = await feeds.forecast(point, signal);
    const sources = [source, alertSource];
    requireAnswerUnlessSkipped('the weather', place, { features: noFeatures(), sources, warnings: [] });

    const status = statusOf({ sources });
    const name = inSentence(place.name);
    const inForce = hasAnswered(alertSource) ? describeAlerts(alerts, point, feeds.origin?.now ?? now()) : undefined;
    const coming = hasAnswered(source) ? periods.slice(0, PERIODS) : undefined;
    const alertsFact = alertFact(name, inForce);
    const periodFacts = coming?.map(
      (period) => new Fact('urgent', (words) => words.forecast(name, describePeriod(period))),
    );
    const result = {
      place: truncate(place.name, 50),
      ...(!place.point && { onlyFor: describePoint(point) }),
      forecast: coming?.map(describePeriod) ?? 'NOT checked',
      alerts: inForce ?? 'NOT checked: there may be warnings',
      ...(feeds.origin && { data: describeOrigin(feeds.origin) }),
      ...(status === 'ok' ? skippedField(sources) : { warning: truncate(`${status}: ${problemsOf(sources)}`, 120) }),
      periods: periodFacts?.map((ref) => ({ ref })),
      ...listed({ alerts: alertsFact, forecast: !periodFacts && NOT_CHECKED }),
    };
    const warnings = [...sourceWarnings({ sources }), ...skippedWarnings(sources)];
    const facts = [...(status === 'ok' ? [] : [DATA_MISSING]), alertsFact, ...(periodFacts ?? [NOT_CHECKED])];
    return { result, details: { status, warnings, facts } };
  },
});

/** The middle of a trail's box may be far from the trail. */
function middleOf({ box, onTrail }: Place): LonLat {
  const route = onTrail?.trail.route;
  return route ? route.pointAt(route.miles / 2) : centerOf(box);
}

function describePeriod({ name, summary, temperature, wind }: Period): string {
  return `${name}: ${[summary, temperature, `wind ${wind ?? 'unknown'}`].filter(Boolean).join(', ')}`;
}
