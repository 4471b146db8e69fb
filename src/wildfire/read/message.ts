// What code finds in a text exactly, with no need to understand it.

import { deviceLinkIn, withoutDeviceText } from '../../engine/sms/device-text.ts';
import type { LonLat } from '../../geo/box.ts';
import { type Coordinates, findAllCoordinates, hasUnreadLink } from '../../places/coordinates/coordinates.ts';

export interface Message {
  text: string;
  /** What the person typed, without what their device added. */
  typed: string;
  /** The typed ones in order, and then the device's. */
  pairs: Coordinates[];
  /** Where their device says that it is, whatever they typed. */
  fix?: LonLat;
  isFromSatellite: boolean;
  /** A position that could be had only by opening a link. */
  hasUnreadLink: boolean;
}

export function toMessage(text: string): Message {
  const pairs = findAllCoordinates(text);
  return {
    text,
    typed: withoutDeviceText(text),
    pairs,
    fix: pairs.find(({ isAppended }) => isAppended)?.point,
    isFromSatellite: !!deviceLinkIn(text),
    hasUnreadLink: pairs.length === 0 && hasUnreadLink(text),
  };
}
