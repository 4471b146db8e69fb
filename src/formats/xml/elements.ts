import { Parser } from 'htmlparser2';
import { LIMITS } from '../../base/limits.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { tooLarge, unreadable } from '../refusals.ts';

export interface Element {
  /** In lower case, without its prefix. */
  name: string;
  attributes: Record<string, string>;
  text: string;
  /** The text of the first child of each name. */
  fields: Record<string, string>;
}

/** Called as each element ends, with its ancestors, outermost first. */
export type Visitor = (element: Element, ancestors: Element[]) => void;

const CHUNK_BYTES = 1 << 20;
const MOST_FIELDS = 100;

/**
 * Reads as a stream, so that a large file never becomes a tree. The parser ignores a DTD: it expands no
 * declared entity and fetches nothing. `visitorFor` is given the root's name.
 */
export function visitElements(utf8: Buffer, label: string, visitorFor: (root: string) => Visitor): void {
  const open: (Element & { fieldCount: number })[] = [];
  let hasEnded = false;
  let visit: Visitor | undefined;
  let openedAt = -1;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = tag.slice(tag.indexOf(':') + 1).toLowerCase();
        openedAt = parser.endIndex;
        visit ??= visitorFor(name);
        if (open.push({ name, attributes, text: '', fields: {}, fieldCount: 0 }) > LIMITS.nesting)
          throw tooLarge(label, 'nesting');
      },
      ontext(text) {
        const element = open.at(-1);
        if (element && (element.text || /\S/.test(text))) element.text += text;
      },
      onclosetag(tag, isImplied) {
        const element = open.pop() as Element;
        const isSelfClosed = parser.endIndex === openedAt && !hasEnded;
        // The parser forgives a missing end tag, but a file that stops early would lose the rest of its trail.
        if (isImplied && !isSelfClosed)
          throw unreadable(label, `is cut short or damaged: <${truncate(oneLine(tag), 30)}> never ends`);
        element.text = element.text.trim();
        const parent = open.at(-1);
        if (parent && element.text && !Object.hasOwn(parent.fields, element.name) && parent.fieldCount++ < MOST_FIELDS)
          parent.fields[element.name] = element.text;
        visit?.(element, open);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; at < utf8.length; at += CHUNK_BYTES)
    parser.write(decoder.decode(utf8.subarray(at, at + CHUNK_BYTES), { stream: true }));
  hasEnded = true;
  parser.end();
  if (!visit) throw unreadable(label, 'is XML with nothing in it');
}

export function pick(fields: Record<string, string>, ...names: string[]): Record<string, string> {
  return Object.fromEntries(names.filter((name) => fields[name]).map((name) => [name, fields[name]]));
}

/** Some locales write a decimal comma. */
export function toDegrees(text: string | undefined): number {
  return text?.trim() ? Number(text.replace(',', '.')) : Number.NaN;
}
