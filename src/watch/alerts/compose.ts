// An alert's text and map. It is made of a report's own sentences, and fitted to the device as a reply is.

import { fitReply, type ReplyLine } from '../../agent/compose/more.ts';
import { isCloser, placesNewlyReached } from '../../assess/news.ts';
import { titleOfSearch } from '../../feeds/layer-source.ts';
import { hazardOf } from '../../hazards/list.ts';
import { Fact, fixedFact, withSeriesJoined } from '../../languages/fact.ts';
import { inSentence, type Words, wordsFor } from '../../languages/words.ts';
import { mapFromContents } from '../../maps/from-contents.ts';
import type { MapServices } from '../../maps/picture.ts';
import { refOf } from '../../places/find-place.ts';
import { IN_DANGER, isAtFire, reportFacts, stampOf } from '../../report/facts.ts';
import type { Gathered } from '../../report/gather.ts';
import { layersToShow, type Report } from '../../report/report.ts';
import { type Fitted, isWarning } from '../../sms/parts.ts';
import { isFile } from '../../store/layer.ts';
import type { Session } from '../../store/session.ts';
import type { Watch } from '../../store/watch.ts';
import type { News } from '../news.ts';

export function alertText(
  news: News[],
  report: Report | undefined,
  watch: Watch,
  session: Session,
  now: number,
): Fitted<ReplyLine> {
  const words = wordsFor(session.memory);
  const [first] = news;
  const { oldPosition, warning, scope } = report
    ? reportFacts(report)
    : ({} as Partial<ReturnType<typeof reportFacts>>);
  const gaps = [...(scope?.values() ?? [])].flat();
  const says = (wanted: News['kind']): boolean => news.some(({ kind }) => kind === wanted);
  const facts = [
    ...stampOf(report?.origin),
    first.finding && fixedFact('stamp', 'watchAlert'),
    ...news.flatMap((each) => [
      each.fact.as(each === first ? 'danger' : 'also'),
      // However old their position is, they may be asleep there.
      each === first && each.finding && watch.placedAt !== undefined && isAtFire(each.finding) && IN_DANGER,
      whatHasChanged(each, words),
      each === first && each.finding && oldPosition?.as('also'),
      each.fact.sequel,
    ]),
    // A notice of blindness says what these would.
    ...(!says('blind') && first.kind !== 'expired' ? [warning?.as('also'), ...gaps.filter(isWarning)] : []),
    ...(first.finding ? withSeriesJoined(gaps.filter(({ series }) => series?.of === 'notChecked')) : []).map((fact) =>
      fact.as('aside'),
    ),
    !says('expired') && fixedFact('aside', 'howToStopWatch'),
  ].filter((fact) => !!fact);
  const lines = [...new Map(facts.map((fact) => [fact.key, fact])).values()].map(
    ({ sentence, role, key, standing, isRoutine }): ReplyLine => ({
      text: sentence(words),
      role,
      key,
      standing,
      isRoutine,
    }),
  );
  return fitReply(lines, { words, session, now, device: session.memory.device ?? 'phone' });
}

/** What a finding's own line does not show: that it has reached another place than the nearest, or how far it has come. */
function whatHasChanged({ kind, fact: { standing }, before, finding }: News, { isBrief }: Words): Fact | undefined {
  if (!standing) return undefined;
  const [reached] = placesNewlyReached(standing, before).filter(([name]) => name !== finding?.at.from);
  if (reached) {
    const [name, miles] = [inSentence(reached[0]), reached[1]];
    return new Fact('also', (words) =>
      miles > 0 ? words.alsoNear(words.near(words.distance(miles), name)) : words.alsoCovers(name),
    );
  }
  const gains = standing.miles.map((miles, at) => {
    const told = before?.miles[at];
    return kind === 'closer' && told && isCloser(miles, told) ? told - Number(miles) : 0;
  });
  const gain = gains.find((miles) => miles > 0);
  return gain && !isBrief ? new Fact('also', (words) => words.hasComeCloser(words.distance(gain))) : undefined;
}

/** The searches were made for a whole area, so they are given the watch's own name and place. */
export async function alertMap(
  app: MapServices,
  sessionId: string,
  { report, place, layers }: Gathered,
  watch: Watch,
): Promise<{ path: string; url: string }> {
  const subject = report.subject.spot ?? (place && refOf(place));
  const searches = layersToShow(report).map((layer) => {
    const hazard = hazardOf(layer);
    return hazard && !isFile(layer) ? { ...layer, subject, title: titleOfSearch(hazard.source, watch) } : layer;
  });
  const contents = { layers: [...searches, ...layers], gaps: [], expired: [], assessment: report };
  const { path, mapUrl } = await mapFromContents(app, contents, {}, sessionId);
  return { path, url: mapUrl };
}
