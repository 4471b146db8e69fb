// What logged turns read from the feeds, as a replay folder.

import type { App } from '../../app/app.ts';
import { availableSources } from '../../app/tools.ts';
import { writeSnapshot } from '../../commands/snapshot-folder.ts';
import type { Recording } from '../../engine/turn/log/recorder.ts';
import { type Box, intersection, union } from '../../geo/box.ts';
import type { FoundTrail } from '../../places/lookup.ts';
import { LOOK_UP_KEYS } from '../../places/lookup.ts';
import type { FoundPlaces } from '../../places/named-place.ts';
import { feedTakes, widestTake } from './recorded-data.ts';

/** False if the turns read no feed or trail. The folder covers only the area that all its feeds were asked about. */
export async function saveRecordedData(app: App, folder: string, recordings: Recording[]): Promise<boolean> {
  // The feeds all come from one turn: a folder has one timestamp, and an older answer under it would hide a newer fire.
  const { takes, now, feeds } = recordings.findLast((each) => feedTakes(each).length > 0) ?? recordings[0];
  const boxes = feedTakes({ takes }).map(({ search }) => search.box);
  const trailTake = recordings
    .flatMap((each) => each.takes)
    .find(({ key, value }) => key.startsWith(LOOK_UP_KEYS.trail) && value);
  const trail = trailTake && {
    ...(trailTake.value as FoundTrail),
    key: trailTake.key.slice(LOOK_UP_KEYS.trail.length),
  };
  const box = boxes.length > 0 ? boxes.reduce((all, each) => union(all, each)) : trail?.trail.route.box;
  if (!box) return false;
  const chosen = [...new Set(availableSources(app).flatMap(({ feeds }) => feeds))].flatMap((feed) => {
    const take = widestTake({ takes }, feed.file, { box, onlyUrgent: true });
    return take ? [{ feed, ...take }] : [];
  });
  // Only a search of an area says which land it covered. A forecast is of a point.
  const areas = chosen.flatMap(({ fetched }) => (fetched.searched ? [fetched.searched] : []));
  const covers = areas.reduce<Box>((shared, area) => intersection(shared, area) ?? shared, box);
  await writeSnapshot(folder, {
    name: 'Exported turns',
    now: feeds?.origin?.now ?? now,
    fictional: feeds?.origin?.label === 'SAMPLE',
    covers,
    onlyUsAndCanada: !!feeds?.onlyUsAndCanada,
    feeds: new Map(
      chosen.filter(({ search }) => intersection(search.box, covers)).map(({ feed, fetched }) => [feed, fetched]),
    ),
    places: placesIn(recordings),
    trail,
  });
  return true;
}

/** Places do not move, so those of all the turns are merged. */
function placesIn(recordings: Recording[]): FoundPlaces {
  const found = recordings
    .flatMap(({ takes }) => takes)
    .filter(({ key, value }) => key.startsWith(LOOK_UP_KEYS.places) && value)
    .map(({ value }) => value as FoundPlaces);
  const distinct = new Map(found.flatMap(({ places }) => places).map((place) => [JSON.stringify(place), place]));
  return { places: [...distinct.values()], sources: found.flatMap(({ sources }) => sources) };
}
