// Mile markers from a user's file, which give their trail its official miles.
import { UserError, type Warning } from '../../base/errors.ts';
import { plural, round } from '../../base/text.ts';
import type { Layer } from '../../engine/store/layer.ts';
import { readMapFile } from '../../formats/read.ts';
import { isEitherWay, provenMark, toAmount } from '../../formats/values/amounts.ts';
import { concatFeatures } from '../../geo/builder.ts';
import type { Features, Properties } from '../../geo/features.ts';
import { mainLine } from '../../geo/main-line.ts';
import { MARKER_REACH_MILES, type Marker, type Trail, withMarkers } from '../../places/trails/trail.ts';
import type { FileContext } from './file-layers.ts';

const MILE_FIELD = /^(trail[ _]?)?mi(les?|leage)?([ _]?(marker?|post))?$/i;
/** More miles than this beyond the first and last markers get a warning, as they are measured and not official. */
const UNMARKED_MILES = 2;
/** Marked and measured miles that differ by more get a warning. Cut corners stay under it, and kilometres do not. */
const MOST_MILEAGE_RATIO = 1.5;
const SLACK_MILES = 0.5;

/** The same layers, with the markers of `path` on their trails. */
export async function withMarkerFile(
  layers: Layer[],
  path: string | undefined,
  { files }: FileContext,
): Promise<Layer[]> {
  const trails = layers.filter(({ type }) => type === 'trail');
  if (path === undefined) return trails.length > 0 ? layers.map(noteUnusedMarkers) : layers;
  const parsed = await readMapFile(path, files);
  const { label } = parsed;
  const refuse = (problem: string, hint: string): never => {
    throw new UserError('bad-markers', problem, { hint });
  };
  const markers = markersIn(parsed.features, { mayBeNamed: true }, (cell) =>
    refuse(
      `In ${label}, the mile ${cell} could be thousands or decimals.`,
      'Write it with a decimal point and no commas.',
    ),
  );
  if (markers.length < 2)
    refuse(`${label} has no points with a mile.`, 'Give each a field called Mile, or a number for its name.');
  const line = mainLine(concatFeatures(trails.map(({ features }) => features)));
  if (!line) return refuse('--markers needs the trail that they are on.', 'Add its file, or --trail NAME.');
  const trail = withMarkers('', line.route, markers);
  if (trail.mileposts.length < 2)
    refuse(
      `The markers in ${label} are not on this trail.`,
      `At least two must be within ${MARKER_REACH_MILES} mi of it.`,
    );
  const warnings = [...parsed.warnings, ...markerWarnings(trail, markers, parsed)];
  const source = { name: label, status: 'ok', asOf: null } as const;
  return layers.map((layer) =>
    trails.includes(layer)
      ? { ...layer, markers, sources: [...layer.sources, source], warnings: [...layer.warnings, ...warnings] }
      : layer,
  );
}

/** GPX has no fields, so there a marker's mile is its name. */
function markersIn(features: Features, { mayBeNamed = false }, onAmbiguous?: (cell: string) => never): Marker[] {
  const points = features.indices('Point');
  const fieldOf = (properties: Properties): unknown =>
    Object.entries(properties).find(([key]) => MILE_FIELD.test(key.trim()))?.[1];
  const hasField = points.some((index) => fieldOf(features.properties[index]) !== undefined);
  const cells = points.map((index) => {
    const properties = features.properties[index];
    return hasField ? fieldOf(properties) : mayBeNamed && properties.name;
  });
  const amounts = cells.map((cell) =>
    typeof cell === 'string' ? toAmount(cell.replace(/^(mile|mi|mm)\.?|mi(les?)?$/gi, '').trim()) : undefined,
  );
  const marks = new Set(amounts.flatMap((amount) => (amount && provenMark(amount)) ?? []));
  const [mark = '.'] = marks.size === 1 ? marks : [];
  return points.flatMap((index, at): Marker[] => {
    const [cell, amount] = [cells[at], amounts[at]];
    if (amount && marks.size !== 1 && isEitherWay(amount) && String(cell).includes(',')) onAmbiguous?.(String(cell));
    const mile = typeof cell === 'number' ? cell : amount?.[provenMark(amount) ?? mark];
    return mile === undefined ? [] : [[...features.firstVertex(index), mile]];
  });
}

function markerWarnings(
  { mileposts, route }: Trail,
  markers: Marker[],
  { features, label }: { features: Features; label: string },
): Warning[] {
  const [first, last] = [mileposts[0], mileposts[mileposts.length - 1]];
  const unmarked = first[0] + route.miles - last[0];
  const unread = features.indices('Point').length - markers.length;
  // A whole trail's markers may be given for one section of it, so those past the line's ends are no loss.
  const isBeyond = ([lon, lat, mile]: Marker): boolean =>
    (mile < first[1] - first[0] || mile > last[1] + route.miles - last[0]) &&
    !route.locateWithin([lon, lat], MARKER_REACH_MILES);
  const used = new Set(mileposts.map(([, mile]) => mile));
  const misplaced = markers.filter((marker) => !used.has(marker[2]) && !isBeyond(marker));
  const uneven = mileposts
    .slice(1)
    .map(([measured, to], at) => ({ from: mileposts[at][1], to, miles: measured - mileposts[at][0] }))
    .find(
      ({ from, to, miles }) =>
        Math.max(to - from, miles) > Math.min(to - from, miles) * MOST_MILEAGE_RATIO + SLACK_MILES,
    );
  return [
    uneven && {
      code: 'markers-uneven',
      message:
        `In ${label}, miles ${uneven.from} and ${uneven.to} are ${round(uneven.miles, 1)} mi apart on the line, so miles may be wrong. ` +
        'Look for a typo, kilometres or a missing piece of trail.',
    },
    unread > 0 && { code: 'markers-skipped', message: `${label}: skipped ${plural(unread, 'point')} with no mile.` },
    misplaced.length > 0 && {
      code: 'markers-skipped',
      message: `${label}: skipped ${plural(misplaced.length, 'marker')} off the line or out of order, starting with mile ${misplaced[0][2]}.`,
    },
    unmarked > UNMARKED_MILES && {
      code: 'markers-partial',
      message: `${round(unmarked, 1)} mi of the trail lie past the markers in ${label}, and are counted on from the last.`,
    },
  ].filter((warning) => !!warning);
}

/**
 * Warns of a file that looks like markers. Its miles may be a hiker's own notes, so they are used only with --markers.
 */
function noteUnusedMarkers(layer: Layer): Layer {
  if (layer.type !== 'overlay' || markersIn(layer.features, {}).length < 2) return layer;
  const message = `${layer.sources[0].name} holds mile markers, but is read as waypoints. Give it as --markers to use its miles.`;
  return { ...layer, warnings: [...layer.warnings, { code: 'markers-unused', message }] };
}
