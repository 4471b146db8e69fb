import type { Element } from './elements.ts';

/** The colour of a KML placemark's lines: its own, or that of the shared style that it names. */
export class LineColors {
  /** By placemark, or by a style's URL. A StyleMap holds the URL of another style. */
  readonly #known = new Map<Element | string, string>();

  visit({ name, text, fields }: Element, ancestors: Element[]): void {
    const [owner, style, parent] = [ancestors.at(-3), ancestors.at(-2), ancestors.at(-1)];
    if (name === 'color' && parent?.name === 'linestyle') {
      const [, blue, green, red] = /^#?[\da-f]{2}([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text) ?? [];
      if (red)
        this.#known.set(owner?.name === 'placemark' ? owner : `#${style?.attributes.id}`, `#${red}${green}${blue}`);
    }
    if (name === 'pair' && fields.key === 'normal') this.#known.set(`#${parent?.attributes.id}`, fields.styleurl);
  }

  of(placemark: Element): string | undefined {
    const named = this.#known.get(placemark) ?? this.#known.get(placemark.fields.styleurl);
    this.#known.delete(placemark);
    const color = named && (this.#known.get(named) ?? named);
    return color && /^#[\da-f]{6}$/i.test(color) ? color : undefined;
  }
}
