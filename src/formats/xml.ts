import { DOMParser, type Element } from '@xmldom/xmldom';
import { messageOf } from '../errors.ts';
import { oneLine, truncate } from '../text.ts';
import { unreadable } from './collector.ts';

/** xmldom never expands declared entities or fetches anything. */
export function parseXml(text: string, label: string): Element {
  try {
    const root = new DOMParser({ onError: () => undefined }).parseFromString(
      text.trimStart(),
      'text/xml',
    ).documentElement;
    if (root) return root;
    throw new Error('no root element');
  } catch (error) {
    throw unreadable(label, `is not well-formed XML: ${truncate(oneLine(messageOf(error)), 120)}`);
  }
}

export function childrenOf(parent: Element, name: string): Element[] {
  const found: Element[] = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) {
    if (child.localName === name) found.push(child as Element);
  }
  return found;
}

export function textOf(parent: Element, name: string): string | undefined {
  return childrenOf(parent, name)[0]?.textContent?.trim() || undefined;
}
