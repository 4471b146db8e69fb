import { z } from 'zod';
import { SourceError, sourceFailed } from '../../base/errors.ts';
import { warningField } from '../../base/result.ts';
import { clipped } from '../../base/text.ts';
import { retriever } from '../../engine/tools/tool.ts';
import { centerOf, expand, type LonLat } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import { countriesIn } from '../../places/countries.ts';
import { findPlace, type Place } from '../../places/find-place.ts';
import { columnsOfRecords } from '../../tables/records.ts';
import { typeColumns } from '../../tables/typing.ts';
import { location, radiusMiles } from '../../toolkit/inputs.ts';
import { type Circle, fetchStations, STATION_FIELDS } from './afdc.ts';

const WIDEST_MILES = 500;
const INSTEAD = 'give a CSV of stations from afdc.energy.gov to retrieve_dataset';

export const retrieveEvStations = retriever({
  name: 'retrieve_ev_stations',
  description: 'Store the open EV charging stations around a place in the US or Canada, from AFDC.',
  input: z.strictObject({ location, radiusMiles }),
  async retrieve(input, context) {
    const { feeds, services, signal } = context;
    if (feeds.origin)
      throw sourceFailed('A replay folder holds no EV stations.', `Leave out --sample and --data, or ${INSTEAD}.`);
    const place = await findPlace(input.location, context);
    const { US, CA } = countriesIn(expand(place.box, input.radiusMiles));
    if (!US && !CA) {
      throw new SourceError('no-coverage', `AFDC covers only the US and Canada, not ${place.name}.`, {
        hint: 'Give a file of stations to retrieve_dataset.',
      });
    }
    const wanted = circleAround(place, input.radiusMiles);
    const circle = { ...wanted, radiusMiles: Math.min(wanted.radiusMiles, WIDEST_MILES) };
    const { stations, source } = await services.tape(`stations ${JSON.stringify(circle)}`, () =>
      fetchStations(services, circle, signal),
    );
    if (!stations)
      throw sourceFailed(source.problem ?? '', `${nextStep(source.problem, !!services.keys.afdc)}, or ${INSTEAD}.`);

    const { columns } = columnsOfRecords(stations, 'AFDC');
    const { table } = typeColumns(STATION_FIELDS, stations.length > 0 ? columns : STATION_FIELDS.map(() => []));
    const isCut = wanted.radiusMiles > WIDEST_MILES;
    const status = source.status === 'stale' ? 'stale' : isCut || source.problem ? 'partial' : 'ok';
    const warnings = [
      source.problem,
      isCut && `Only ${WIDEST_MILES} miles from the middle of ${place.name} were searched.`,
    ]
      .filter((message) => typeof message === 'string')
      .map((message) => ({ code: `source-${status}`, message }));
    const name = clipped(place.name, 50);
    return {
      dataset: { type: 'dataset', title: `EV stations near ${name}`, source: 'US DOE AFDC', table, warnings },
      summary: { place: name, radiusMiles: circle.radiusMiles, asOf: source.asOf, ...warningField(warnings) },
      status,
    };
  },
});

/** The service searches only circles, so an area gets one that takes in all of it. */
function circleAround({ point, box }: Place, miles: number): Circle {
  if (point) return { center: point, radiusMiles: miles };
  const center = centerOf(box);
  const corners: LonLat[] = [
    [box[0], box[1]],
    [box[2], box[3]],
  ];
  return { center, radiusMiles: Math.ceil(miles + Math.max(...corners.map((at) => milesBetween(center, at)))) };
}

function nextStep(problem: string | undefined, hasKey: boolean): string {
  if (problem?.includes('offline')) return 'Go online';
  if (!hasKey) return 'Set AFDC_API_KEY, which is free';
  return /HTTP 40[13]/.test(problem ?? '') ? 'Check AFDC_API_KEY' : 'Try again in a few minutes';
}
