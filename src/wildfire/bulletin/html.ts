import { escapeUTF8 } from 'entities';
import { oneLine } from '../../base/text.ts';

/** Trusted markup. Any other value that goes into a page is escaped. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type Value = Html | string | number | false | null | undefined | Value[];

export function html(strings: TemplateStringsArray, ...values: Value[]): Html {
  return new Html(strings.reduce((markup, next, at) => markup + markupOf(values[at - 1]) + next));
}

function markupOf(value: Value): string {
  if (Array.isArray(value)) return value.map(markupOf).join('');
  if (value instanceof Html) return value.markup;
  return value === false || value === null || value === undefined ? '' : escapeUTF8(oneLine(String(value)));
}
