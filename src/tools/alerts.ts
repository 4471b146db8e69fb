import { z } from 'zod';
import type { Alert } from '../feeds/feeds.ts';
import { gravestFirst } from '../feeds/nws-alerts.ts';
import { centerOf, type LonLat } from '../geo/box.ts';
import { ringsContain } from '../geo/rings.ts';
import { findPlace } from '../lookup/place.ts';
import { localTime } from '../places/local-time.ts';
import { hasAnswered, hasFailed } from '../status.ts';
import type { Look, StyleLayer } from '../store/layer.ts';
import { location, memoryOf, radiusMiles, requireAnswer, searchedLayer, searchOf } from './search.ts';
import { retriever } from './tool.ts';

/** Faint, dashed and never red, so that no zone is taken for a fire. The gravest is drawn last. */
const KINDS: { kind: Alert['kind']; label: string; color: string }[] = [
  { kind: 'advisory', label: 'Watch or advisory', color: '#0b7285' },
  { kind: 'warning', label: 'Weather warning', color: '#9a6b00' },
  { kind: 'fire', label: 'Red Flag or fire alert', color: '#d6249f' },
];

export const ALERT_LOOK: Look = {
  type: 'alerts',
  style: KINDS.flatMap(({ kind, color }): StyleLayer[] => [
    {
      id: `alert-${kind}`,
      type: 'fill',
      filter: ['==', ['get', 'kind'], kind],
      paint: { 'fill-color': color, 'fill-opacity': 0.1 },
    },
    {
      id: `alert-${kind}-edge`,
      type: 'line',
      filter: ['==', ['get', 'kind'], kind],
      paint: { 'line-color': color, 'line-width': 2, 'line-dasharray': [4, 2] },
    },
  ]),
  legend: KINDS.map(({ kind, label }) => ({ label, styleIds: [`alert-${kind}`, `alert-${kind}-edge`] })).reverse(),
};

export const retrieveAlertLayer = retriever({
  name: 'retrieve_alert_layer',
  description: 'Queue the areas under Red Flag and other weather warnings around a US place.',
  input: z.strictObject({ location, radiusMiles }),
  layerType: ALERT_LOOK.type,
  async retrieve({ location, radiusMiles }, context) {
    const place = await findPlace(location, context);
    const around = { place, radiusMiles };
    const { unplaced, ...reading } = await context.feeds.alerts(searchOf(around, context));
    const { features, sources } = reading;
    const [source] = sources;
    if (hasFailed(source)) requireAnswer('weather alerts', place, reading);
    const skipped = source.status === 'not-checked' ? [{ code: 'not-checked', message: source.problem ?? '' }] : [];

    const { point } = place;
    const drawn = features.properties as Alert[];
    const here = drawn.filter((_, index) => point && ringsContain(features.parts(index), point));
    const now = context.feeds.origin?.now ?? context.now();
    const found = {
      alerts: describeAlerts([...drawn, ...unplaced], point ?? centerOf(place.box), now),
      ...(here.length > 0 && { atPlace: [...new Set(here.map(({ event }) => event))].slice(0, 3) }),
    };
    return {
      layer: {
        ...ALERT_LOOK,
        ...searchedLayer(around, reading, context),
        warnings: [...reading.warnings, ...skipped],
        title: `Weather alerts near ${place.name}`,
      },
      facts: { place: place.name, radiusMiles, ...(hasAnswered(source) ? found : { warning: source.problem }) },
      remember: memoryOf(place),
    };
  },
});

const ALERTS_NAMED = 3;

/** The gravest few, as "Red Flag Warning until Aug 14 20:00 PDT", and a count of the rest. */
export function describeAlerts(alerts: Alert[], where: LonLat, now: number): string[] {
  const at = (time: string): string => {
    const { date, clock } = localTime(Date.parse(time), where);
    return `${date.split(',')[0]} ${clock}`;
  };
  const describe = ({ event, onset, ends }: Alert): string =>
    `${event}${onset && Date.parse(onset) > now ? ` from ${at(onset)}` : ''}${ends ? ` until ${at(ends)}` : ''}`;
  const lines = [...new Set(alerts.toSorted(gravestFirst).map(describe))];
  return lines.length > ALERTS_NAMED ? [...lines.slice(0, ALERTS_NAMED), `${lines.length - ALERTS_NAMED} more`] : lines;
}
