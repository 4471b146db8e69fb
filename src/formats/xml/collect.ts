import type { Collector } from '../collector.ts';
import { FORMATS_HINT, unreadable } from '../refusals.ts';
import { type Visitor, visitElements } from './elements.ts';
import { gpxVisitor } from './gpx.ts';
import { kmlVisitor } from './kml.ts';
import { tcxVisitor } from './tcx.ts';

const VISITORS: [root: RegExp, visitor: (into: Collector) => Visitor][] = [
  [/^gpx$/, gpxVisitor],
  [/^(kml|document|folder|placemark)$/, kmlVisitor],
  [/^trainingcenterdatabase$/, tcxVisitor],
];

/** The elements whose `name` child is the file's title. */
const TITLED = /^(gpx|metadata|document|course)$/;

export function collectXml(utf8: Buffer, into: Collector): string | undefined {
  let title: string | undefined;
  visitElements(utf8, into.label, (root) => {
    const visit = VISITORS.find(([name]) => name.test(root))?.[1](into);
    if (root === 'html')
      throw unreadable(
        into.label,
        'is a web page, not a map file',
        'Download the file itself, not the page that offers it.',
      );
    if (!visit) throw unreadable(into.label, 'is XML, but not GPX, KML or TCX', FORMATS_HINT);
    return (element, ancestors) => {
      // The outermost ends last, and so wins.
      if (ancestors.length < 3 && TITLED.test(element.name)) title = element.fields.name ?? title;
      visit(element, ancestors);
    };
  });
  return title;
}
