// Fits a reply to the device, and keeps what did not fit for MORE to send.

import type { LonLat } from '../../geo/box.ts';
import { milesBetween } from '../../geo/measure.ts';
import type { Words } from '../../languages/words.ts';
import { type Device, type Fitted, type Line, RANKS, toParts } from '../../sms/parts.ts';
import type { Memory } from '../../store/session.ts';
import { LAYER_LIFETIME } from '../../store/store.ts';
import { truncate } from '../../text.ts';
import { isWithin } from '../../time.ts';

const SAME_PLACE_MILES = 0.25;
const MOST_UNSENT = 12;
const LONGEST_UNSENT = 4000;

export function fitReply(
  lines: Line[],
  device: Device,
  words: Words,
): Pick<Fitted, 'parts' | 'sent'> & { unsent: string[][] } {
  const wanted = lines.filter(({ rank }) => rank < RANKS.onRequest);
  const matters = ({ isHousekeeping, rank }: Line): boolean => !isHousekeeping || rank <= RANKS.mustTell;
  let { parts, sent, left } = toParts(wanted, device);
  // With no finding to tell, the count alone must not seem to be all that there is.
  const isAllWaiting = lines.some(({ isOfFinding }) => isOfFinding) && !wanted.some(({ isOfFinding }) => isOfFinding);
  if (left.some(matters) || isAllWaiting) {
    const hint = { forms: [words.textMore], rank: RANKS.scope, isHousekeeping: true };
    const end = wanted.length - Number(wanted.at(-1)?.rank === RANKS.signature);
    ({ parts, sent, left } = toParts(wanted.toSpliced(end, 0, hint), device));
  }
  const unsent = [...left, ...lines.filter(({ rank }) => rank === RANKS.onRequest)]
    .filter(matters)
    .slice(0, MOST_UNSENT);
  return { parts, sent, unsent: unsent.map(({ forms }) => forms.map((form) => truncate(form, LONGEST_UNSENT))) };
}

/** Whether the ages in what is waiting would mislead by now, or the distances would from the device's `fix`. */
export function isUnsentStale({ unsent, fix: lastFix, position }: Memory, now: number, fix?: LonLat): boolean {
  const before = lastFix ?? position?.point;
  const hasMoved = !!fix && (!before || milesBetween(fix, before) > SAME_PLACE_MILES);
  return hasMoved || (!!unsent && !isWithin(LAYER_LIFETIME, unsent.at, now));
}

export function unsentLines({ unsent }: Memory, words: Words): Line[] {
  return (unsent?.lines ?? [[words.nothingMore]]).map((forms) => ({ forms, rank: RANKS.answer }));
}
