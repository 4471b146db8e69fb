// A message that NWS relays for a county or another authority. Its name says little, so its text is quoted.

import { dayAndTime, readTime, readWords } from '../../feeds/clients/nws.ts';
import { isObject, type JsonObject, listAt } from '../../formats/geojson.ts';
import type { LonLat } from '../../geo/box.ts';
import { Fact } from '../../languages/fact.ts';
import { inSentence } from '../../languages/words.ts';
import { LIMITS } from '../../limits.ts';
import { resultBytes, type ToolResult } from '../../result.ts';
import { clipped } from '../../text.ts';

/** `sender` is a person's address, and is never read. */
export type Relayed = {
  quote: string;
  area: string;
  sent: string | null;
  /** Set when nothing says whether it applies near the place. */
  isUnplaced?: boolean;
};

export interface Quotation extends Relayed {
  event: string;
  fact: Fact;
}

const LONGEST_QUOTE = 900;
const MOST_QUOTED = 2;
const EXCERPT_BYTES = { least: 24, most: 480 };

/** Takes NWS's fields, or those of a snapshot. NWS's own alerts have zones or an outline, and WXR as their origin. */
export function readRelayed(fields: JsonObject, hasPlace: boolean): Relayed | undefined {
  const { parameters, description, instruction, headline, areaDesc, area, sent } = fields;
  const origins = listAt(isObject(parameters) ? parameters['EAS-ORG'] : undefined);
  const isRelayed = origins.length > 0 ? !origins.includes('WXR') : !hasPlace;
  const body = [...new Set([description, instruction])].filter((part) => typeof part === 'string').join(' ');
  const text = fields.quote ?? (isRelayed ? body.trim() || headline : '');
  // No quotation mark of its own can end our quotation early.
  const quote = readWords(text, LONGEST_QUOTE).replace(/["“”„″«»＂]/g, "'");
  return quote ? { quote, area: readWords(areaDesc ?? area, 40), sent: readTime(sent) } : undefined;
}

/** Those known to apply, and then the newest, whatever their words. Each comes once, however many counties it covers. */
export function quotationsOf(alerts: ({ event: string } & Partial<Relayed>)[], where: LonLat): Quotation[] {
  return alerts
    .filter(({ quote }, at) => quote && alerts.findIndex((other) => other.quote === quote) === at)
    .sort((a, b) => Number(!!a.isUnplaced) - Number(!!b.isUnplaced) || (b.sent ?? '').localeCompare(a.sent ?? ''))
    .slice(0, MOST_QUOTED)
    .map(({ event, quote = '', area = '', sent = null, isUnplaced }) => {
      const about = [event, area, sent && dayAndTime(sent, where)].flatMap((part) => (part ? inSentence(part) : []));
      // One form only: a shortened order could say the opposite. What finds no room waits for MORE.
      const fact = new Fact(
        'answer',
        (words) => (isUnplaced ? words.relayedUnplaced : words.relayed)(about.join(', '), quote),
        { key: quote },
      );
      return { event, quote, area, sent, isUnplaced, fact };
    });
}

/** For the model: each one's ref, and as much of its text as `taken` bytes of the result leave room for. */
export function quotationsField(quotations: Quotation[], taken: number): ToolResult {
  if (quotations.length === 0) return {};
  const field = (bytes: number): ToolResult => ({
    relayed: quotations.map(({ fact, quote, isUnplaced }) => ({
      ref: fact,
      ...(isUnplaced && { placed: false }),
      ...(bytes >= EXCERPT_BYTES.least && { quotedText: clipped(quote, bytes) }),
    })),
  });
  const spare = (LIMITS.toolResultBytes - taken - resultBytes(field(0))) / quotations.length;
  return field(Math.min(EXCERPT_BYTES.most, Math.floor(spare) - ',"quotedText":""'.length));
}
