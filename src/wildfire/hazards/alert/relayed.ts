// A message that NWS relays for a county or another authority. Its name says little, so its text is quoted.

import { Fact } from '../../../engine/facts/fact.ts';
import type { Words } from '../../../engine/facts/words.ts';
import { inSentence } from '../../../engine/facts/words.ts';
import { isObject, type JsonObject, listAt } from '../../../formats/geojson.ts';
import type { LonLat } from '../../../geo/box.ts';
import { sequelFact } from '../../assess/wording.ts';
import { dayAndTime, readTime, readWords } from '../../feeds/nws.ts';
import { instructionIn, wholeText } from '../agencies/wording.ts';

/** NWS's `sender` field is a person's address, and is never read. */
export type Relayed = {
  quote: string;
  area: string;
  sent: string | null;
  /** Set when nothing says whether it applies near the place. */
  isUnplaced?: boolean;
};

/** No field says whether a message orders people out, so it is quoted, up to this length. */
const LONGEST_QUOTE = 900;
const MOST_QUOTED = 2;

/** Takes NWS's fields, or those of a snapshot. NWS's own alerts have zones or an outline, and WXR as their origin. */
export function readRelayed(fields: JsonObject, hasPlace: boolean): Relayed | undefined {
  const { parameters, description, instruction, headline, areaDesc, area, sent } = fields;
  const origins = listAt(isObject(parameters) ? parameters['EAS-ORG'] : undefined);
  const isRelayed = origins.length > 0 ? !origins.includes('WXR') : !hasPlace;
  const body = [...new Set([description, instruction])].filter((part) => typeof part === 'string').join(' ');
  const text = fields.quote ?? (isRelayed ? body.trim() || headline : '');
  // Double quotes become single, so that they cannot end our quotation early.
  const quote = readWords(text, LONGEST_QUOTE).replace(/["“”„″«»＂]/g, "'");
  return quote ? { quote, area: readWords(areaDesc ?? area, 40), sent: readTime(sent) } : undefined;
}

/**
 * Quotes the first few relayed messages: those known to apply here, and then the newest, whatever they say. Each comes
 * once, however many counties it covers.
 */
export function quotationsOf(alerts: ({ event: string } & Partial<Relayed>)[], where: LonLat): Fact[] {
  return alerts
    .filter(({ quote }, at) => quote && alerts.findIndex((other) => other.quote === quote) === at)
    .sort((a, b) => Number(!!a.isUnplaced) - Number(!!b.isUnplaced) || (b.sent ?? '').localeCompare(a.sent ?? ''))
    .slice(0, MOST_QUOTED)
    .map(({ event, quote = '', area = '', sent = null, isUnplaced }) => {
      const about = [event, area, sent && dayAndTime(sent, where)].flatMap((part) => (part ? inSentence(part) : []));
      const [instruction, whole] = [instructionIn(quote, event), wholeText(quote, event, () => inSentence(event))];
      const say = (words: Words): string =>
        `${(isUnplaced ? words.relayedUnplaced : words.relayed)(about.join(', '))}${instruction ? `: "${instruction}"` : ''}.`;
      return new Fact('also', say, { sequel: whole && sequelFact(whole, whole.isNeeded ? 'also' : 'more') });
    });
}
