import { mapFromContents } from '../maps/from-contents.ts';
import type { MapServices } from '../maps/picture.ts';
import { subjectOf } from '../places/find-place.ts';
import type { Gathered } from '../report/gather/gather.ts';
import type { Layer } from '../store/layer.ts';
import type { Watch } from '../store/watch.ts';
import type { Alert } from './alert.ts';

/** The searches were made for a whole area, so they are given the watch's own name and place. */
export async function alertMap(
  app: MapServices,
  sessionId: string,
  { layers, orders, area, report }: Gathered,
  watch: Watch,
): Promise<Alert['map']> {
  const subject = report.found.spot ?? (area && subjectOf(area));
  const own = (layer: Layer): Layer =>
    layer.radiusMiles === undefined
      ? layer
      : { ...layer, subject, title: layer.title.replace(/ near .*/, ` near ${watch.name}`) };
  const inForce = orders.filter(({ features }) => features.count > 0).map((layer) => ({ ...layer, isUnasked: true }));
  const contents = { layers: [...inForce, ...layers].map(own), gaps: [], expired: [] };
  const { path, mapUrl } = await mapFromContents(app, contents, {}, sessionId);
  return { path, url: mapUrl };
}
