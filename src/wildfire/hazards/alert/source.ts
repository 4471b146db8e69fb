import { hasAnswered } from '../../../base/status.ts';
import { Fact, fixedFact, listed } from '../../../engine/facts/fact.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import type { Look, StyleLayer } from '../../../engine/store/layer.ts';
import { centerOf, type LonLat } from '../../../geo/box.ts';
import { filterFeatures } from '../../../geo/builder.ts';
import { ringsContain } from '../../../geo/rings.ts';
import type { LayerDefinition } from '../../feeds/layer-source.ts';
import { dayAndTime } from '../../feeds/nws.ts';
import type { SearchResult } from '../../feeds/search.ts';
import { skippedField } from '../../feeds/search.ts';
import {
  ALERTS_IN_AREA,
  type Alerts,
  gravestFirst,
  idOfAlert,
  isFromAuthority,
  isHazardous,
  type NwsAlert,
} from './nws-alerts.ts';
import { quotationsOf } from './relayed.ts';

/** Faint, dashed and never red, so that no zone is taken for a fire. The gravest is drawn last. */
const KINDS: { kind: NwsAlert['kind']; label: string; color: string }[] = [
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

export const ALERT_SOURCE: LayerDefinition<Alerts, SearchResult & Alerts> = {
  name: 'retrieve_alert_layer',
  description: 'Queue the areas under Red Flag and other weather warnings around a US place.',
  kinds: ['alerts'],
  help: 'Red Flag and other weather warnings',
  noun: 'weather alerts',
  title: 'Weather alerts',
  hasMore: true,
  feeds: [ALERTS_IN_AREA],
  read([{ data, ...outcome }], { onlyUrgent }) {
    const isWanted = (alert: NwsAlert): boolean => !onlyUrgent || isHazardous(alert);
    const features = filterFeatures(data.features, (index) => isWanted(data.features.properties[index] as NwsAlert));
    return { ...outcome, features, unplaced: data.unplaced.filter(isWanted) };
  },
  // Only an authority's message is recalled: it lapses in an hour or two while its order stands. A weather alert ends
  // when it says that it will.
  listing: {
    idOf(features, index) {
      const alert = features.properties[index] as NwsAlert;
      return isFromAuthority(alert) ? idOfAlert(alert) : undefined;
    },
  },
  look: ALERT_LOOK,
  drawn: 'underFires',
  describe(found, { name, point, box }, now) {
    const { features, unplaced, sources } = found;
    if (!sources.some(hasAnswered)) return { ...skippedField(sources), ...listed(alertFact(name)) };
    const all = [...(features.properties as NwsAlert[]), ...unplaced];
    const { alerts, fact, quotations } = tellAlerts(inSentence(name), all, point ?? centerOf(box), now);
    const here = point ? alertsOver(point, found) : [];
    return {
      alerts,
      ...(here.length > 0 && { atPlace: [...new Set(here.map(({ event }) => event))].slice(0, 3) }),
      ...listed(...quotations, fact, ...quotations.map(({ sequel }) => sequel)),
    };
  },
};

export function alertsOver(point: LonLat, { features }: Alerts): NwsAlert[] {
  return (features.properties as NwsAlert[]).filter((_, index) => ringsContain(features.parts(index), point));
}

/** `alerts` is undefined when they were not checked. */
export function alertFact(place: string, alerts?: string[]): Fact {
  if (!alerts) return fixedFact('also', 'alertsNotChecked');
  if (alerts.length === 0) return new Fact('further', (words) => words.noAlerts(place));
  return new Fact('also', (words) => words.alerts(place, alerts.join('; ')));
}

/** A message that could not be placed says so itself, and is not listed as if it were for the place. */
export function tellAlerts(
  place: string,
  all: NwsAlert[],
  where: LonLat,
  now: number,
): { alerts: string[]; fact?: Fact; quotations: Fact[] } {
  const quotations = quotationsOf(all.toSorted(gravestFirst), where);
  const toList = all.filter(({ isUnplaced }) => !isUnplaced);
  const isAllQuoted = all.length > 0 && toList.length === 0;
  return {
    alerts: describeAlerts(all, where, now),
    fact: isAllQuoted ? undefined : alertFact(place, describeAlerts(toList, where, now)),
    quotations,
  };
}

const ALERTS_NAMED = 3;

/** The gravest few, as "Red Flag Warning until Aug 14 20:00 PDT", and a count of the rest. */
function describeAlerts(alerts: NwsAlert[], where: LonLat, now: number): string[] {
  const at = (time: string): string => dayAndTime(time, where);
  const describe = ({ event, onset, ends }: NwsAlert): string =>
    `${event}${onset && Date.parse(onset) > now ? ` from ${at(onset)}` : ''}${ends ? ` until ${at(ends)}` : ''}`;
  const lines = [...new Set(alerts.toSorted(gravestFirst).map(describe))];
  return lines.length > ALERTS_NAMED ? [...lines.slice(0, ALERTS_NAMED), `${lines.length - ALERTS_NAMED} more`] : lines;
}
