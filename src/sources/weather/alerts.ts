import { z } from 'zod';
import { centerOf, type LonLat } from '../../geo/box.ts';
import { ringsContain } from '../../geo/rings.ts';
import { Fact } from '../../languages/fact.ts';
import { inSentence } from '../../languages/words.ts';
import { findPlace } from '../../places/find-place.ts';
import { localTime } from '../../places/local-time.ts';
import { hasAnswered } from '../../status.ts';
import type { Look, StyleLayer } from '../../store/layer.ts';
import { listed } from '../../tools/dispatch/refs.ts';
import { retriever } from '../../tools/tool.ts';
import type { Alert } from '../feeds/feeds.ts';
import {
  location,
  memoryOf,
  radiusMiles,
  requireAnswerUnlessSkipped,
  searchedLayer,
  searchOf,
  skippedField,
  withSkipsNamed,
} from '../search.ts';
import { gravestFirst } from './nws-alerts.ts';

/** Faint, dashed and never red, so that no zone is taken for a fire. The gravest is drawn last. */
const KINDS: { kind: Alert['kind']; label: string; color: string }[] = [
  { kind: 'advisory', label: 'Watch or advisory', color: '#0b7285' },
  { kind: 'warning', label: 'Weather warning', color: '#1c4fd6' },
  { kind: 'fire', label: 'Red Flag or fire alert', color: '#d6249f' },
];

const ALERT_LOOK: Look = {
  type: 'alerts',
  style: KINDS.flatMap(({ kind, color }): StyleLayer[] => [
    {
      id: `alert-${kind}`,
      type: 'fill',
      filter: ['==', ['get', 'kind'], kind],
      paint: { 'fill-color': color, 'fill-opacity': 0.05 },
    },
    {
      id: `alert-${kind}-edge`,
      type: 'line',
      filter: ['==', ['get', 'kind'], kind],
      // Sparse, as an edge that two zones share is drawn twice and must not close up into a trail.
      paint: { 'line-color': color, 'line-width': 3, 'line-dasharray': [1.5, 3] },
    },
    {
      id: `alert-${kind}-name`,
      type: 'symbol',
      filter: ['==', ['get', 'kind'], kind],
      layout: { 'text-field': ['get', 'event'], 'text-size': 22 },
      paint: { 'text-color': color, 'text-halo-color': '#ffffff', 'text-halo-width': 2 },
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
    requireAnswerUnlessSkipped('weather alerts', place, reading);

    const { point } = place;
    const drawn = features.properties as Alert[];
    const here = drawn.filter((_, index) => point && ringsContain(features.parts(index), point));
    const now = context.feeds.origin?.now ?? context.now();
    const isAnswered = sources.some(hasAnswered);
    const found = {
      alerts: describeAlerts([...drawn, ...unplaced], point ?? centerOf(place.box), now),
      ...(here.length > 0 && { atPlace: [...new Set(here.map(({ event }) => event))].slice(0, 3) }),
    };
    return {
      layer: {
        ...ALERT_LOOK,
        ...searchedLayer(around, withSkipsNamed(reading), context),
        title: `Weather alerts near ${place.name}`,
      },
      summary: {
        place: place.name,
        radiusMiles,
        ...(isAnswered ? found : skippedField(sources)),
        ...listed({ alerts: alertFact(inSentence(place.name), isAnswered ? found.alerts : undefined) }),
      },
      remember: memoryOf(place),
    };
  },
});

/** Undefined alerts were not checked. */
export function alertFact(place: string, alerts?: string[]): Fact {
  if (!alerts) return new Fact('mustTell', (words) => words.alertsNotChecked);
  if (alerts.length === 0) return new Fact('detail', (words) => words.noAlerts(place));
  return new Fact('mustTell', (words) => words.alerts(place, alerts.join('; ')));
}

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
