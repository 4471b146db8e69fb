import { describeOrigin, hasAnswered } from '../base/status.ts';
import type { Layer, PlaceRef } from '../engine/store/layer.ts';
import type { Captions } from '../render/furniture/furniture.ts';
import { type Contents, faultsOf } from './contents.ts';

export function captionsOf(contents: Contents, invented: string): Omit<Captions, 'title' | 'subtitle'> {
  const { layers } = contents;
  const origin =
    layers.find((layer) => layer.origin?.label === 'SAMPLE')?.origin ?? layers.find((layer) => layer.origin)?.origin;
  const skipped = layers.filter(
    (layer) => layer.sources.length > 0 && layer.sources.every(({ status }) => status === 'not-checked'),
  );
  const credits = creditsOf(contents);
  return {
    stamp:
      origin &&
      describeOrigin(origin) +
        (origin.label === 'SAMPLE' ? `: invented ${invented}, not real` : ' UTC: not current conditions'),
    alerts: alertsOf(contents),
    notices: skipped.map(({ sources: [{ problem = '' }] }) => problem),
    credits: `RidgeText. ${credits.length > 0 ? `Data: ${credits.join(', ')}.` : ''}`,
  };
}

export function alertsOf(contents: Contents): string[] {
  // The message of a failed search already says what was not checked, so it gets no prefix.
  const needsNoPrefix = (message: string): boolean =>
    contents.gaps.some((gap) => gap.sources && gap.message === message);
  return faultsOf(contents).map(
    ({ code, message }) => (needsNoPrefix(message) ? '' : (ALERT_PREFIXES[code] ?? '')) + message,
  );
}

const ALERT_PREFIXES: Record<string, string> = {
  'source-unavailable': 'NOT CHECKED. ',
  'source-no-coverage': 'NOT CHECKED. ',
  'source-stale': 'OLD DATA. ',
  'source-partial': 'INCOMPLETE. ',
};

export function creditsOf(contents: Contents): string[] {
  const { layers } = contents;
  // A source with nobody to credit goes by its name, unless it is a feed that gave nothing to draw.
  const ofLayer = ({ sources, features }: Layer): string[] =>
    sources
      .filter(hasAnswered)
      .flatMap(({ credit, name, asOf }) => credit ?? (asOf && features.count === 0 ? [] : name));
  const credits = new Set([
    ...layers.flatMap(ofLayer),
    ...[contents.asked, ...layers.map(({ subject }) => subject)].flatMap((place?: PlaceRef) => place?.credit ?? []),
  ]);
  return [...credits];
}
