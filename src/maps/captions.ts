import { describeOrigin, hasAnswered } from '../base/status.ts';
import { listOf } from '../base/text.ts';
import type { PlaceRef } from '../engine/store/layer.ts';
import type { Captions } from '../render/furniture/furniture.ts';
import type { Finding } from '../wildfire/assess/hazard.ts';
import type { Subject } from '../wildfire/assess/subject.ts';
import { lacksOutlines } from '../wildfire/hazards/fire/coverage.ts';
import { type Contents, faultsOf } from './contents.ts';

const STAMPS = { SAMPLE: ': invented fires, not real', ARCHIVE: ' UTC: not current conditions' };
const NO_OUTLINES = 'INCOMPLETE. Fire outlines were NOT checked.';

export function captionsOf(contents: Contents, findings: Finding[] = []): Omit<Captions, 'title' | 'subtitle'> {
  const { layers } = contents;
  const origin =
    layers.find((layer) => layer.origin?.label === 'SAMPLE')?.origin ?? layers.find((layer) => layer.origin)?.origin;
  const sources = layers.flatMap((layer) => layer.sources);
  const skipped = layers.filter(
    (layer) => layer.sources.length > 0 && layer.sources.every(({ status }) => status === 'not-checked'),
  );
  const hasNoOutlines = lacksOutlines(layers.flatMap((layer) => (layer.type === 'wildfires' ? layer.sources : [])));
  const unlisted = [
    ...new Set(findings.flatMap(({ hazard, lastListedAt }) => (lastListedAt ? hazard.source.noun : []))),
  ];
  const credits = new Set([
    ...sources.filter(hasAnswered).flatMap(({ credit, name, asOf }) => credit ?? (asOf ? [] : name)),
    ...[contents.asked, ...layers.map(({ subject }) => subject)].flatMap((place?: PlaceRef) => place?.credit ?? []),
  ]);
  // A search that failed names what it was for.
  const saysItAll = (message: string): boolean => contents.gaps.some((gap) => gap.sources && gap.message === message);
  return {
    stamp: origin && describeOrigin(origin) + STAMPS[origin.label],
    alerts: [
      ...faultsOf(contents).map(({ code, message }) => (saysItAll(message) ? '' : (ALERT_LEADS[code] ?? '')) + message),
      ...(hasNoOutlines ? [NO_OUTLINES] : []),
    ],
    notices: [
      ...skipped.map(({ sources: [{ problem = '' }] }) => problem),
      ...(unlisted.length > 0 ? [`Still shown, though no longer listed: some ${listOf(unlisted, 'and')}.`] : []),
    ],
    credits: `RidgeText. ${credits.size > 0 ? `Data: ${[...credits].join(', ')}.` : ''}`,
  };
}

const ALERT_LEADS: Record<string, string> = {
  'source-unavailable': 'NOT CHECKED. ',
  'source-no-coverage': 'NOT CHECKED. ',
  'source-stale': 'OLD DATA. ',
  'source-partial': 'INCOMPLETE. ',
};

export function titleOf({ layers, asked }: Contents, { trail, otherTrails = [], spot }: Subject): string {
  const fires = layers.findLast(({ type }) => type === 'wildfires');
  const growth = layers.findLast(({ caption }) => caption);
  if (growth && fires?.radiusMiles === undefined) return growth.title;
  if (fires && trail && !spot) return `Fires near ${[trail, ...otherTrails].map(({ name }) => name).join(' / ')}`;
  return (fires ?? layers.findLast(({ base }) => !base))?.title ?? asked?.name ?? 'Map';
}
