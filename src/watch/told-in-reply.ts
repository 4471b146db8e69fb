import { isSameSpot } from '../places/hiker.ts';
import { isNews } from '../report/ledger.ts';
import type { Report } from '../report/report.ts';
import type { Session } from '../store/session.ts';
import type { Watch } from '../store/watch.ts';
import { saveWatch } from './alert.ts';
import { compare, withTold } from './news.ts';
import { followed, stanceOf } from './watched.ts';

/** What an ordinary reply has told of a watched place is no longer news to its watch. */
export function noteTold(session: Session, reports: Report[], now: number): void {
  for (const stored of session.watches ?? []) {
    const moved = followed(stored, session.memory);
    const report = reports.find((each) => isOf(moved, each));
    if (!report) continue;
    // A report that lacks the watch's trail cannot show what the hiker has left behind. The next check does.
    const watch = stored.trailName && !report.subject.trail ? stored : moved;
    const { sightings, told } = compare(report, watch.told, stanceOf(watch, stored, now));
    const sent = sightings.filter(({ fact }) => !isNews(fact, session, now));
    saveWatch(session, { ...watch, told: withTold(told, sent), digest: undefined });
  }
}

function isOf({ place, name, radiusMiles }: Watch, { subject }: Report): boolean {
  if (subject.radiusMiles < radiusMiles) return false;
  return place?.point
    ? isSameSpot(place.point, subject.spot?.point)
    : !subject.spot && name === (subject.trail ?? subject.area)?.name;
}
