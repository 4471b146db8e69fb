import { describe, expect, test } from 'vitest';
import { DAY } from '../../../src/base/time.ts';
import { inSentence } from '../../../src/engine/facts/words.ts';
import { isGsm, smsLength } from '../../../src/engine/sms/plain.ts';
import { ENGLISH } from '../../../src/wildfire/languages/en/sentences.ts';
import { LANGUAGES } from '../../../src/wildfire/languages/list.ts';
import { wordsFor } from '../../../src/wildfire/languages/words.ts';
import { phrasesOf } from '../../../src/wildfire/read/grammar/vocabulary.ts';
import { send } from '../../support/chat.ts';
import { sampleSandbox } from '../../support/sandbox.ts';

const keysOf = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, each]) => keysOf(each, `${path}.${key}`))
    : [`${path} ${typeof value}`];

/** A function's source holds every branch of its sentence. */
const textsOf = (value) => (typeof value === 'object' ? Object.values(value).flatMap(textsOf) : [String(value)]);

describe.each([...LANGUAGES])('%s', (tag, { sentences: language, phrases: grammar }) => {
  test('has every key that English has', () => {
    expect(keysOf(language).sort()).toEqual(keysOf(ENGLISH).sort());
    expect(keysOf(grammar).sort()).toEqual(keysOf(LANGUAGES.get('en').phrases).sort());
  });

  test('is written in GSM-7, so that no accent has to be dropped', () => {
    expect(textsOf(language).filter((text) => !isGsm(text.replace(/[`\t]/g, '')))).toEqual([]);
    expect(isGsm(language.ago(3 * DAY))).toBe(true);
  });

  test('has fixed replies that fit one message', () => {
    const { emergency, yourPosition, help, started, stopped } = language;
    for (const text of [`${emergency} ${yourPosition('-47.428,-121.414')}`, help, started, stopped])
      expect(smsLength(text), text).toBeLessThanOrEqual(160);
  });

  test('gives no phrase two meanings', () => {
    const meanings = Object.keys(grammar).filter((meaning) => !/reaction|help/.test(meaning));
    const phrases = meanings.flatMap((meaning) => [...new Set(phrasesOf(tag, meaning))]);
    expect(phrases.filter((phrase, at) => phrases.indexOf(phrase) < at)).toEqual([]);
  });

  test('understands the texts that it suggests', async () => {
    const suggested = [language.usage, language.device.sat, language.device.phone, language.signOff]
      .join()
      .match(/(?<=")[^",.][^"]+(?=")/g);
    const examples = suggested.filter((text) => text === text.trim());
    expect(examples).toHaveLength(6);
    for (const example of examples) {
      const { text } = await send(sampleSandbox(), [examples[0], example], { device: 'sat' });
      expect(text, example).not.toMatch(/SOS/);
    }
    const { text } = await send(sampleSandbox(), [examples[2], language.textMore.split(' ')[1]], { device: 'sat' });
    expect(text).toMatch(/Pine Flat|Tin Cup|Lookout/);
    expect(text).toContain(language.ago(30 * 3_600_000).split(' ')[tag === 'en' ? 1 : 0]);
  });
});

test('distances round down in either unit, and are written as the language writes numbers', () => {
  expect(wordsFor().distance(4.39)).toBe('4.3 mi');
  expect(wordsFor({ units: 'km' }).distance(4.39)).toBe('7 km');
  expect(wordsFor({ language: 'de', units: 'km' }).reach(0.5, 90)).toBe('0,8 km O');
  expect(wordsFor({ language: 'fr' }).area(14_820)).toBe('14 820 acres');
  expect(wordsFor({ language: 'ja' }).you).toBe('you');
});

test('a name loses the accents that GSM-7 lacks, but not its script', () => {
  expect(['Río Cañón', 'Québec', '富士山'].map((name) => inSentence(name))).toEqual(['Rio Cañon', 'Québec', '富士山']);
});
