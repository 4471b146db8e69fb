import { describe, expect, test } from 'vitest';
import { withoutDeviceText } from '../../src/engine/sms/device-text.ts';
import { findCoordinates } from '../../src/places/coordinates/coordinates.ts';

const LINK = 'inreachlink.com/ZZ9';

describe("an inReach owner's name", () => {
  test.each([
    `${LINK}  - Robin Quill`,
    `${LINK} - Robin`,
    `${LINK}  (44.1000, -121.8000)  - Ana de la Peña-O'Neil`,
    `https://${LINK} (44.1000, -121.8000) - R. J. Quill, Jr.\n`,
    `${LINK}  - 山田 太郎`,
  ])('is not typed: %s', (suffix) => {
    expect(withoutDeviceText(`news? ${suffix}`)).toBe('news?');
  });

  test('is not typed when nothing was', () => {
    expect(withoutDeviceText(`${LINK}  (44.1000, -121.8000)  - Robin Quill`)).toBe('');
  });

  test.each([
    [`${LINK} - Broken Leg`, '- Broken Leg'],
    [`${LINK} (44.1, -121.8) - Send Rescue`, '- Send Rescue'],
    [`here ${LINK}  - cant walk`, 'here - cant walk'],
    [`here ${LINK} - Leg is broken`, 'here - Leg is broken'],
    [`here ${LINK} - CANT WALK`, 'here - CANT WALK'],
    [`here ${LINK} - Fires?`, 'here - Fires?'],
    [`${LINK} - Broken Leg ${LINK}  - Robin Quill`, '- Broken Leg'],
  ])('is not made of %s', (text, typed) => {
    expect(withoutDeviceText(text)).toBe(typed);
  });
});

describe('a stand-in for the degree sign', () => {
  const STAND_INS = ['^', '?', '??', '~', '#', '@', "'", 'o', 'x', 'ø', '¡', '\ufffd', 'Â°', 'Ã‚Â°', 'A?', ' ^'];
  test.each([...STAND_INS, '&deg;', '&#176;', '%C2%B0', '=B0', '\\u00b0'])('%s', (mark) => {
    const spellings = ["47°33.0'N 121°09.0'W", 'N47° 33 W121° 09', '47°33\'00" -121°09\'00"', '47.55°N, 121.15°W'];
    for (const text of [...spellings, '47.55°, -121.15°'].map((each) => each.replaceAll('°', mark)))
      expect(findCoordinates(`fires ${text} today`), text).toMatchObject({
        point: [expect.closeTo(-121.15, 4), expect.closeTo(47.55, 4)],
        text,
      });
  });

  test.each(['47?33.0?N 121?09.0?W', '47Â°33â€²00â€³N 121Â°09â€²00â€³W'])('and for the other marks: %s', (text) => {
    expect(findCoordinates(text).point).toEqual([expect.closeTo(-121.15, 4), expect.closeTo(47.55, 4)]);
  });

  test.each([
    'is it 45? 120?',
    "tarps are 40x10' 80x12'",
    'winds 10~15 N 20~25 W',
    'humidity 45% N 100% W',
    'mile 45.5? 110.2?',
    '47^33 121^09',
    "47^73.0'N 121^09.0'W",
  ])('makes no position of %s', (text) => {
    expect(findCoordinates(text)).toBeUndefined();
  });
});
