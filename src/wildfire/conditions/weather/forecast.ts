import { z } from 'zod';
import type { ToolResult } from '../../../base/result.ts';
import { mostThatFit } from '../../../base/result.ts';
import { describeOrigin, hasAnswered, problemsOf, type SourceReport, sourceWarnings } from '../../../base/status.ts';
import { truncate } from '../../../base/text.ts';
import { DATA_MISSING, Fact, fixedFact, withTexts } from '../../../engine/facts/fact.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { unanswered } from '../../../engine/feeds/cached.ts';
import type { Fetched } from '../../../engine/feeds/feed.ts';
import { statusOf } from '../../../engine/store/layer.ts';
import { boxAt } from '../../../geo/box.ts';
import { noFeatures } from '../../../geo/builder.ts';
import { describePoint } from '../../../places/coordinates/coordinates.ts';
import { findPlace } from '../../../places/find-place.ts';
import { location } from '../../../toolkit/inputs.ts';
import type { FactSource } from '../../../toolkit/source.ts';
import { middleOfPlace } from '../../../toolkit/source.ts';
import { requireAnswerUnlessSkipped, skippedField, skippedWarnings } from '../../feeds/search.ts';
import { ALERTS_AT_POINT } from '../../hazards/alert/nws-alerts.ts';
import { alertFact, alertsOver, tellAlerts } from '../../hazards/alert/source.ts';
import { PLAIN_ENGLISH } from '../../languages/words.ts';
import { FORECAST_AT_POINT, type Forecast, type Period, readPeriod } from './nws-forecast.ts';

const PERIODS = 3;

export const FORECAST: FactSource<{ location: string }> = {
  name: 'get_forecast',
  description: 'The short weather forecast for a US place, with wind and active warnings.',
  input: z.strictObject({ location }),
  feeds: [FORECAST_AT_POINT],
  async answer({ location }, context) {
    const { feeds, signal } = context;
    const place = await findPlace(location, context);
    const point = place.point ?? middleOfPlace(place);
    const now = feeds.origin?.now ?? context.now();
    const search = { place: boxAt(point), box: boxAt(point), point, signal };
    // The forecast and the alerts are separate requests, so that either can fail alone.
    const [forecast, alerts] = await Promise.all([
      feeds.fetch(FORECAST_AT_POINT, search),
      feeds.fetch(ALERTS_AT_POINT, search),
    ]);
    const { periods, source } = stillToCome(forecast, now);
    const sources = [source, ...alerts.sources];
    requireAnswerUnlessSkipped('the weather', place, { features: noFeatures(), sources, warnings: [] });

    const status = statusOf({ sources });
    const name = inSentence(place.name);
    const here = [...alertsOver(point, alerts.data), ...alerts.data.unplaced];
    const told = alerts.sources.some(hasAnswered) ? tellAlerts(name, here, point, now) : undefined;
    const coming = hasAnswered(source) ? periods.slice(0, PERIODS) : undefined;
    const { fact: alertsFact, quotations } = told ?? { fact: coming && alertFact(name), quotations: [] };
    const notChecked = fixedFact('answer', told ? 'forecastNotChecked' : 'weatherNotChecked');
    const periodFacts = coming?.map(
      (period, at) =>
        new Fact(at === 0 ? 'answer' : 'further', (words) => words.forecast(name, describePeriod(period))),
    );
    const telling = (count: number): ToolResult => ({
      place: truncate(place.name, 50),
      ...(!place.point && { onlyFor: describePoint(point) }),
      forecast: (periodFacts ?? [notChecked]).map((ref) => ({ ref })),
      alerts:
        told || coming
          ? [...(alertsFact ? [alertsFact] : []), ...quotations].slice(0, count).map((ref) => ({ ref }))
          : null,
      ...(feeds.origin && { data: describeOrigin(feeds.origin) }),
      ...(status === 'ok' ? skippedField(sources) : { warning: truncate(`${status}: ${problemsOf(sources)}`, 120) }),
    });
    const count = mostThatFit(quotations.length + 1, (each) => withTexts(telling(each), PLAIN_ENGLISH));
    const warnings = [...sourceWarnings({ sources }), ...skippedWarnings(sources)];
    const facts = [
      status !== 'ok' && DATA_MISSING,
      ...quotations.flatMap((fact) => [fact, fact.sequel]),
      alertsFact?.role === 'also' && alertsFact,
      ...(periodFacts ?? [notChecked]),
      alertsFact?.role !== 'also' && alertsFact,
    ].filter((fact) => !!fact);
    return {
      result: telling(Math.max(1, count)),
      details: { status, warnings, facts },
    };
  },
};

/** A forecast that is wholly in the past is no forecast. */
function stillToCome(
  { data, sources: [source] }: Fetched<Forecast>,
  now: number,
): { periods: Period[]; source: SourceReport } {
  const periods = data.periods.map(readPeriod).filter(({ ends }) => !ends || Date.parse(ends) > now);
  if (!hasAnswered(source)) return { periods, source };
  const isOver = periods.length === 0;
  return {
    periods,
    source: isOver ? unanswered(source, 'unavailable', 'The forecast is out of date.').source : source,
  };
}

function describePeriod({ name, summary, temperature, wind }: Period): string {
  return `${name}: ${[summary, temperature, `wind ${wind ?? 'unknown'}`].filter(Boolean).join(', ')}`;
}
