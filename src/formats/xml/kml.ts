import { type Properties, SHAPES, type Shape } from '../../geo/features.ts';
import type { Collector } from '../collector.ts';
import type { Element } from './elements.ts';
import { pick, toDegrees, type Visitor } from './elements.ts';

const SHAPE_OF: Record<string, Shape> = { point: 'Point', linestring: 'LineString', linearring: 'Polygon' };

export function kmlVisitor(into: Collector): Visitor {
  const noParts = (): Record<Shape, number[][]> => ({ Point: [], LineString: [], Polygon: [] });
  let parts = noParts();
  let data: Properties = {};
  let track: number[] = [];
  let link: string | undefined;
  const colors = new LineColors();
  return (element, ancestors) => {
    const { name, text, attributes, fields } = element;
    const parent = ancestors.at(-1)?.name ?? '';
    colors.visit(element, ancestors);
    if (name === 'href' && ancestors.at(-2)?.name === 'networklink') link = text.trim();
    if (name === 'networklink') {
      into.skipLink(link);
      link = undefined;
    }
    if (/^(ground|screen|photo)overlay$/.test(name)) into.skip('picture', 'laid over the map');
    if (!ancestors.some((each) => each.name === 'placemark') && name !== 'placemark') return;

    if (name === 'coordinates' && Object.hasOwn(SHAPE_OF, parent)) {
      // A ring that bounds no polygon is only a line.
      const isBare = parent === 'linearring' && !ancestors.some((each) => each.name === 'polygon');
      parts[isBare ? 'LineString' : SHAPE_OF[parent]].push(positionsIn(text, into));
    }
    if (name === 'location' && parent === 'model')
      parts.Point.push([toDegrees(fields.longitude), toDegrees(fields.latitude)]);
    if (name === 'coord') into.extend(track, ...pairOf(text.split(/[\s,]+/)));
    if (name === 'track') {
      parts.LineString.push(track);
      track = [];
    }
    if (name === 'simpledata' || name === 'data') data[attributes.name] = name === 'data' ? fields.value : text;
    if (name === 'when' && parent === 'timestamp') data.time = text;
    if (name === 'placemark') {
      const properties = { ...data, ...pick(fields, 'name', 'description') };
      const shapes = SHAPES.filter((shape) => parts[shape].length > 0);
      const stroke = colors.of(element);
      for (const shape of shapes)
        into.add(shape, parts[shape], shape === 'LineString' && stroke ? { ...properties, stroke } : properties);
      if (shapes.length === 0) into.skip('feature', 'with no geometry');
      parts = noParts();
      data = {};
    }
  };
}

/** Google Earth forgives a space after a comma, so files have them. */
function positionsIn(text: string, into: Collector): number[] {
  const flat: number[] = [];
  for (const [, lon, lat] of text.matchAll(/([^\s,]+)(?:\s{0,9},\s{0,9}([^\s,]+))?(?:[ \t]{0,9},[ \t]{0,9}[^\s,]*)?/g))
    into.extend(flat, ...pairOf([lon, lat]));
  return flat;
}

function pairOf([lon, lat]: string[]): [number, number] {
  return [toDegrees(lon), toDegrees(lat)];
}

/** The colour of a KML placemark's lines: its own, or that of the shared style that it names. */
class LineColors {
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
