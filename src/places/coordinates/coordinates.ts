// Finds a position in a text, however it is spelled. Links are read, never opened.

import { deviceLinkIn } from '../../engine/sms/device-text.ts';
import type { LonLat } from '../../geo/box.ts';
import { findDegrees } from './degrees.ts';
import { appendedPosition, blankDeviceText } from './device.ts';
import { findGridReference } from './grid.ts';
import { blankLinks, mapLinksIn } from './links.ts';
import type { FoundPair } from './span.ts';

export { describePoint } from '../../geo/point.ts';

export interface Coordinates {
  point: LonLat;
  /** The exact characters read, labels and brackets included, so a caller can cut them out. */
  text: string;
  /** Added by a device, not typed. */
  isAppended: boolean;
  /** The slip that was corrected: a dropped minus (`west`), or longitude first. If both were, `west`. */
  assumed?: 'west' | 'swapped';
}

const MOST_PAIRS = 8;

/** Every pair that was typed, in order, and then the one that a device appended. */
export function findAllCoordinates(text: string): Coordinates[] {
  const typed: FoundPair[] = [];
  let unread = blankDeviceText(text);
  while (typed.length < MOST_PAIRS) {
    const found = typedPosition(unread);
    if (!found) break;
    typed.push(found);
    unread = unread.slice(0, found.start) + '~'.repeat(found.end - found.start) + unread.slice(found.end);
  }
  const appended = appendedPosition(text);
  return [...typed.sort((a, b) => a.start - b.start), ...(appended ? [appended] : [])].map((found) => ({
    point: found.point,
    text: withBrackets(text, found),
    isAppended: found === appended,
    ...(found.assumed && { assumed: found.assumed }),
  }));
}

/** What was typed beats what a device appended: people ask about places where they are not. */
export function findCoordinates(text: string): Coordinates | undefined {
  const all = findAllCoordinates(text);
  return likeliestPairs(all)[0] ?? all[0];
}

/** The typed pairs. Corrected ones are dropped if any pair needed no correction: "temps 45.5, 88.2" is no place. */
export function likeliestPairs(all: Coordinates[]): Coordinates[] {
  const typed = all.filter(({ isAppended }) => !isAppended);
  return typed.every(({ assumed }) => assumed) ? typed : typed.filter(({ assumed }) => !assumed);
}

/** Whether the text has a device or map link whose position could be learned only by opening it. */
export function hasUnreadLink(text: string): boolean {
  if (deviceLinkIn(text) && !appendedPosition(text)) return true;
  return mapLinksIn(blankDeviceText(text)).some(({ point }) => !point);
}

function typedPosition(text: string): FoundPair | undefined {
  const words = blankLinks(text);
  return (
    findGridReference(words) ?? findDegrees(words) ?? mapLinksIn(text).find((link): link is FoundPair => !!link.point)
  );
}

function withBrackets(text: string, { start, end }: FoundPair): string {
  const opening = /[([] ?$/.exec(text.slice(Math.max(0, start - 2), start));
  const closing = /^ ?[)\]]/.exec(text.slice(end, end + 2));
  return opening && closing ? opening[0] + text.slice(start, end) + closing[0] : text.slice(start, end);
}
