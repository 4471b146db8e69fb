import type { LonLat } from '../geo/box.ts';
import { localTime } from '../places/local-time.ts';
import type { Captions } from '../render/furniture/furniture.ts';
import type { Survey } from '../report/measure/survey.ts';
import { lacksOutlines } from '../sources/wildfires/coverage.ts';
import type { Fire } from '../sources/wildfires/fire.ts';
import { describeOrigin, hasAnswered, oldestAsOf } from '../status.ts';
import { dataNow, isOrders, type Layer, type Subject } from '../store/layer.ts';
import { describeAge, MINUTE } from '../time.ts';
import { type Contents, faultsOf } from './contents.ts';

const STAMPS = { SAMPLE: ': invented fires, not real', ARCHIVE: ' UTC: not current conditions' };
const NO_OUTLINES = 'INCOMPLETE. Fire outlines were NOT checked.';

/** Younger data is simply "now", which also keeps a map the same from one minute to the next. */
const WORTH_SAYING = 30 * MINUTE;

export function captionsOf(contents: Contents, found: Survey, where: LonLat, now: number): Captions {
  const { layers } = contents;
  const origin =
    layers.find((layer) => layer.origin?.label === 'SAMPLE')?.origin ?? layers.find((layer) => layer.origin)?.origin;
  const sources = layers.flatMap((layer) => layer.sources);
  const skipped = layers.filter(
    (layer) => layer.sources.length > 0 && layer.sources.every(({ status }) => status === 'not-checked'),
  );
  const hasNoOutlines = lacksOutlines(layers.flatMap((layer) => (layer.type === 'wildfires' ? layer.sources : [])));
  const credits = new Set([
    ...sources.filter(hasAnswered).flatMap(({ credit, name, asOf }) => credit ?? (asOf ? [] : name)),
    ...[contents.asked, ...layers.map(({ subject }) => subject)].flatMap((place?: Subject) => place?.credit ?? []),
  ]);
  return {
    title: titleOf(contents, found),
    subtitle: subtitleOf(contents, found, where, now),
    stamp: origin && describeOrigin(origin) + STAMPS[origin.label],
    alerts: [
      ...faultsOf(contents).map(({ code, message }) =>
        `${ALERT_LEADS[code] ?? ''}${message}`.replace(/^NOT CHECKED\. (?=Could NOT)/, ''),
      ),
      ...(hasNoOutlines ? [NO_OUTLINES] : []),
    ],
    notices: skipped.map(({ sources: [{ problem = '' }] }) => problem),
    credits: `RidgeText. ${credits.size > 0 ? `Data: ${[...credits].join(', ')}.` : ''}`,
  };
}

const ALERT_LEADS: Record<string, string> = {
  'source-unavailable': 'NOT CHECKED. ',
  'source-no-coverage': 'NOT CHECKED. ',
  'source-stale': 'OLD DATA. ',
  'source-partial': 'INCOMPLETE. ',
};

export function titleOf(
  { layers, asked }: Contents,
  { trail, otherTrails = [], spot }: Pick<Survey, 'trail' | 'otherTrails' | 'spot'>,
): string {
  const fires = layers.findLast(({ type }) => type === 'wildfires');
  if (fires && trail && !spot) return `Fires near ${[trail, ...otherTrails].map(({ name }) => name).join(' / ')}`;
  return (fires ?? layers.findLast(({ base }) => !base))?.title ?? asked?.name ?? 'Map';
}

function subtitleOf({ layers }: Contents, found: Survey, where: LonLat, now: number): string {
  // A map of a dataset is about something else.
  if (layers.length > 0 && layers.every(({ type }) => type === 'points')) return '';
  const showsFires = ({ type }: Layer): boolean => type === 'wildfires';
  const timed = layers.filter(
    (layer) => showsFires(layer) || isOrders(layer) || /^(hotspots|heatmap|smoke|alerts)$/.test(layer.type),
  );
  const asOf = oldestAsOf(timed.flatMap(({ sources }) => sources));
  const moment = timed.length > 0 ? dataNow(timed[0], now) : now;
  function at(time: number): string {
    const { date, clock } = localTime(time, where);
    return `${date}, ${clock}`;
  }
  const age = asOf ? moment - Date.parse(asOf) : 0;
  const dataTime = asOf
    ? `Data as of ${at(Date.parse(asOf))}${age >= WORTH_SAYING ? ` (${describeAge(age)} ago)` : ''}.`
    : '';

  if (!layers.some((layer) => showsFires(layer) && layer.sources.some(hasAnswered))) {
    const newest = timed
      .flatMap(({ features }) => features.properties)
      .reduce((time, detection) => Math.max(time, Number(detection.time) || 0), 0);
    return `${dataTime || (newest ? `Newest detection ${at(newest)}.` : '')} Fire outlines are not shown.`;
  }
  const mapped = found.fires.flatMap(({ features, index }) => (features.properties[index] as Fire).mappedAt ?? []);
  if (mapped.length === 0)
    return `${dataTime || 'Data time unknown.'} ${found.fires.length > 0 ? 'Fires may have spread.' : 'New fires can be missing.'}`;
  const hasOutline = found.fires.some(({ features, index }) => features.shape(index) === 'Polygon');
  if (!asOf && !hasOutline)
    return `Updated ${at(Date.parse(mapped.sort()[mapped.length - 1]))}. Fires may have spread.`;
  // A file has no time of its own but its outlines', and an age would change from run to run.
  if (!asOf)
    return `${mapped.length > 1 ? 'Newest outline' : 'Outline'} mapped ${at(Date.parse(mapped.sort()[mapped.length - 1]))}. Fires may have spread.`;
  const [{ features, index }] = found.fires;
  const nearest = features.properties[index] as Fire;
  const verb = features.shape(index) === 'Point' ? 'updated' : 'mapped';
  return `${dataTime} ${nearest.mappedAt ? `${nearest.name} ${verb} ${describeAge(moment - Date.parse(nearest.mappedAt))} ago.` : 'Fires may have spread.'}`;
}
