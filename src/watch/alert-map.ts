import { titleOfSearch } from '../feeds/layer-source.ts';
import { hazardOf } from '../hazards/list.ts';
import { mapFromContents } from '../maps/from-contents.ts';
import type { MapServices } from '../maps/picture.ts';
import { refOf } from '../places/find-place.ts';
import type { Gathered } from '../report/gather.ts';
import { layersToShow } from '../report/report.ts';
import { isFile } from '../store/layer.ts';
import type { Watch } from '../store/watch.ts';
import type { Alert } from './alert.ts';

/** The searches were made for a whole area, so they are given the watch's own name and place. */
export async function alertMap(
  app: MapServices,
  sessionId: string,
  gathered: Gathered,
  watch: Watch,
): Promise<Alert['map']> {
  const { report, place } = gathered;
  const subject = report.subject.spot ?? (place && refOf(place));
  const searches = layersToShow(report).map((layer) => {
    const hazard = hazardOf(layer);
    return hazard && !isFile(layer) ? { ...layer, subject, title: titleOfSearch(hazard.source, watch) } : layer;
  });
  const contents = { layers: [...searches, ...gathered.layers], gaps: [], expired: [], assessment: report };
  const { path, mapUrl } = await mapFromContents(app, contents, {}, sessionId);
  return { path, url: mapUrl };
}
