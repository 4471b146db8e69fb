// An alert's text and map. It is made of a report's own sentences, and fitted to the device as a reply is.

import { Fact, fixedFact, stampOf } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { type Fitted, isWarning } from '../../../engine/sms/parts.ts';
import { isFile } from '../../../engine/store/layer.ts';
import type { Session } from '../../../engine/store/session.ts';
import type { Workspace } from '../../../engine/tools/tool.ts';
import type { ReplyLine } from '../../../engine/turn/compose.ts';
import { joinStretches, type Stretch } from '../../../geo/alongside.ts';
import { mapFromContents } from '../../../maps/from-contents.ts';
import { refOf } from '../../../places/find-place.ts';
import { withSeriesJoined } from '../../assess/fact-traits.ts';
import { isCloser, newlyBeside, newlyCrossed, placesNewlyReached } from '../../assess/news.ts';
import { describeRanges, overallStretch } from '../../assess/wording.ts';
import { titleOfSearch } from '../../feeds/layer-source.ts';
import { hazardOf } from '../../hazards/list.ts';
import { wordsFor } from '../../languages/words.ts';
import { fitReply } from '../../reply/more.ts';
import { IN_DANGER, isAtFire, reportFacts } from '../../report/facts.ts';
import type { Gathered } from '../../report/gather.ts';
import { layersToShow, type Report } from '../../report/report.ts';
import type { News } from '../news.ts';
import { namesAllFailing } from '../notices.ts';
import type { Watch } from '../stored.ts';

/** A finding that newly lies beside more trail than this gets a line that gives those miles. */
const LONG_FLANK_MILES = 5;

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
  const areFailuresSaid = !report || news.some((each) => namesAllFailing(each, report));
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
    ...(!areFailuresSaid && first.kind !== 'expired' ? [warning?.as('also'), ...gaps.filter(isWarning)] : []),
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

/** What a finding's own line may not show: the other places and miles that it has reached, or how far it has come. */
function whatHasChanged({ kind, fact: { standing }, before, finding }: News, { isBrief }: Words): Fact | undefined {
  if (!standing) return undefined;
  const also = (say: (words: Words) => string): Fact => new Fact('also', say);
  const rangesOf = (stretches: Stretch[], words: Words): string => describeRanges(stretches, {}, words);
  const [name, miles] = placesNewlyReached(standing, before).find(([name]) => name !== finding?.at.from) ?? [];
  if (name && miles) return also((words) => words.alsoNear(words.near(words.distance(miles), inSentence(name))));
  if (name) return also((words) => words.alsoCovers(inSentence(name)));
  // Its own line gives only the first two or three crossings, and one mile that it lies beside.
  const [crossed, beside] = [newlyCrossed(standing, before), newlyBeside(standing, before)];
  const isOneOfMany = joinStretches(standing.crossings, 2).length > 2 && crossed.length < standing.crossings.length;
  if (crossed.length > 0 && isOneOfMany) return also((words) => words.nowCrosses(rangesOf(crossed, words)));
  const isLong = beside.length > 0 && overallStretch(beside)[1] - overallStretch(beside)[0] > LONG_FLANK_MILES;
  if (isLong || (beside.length > 0 && before?.beside.length))
    return also((words) => words.liesBeside(rangesOf(beside, words)));
  const gain = standing.miles
    .map((miles, at) => (isCloser(miles, before?.miles[at]) ? Number(before?.miles[at]) - Number(miles) : 0))
    .find((miles) => miles > 0);
  return gain && kind === 'closer' && !isBrief ? also((words) => words.hasComeCloser(words.distance(gain))) : undefined;
}

/** The searches were made for a whole area, so they are given the watch's own name and place. */
export async function alertMap(
  app: Workspace,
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
