import { lacksOutlines } from '../hazards/fire/coverage.ts';
import type { Captions } from '../render/furniture/furniture.ts';
import type { Survey } from '../report/measure/survey.ts';
import { describeOrigin, hasAnswered } from '../status.ts';
import type { Subject } from '../store/layer.ts';
import { type Contents, faultsOf } from './contents.ts';

const STAMPS = { SAMPLE: ': invented fires, not real', ARCHIVE: ' UTC: not current conditions' };
const NO_OUTLINES = 'INCOMPLETE. Fire outlines were NOT checked.';

export function captionsOf(contents: Contents): Omit<Captions, 'title' | 'subtitle'> {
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
  const growth = layers.findLast(({ caption }) => caption);
  if (growth && fires?.radiusMiles === undefined) return growth.title;
  if (fires && trail && !spot) return `Fires near ${[trail, ...otherTrails].map(({ name }) => name).join(' / ')}`;
  return (fires ?? layers.findLast(({ base }) => !base))?.title ?? asked?.name ?? 'Map';
}
