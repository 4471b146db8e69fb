// The sentence of an evacuation zone or a closure. It gives no cause of its own: only the agency's words do.
import { inSentence, type Words } from '../../languages/words.ts';
import { localTime } from '../../places/local-time.ts';
import { withGsmLetters } from '../../sms/plain.ts';
import { simplify } from '../../text.ts';
import { toIso } from '../../time.ts';
import { inTrailMiles, type MeasuredClosure, type MeasuredZone, type Placed } from '../measure/orders.ts';
import type { Report } from '../report.ts';
import { aheadOrBehind, beforeAMile, nameAmongTrails, trailMileName } from './names.ts';
import { describeRanges, mileRanges } from './ranges.ts';

const MOST_RANGES = 6;

/** A note this short is part of the sentence, so that "Flooding" is never parted from its order. */
const SHORT_NOTE = 48;

export function hasLongNote({ notes }: MeasuredZone): boolean {
  return (notes?.length ?? 0) > SHORT_NOTE;
}

export function zoneSentences(zone: MeasuredZone, report: Report, words: Words): string[] {
  const { level, wording, notes, datedAt, agency, nearestPoint } = zone;
  const kind = words.zoneLevels[level];
  const isTheirWording = !!wording && simplify(kind).endsWith(simplify(wording));
  const what = isTheirWording ? `"${kind}"` : wording ? `${kind} "${inSentence(wording)}"` : kind;
  const day = datedAt && toIso(Date.parse(`${localTime(Date.parse(datedAt), nearestPoint).date} UTC`));
  const dated = [agency, day ? words.dated(dayOf(day)) : words.undated].filter(Boolean).join(', ');
  const note = notes && !hasLongNote(zone) ? `: "${inSentence(notes.replace(/[.!?;]+ /g, ', '), SHORT_NOTE)}"` : '';
  return placings(what, zone, report, words).map((opening) => `${opening}, ${dated}${note}.`);
}

/** One form only: a shortened order could say the opposite. What finds no room waits for MORE. */
export function noteSentence({ level, notes }: MeasuredZone, words: Words): string {
  return words.orderSays(words.zoneLevels[level], withGsmLetters(notes ?? '').replace(/\.$/, ''));
}

export function closureSentences(closure: MeasuredClosure, report: Report, words: Words): string[] {
  const { name, startsAt, endsAt, agency } = closure;
  const today = dayOf(toIso(report.now));
  const [starts, ends] = [startsAt, endsAt].map((time) => time && dayOf(time));
  // A list is not updated when an order runs out, nor always when it is extended.
  const until = ends ? (ends < today ? words.pastItsEnd : words.until)(ends) : words.noEndDate;
  const period = starts && starts > today ? `${words.starting(starts)} ${until}` : until;
  const named = name ? `${words.closure} "${inSentence(name, 60)}"` : words.closure;
  return [
    `${placings(named, closure, report, words)[0]}, ${period}${agency ? ` (${agency})` : ''}.`,
    ...placings(words.closure, closure, report, words).map((opening) => `${opening}, ${period}.`),
  ];
}

export function linkSentence({ name, url }: Partial<MeasuredClosure>, words: Words): string {
  // A full stop straight after a link would be taken as part of it.
  return words.seeLink(String(url), name ? `"${inSentence(name, 30)}"` : words.details);
}

/** As 2026-09-30, which reads the same in every language. */
function dayOf(time: string): string {
  return time.slice(0, 10);
}

/** Where it lies, the fullest way first. */
function placings(what: string, order: Placed, report: Report, words: Words): string[] {
  const { inside, distanceMiles, bearing, trailMile, milesAhead, covers, crossesSideTrack, from } = order;
  const { spot, trail } = report.found;
  const place = from ? inSentence(from) : spot && !spot.isHiker ? inSentence(spot.name) : undefined;
  if (covers.length === 0) {
    const origin = place ?? (spot ? words.you : trailMileName(trailMile, report, words));
    const where = `${what} ${words.away(words.reach(distanceMiles ?? 0, bearing), origin)}`;
    return [
      [
        inside ? words.insideOrder(what, place) : where,
        ...besideTrail(order, report, words),
        ...(crossesSideTrack ? [words.crossesSideTrack] : []),
      ].join(', '),
    ];
  }
  return Array.from({ length: MOST_RANGES }, (_, fewer) => {
    const miles = covers.map((each) => {
      const ranges = describeRanges(
        mileRanges(inTrailMiles(each.trail, each.stretches)),
        MOST_RANGES - fewer,
        report,
        words,
      );
      const name = nameAmongTrails(report) && beforeAMile(each.trail.name);
      const told = name ? words.mileOf(name, ranges) : words.trailMile(ranges);
      return each.trail === trail ? told + aheadOrBehind(milesAhead, report, words) : told;
    });
    const covered = words.covers(miles.join(', '));
    return inside ? `${words.insideOrder(what, place)}, ${words.which} ${covered}` : `${what} ${covered}`;
  });
}

const BESIDE_TRAIL_MILES = 1;

/** "29 mi N of you" alone would hide that it lies beside the trail. */
function besideTrail(
  { trailDistanceMiles: miles, trailMile, milesAhead, inside }: Placed,
  report: Report,
  words: Words,
): string[] {
  if (!report.found.spot || inside || miles === null || miles > BESIDE_TRAIL_MILES) return [];
  return [
    words.near(words.distance(miles), trailMileName(trailMile, report, words)) +
      aheadOrBehind(milesAhead, report, words),
  ];
}
