// A fire map's subtitle, which gives the age of its data. Only fires in view are dated.

import { hasAnswered, oldestAsOf } from '../../base/status.ts';
import { DAY, describeAge, MINUTE, unlessFuture } from '../../base/time.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { dataNow } from '../../engine/store/layer.ts';
import type { LonLat } from '../../geo/box.ts';
import type { Contents } from '../../maps/contents.ts';
import { localTime } from '../../places/local-time.ts';
import { propertiesOf } from '../assess/measure.ts';
import type { Fire } from '../hazards/fire/fire.ts';
import { hazardOf } from '../hazards/list.ts';
import { showsFire } from '../layer-notes.ts';
import type { Mark } from './marks.ts';
import { isOfFire } from './marks.ts';

/** The age of younger data is not printed, which also keeps a map the same from one minute to the next. */
const WORTH_SAYING = 30 * MINUTE;
/** Outlines that span longer than this get a range of dates, as the newest alone would make old burns look current. */
const ONE_SEASON = 60 * DAY;
const MAY_HAVE_SPREAD = 'Fires may have spread.';

export function subtitleOf(
  { layers }: Contents,
  { marks, seen, where, now }: { marks: Mark[]; seen: Set<Mark>; where: LonLat; now: number },
): string {
  // A map of a dataset is about something else.
  if (layers.length > 0 && layers.every(({ type }) => type === 'points')) return '';
  const growth = layers.find(({ caption }) => caption);
  const hasSearch = layers.some(({ type, radiusMiles }) => type === 'wildfires' && radiusMiles !== undefined);
  if (growth && !hasSearch) return `${growth.caption} Other fires are not shown.`;
  const showsFires = ({ type }: Layer): boolean => type === 'wildfires';
  const timed = layers.filter((layer) => showsFire(layer) || hazardOf(layer) || layer.type === 'smoke');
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
  const fires = [...seen].filter(isOfFire);
  const mappedAtOf = (fire: Mark): string | null => unlessFuture(propertiesOf<Fire>(fire).mappedAt, moment);
  const isOutline = ({ features, index }: Mark): boolean => features.shape(index) === 'Polygon';
  const mapped = fires.flatMap((fire) => mappedAtOf(fire) ?? []).sort();
  if (mapped.length === 0) {
    const elsewhere = marks.filter(isOfFire);
    const newest = elsewhere
      .flatMap((fire) => mappedAtOf(fire) ?? [])
      .sort()
      .at(-1);
    const ofFile =
      newest && fires.length === 0 ? `Data up to ${localTime(Date.parse(newest), where).date}.` : 'Data time unknown.';
    const caution =
      fires.length > 0
        ? MAY_HAVE_SPREAD
        : `${elsewhere.length > 0 ? 'Fires lie off this map. ' : ''}New fires can be missing.`;
    return `${dataTime || ofFile} ${caution}`;
  }
  // A file's only times are those of its outlines. They are given as dates, as an age would change from run to run.
  if (!asOf) {
    const [oldest, newest] = [mapped[0], mapped[mapped.length - 1]].map((time) => Date.parse(time));
    if (newest - oldest > ONE_SEASON)
      return `Outlines mapped from ${localTime(oldest, where).date} to ${localTime(newest, where).date}. ${MAY_HAVE_SPREAD}`;
    const what = !fires.some(isOutline) ? 'Updated' : mapped.length > 1 ? 'Newest outline mapped' : 'Outline mapped';
    return `${what} ${at(newest)}. ${MAY_HAVE_SPREAD}`;
  }
  const [{ name }, mappedAt] = [propertiesOf<Fire>(fires[0]), mappedAtOf(fires[0])];
  if (!mappedAt) return `${dataTime} ${MAY_HAVE_SPREAD}`;
  const verb = isOutline(fires[0]) ? 'mapped' : 'updated';
  return `${dataTime} ${name} ${verb} ${describeAge(moment - Date.parse(mappedAt))} ago.`;
}
