// `render --style`, `--color-by` and `--label`, which apply to the files that were given.

import type { App } from '../app/app.ts';
import type { Layer, StyleLayer } from '../engine/store/layer.ts';
import type { Features } from '../geo/features.ts';
import { colorsBy, findField, hasField, labelsFrom, noSuchField } from '../maps/by-field.ts';
import { checkedStyle, readUserStyle } from '../maps/checked-style.ts';
import { ownLook } from '../maps/looks.ts';
import { checkCanvasCanDraw } from '../render/canvas/subset.ts';
import { classFields } from '../render/furniture/classes.ts';
import { restyled } from '../wildfire/files/restyle.ts';
import type { RenderRequest } from './options/render.ts';

export async function styledLayers(
  layers: Layer[],
  { style, colorBy, label }: RenderRequest,
  app: App,
): Promise<Layer[]> {
  const own = style === undefined ? layers : inStyle(layers, await readStyle(style, app));
  const colored = colorBy === undefined ? own : coloredBy(own, colorBy);
  return label === undefined ? colored : labelledBy(colored, label);
}

/** A user's style-spec layers, checked against the app's renderer. */
export async function readStyle(given: string | object, { files: { cwd }, config }: App): Promise<StyleLayer[]> {
  const style = typeof given === 'string' ? await readUserStyle(given, { cwd }) : checkedStyle(given, 'style');
  if (config.renderer === 'canvas') checkCanvasCanDraw(style);
  return style;
}

function featuresIn(layers: Layer[]): Features[] {
  return layers.map(({ features }) => features);
}

function inStyle(layers: Layer[], style: StyleLayer[]): Layer[] {
  // A misspelt field would give every feature the style's last colour, and nothing would look wrong.
  for (const fields of style.map(classFields))
    if (fields.length > 0 && !fields.some((field) => layers.some(({ features }) => hasField(features, field))))
      throw noSuchField(fields[0], featuresIn(layers));
  return layers.map((layer) => restyled(layer, ownLook(layer.title, style)));
}

function coloredBy(layers: Layer[], wanted: string): Layer[] {
  const field = findField(wanted, featuresIn(layers));
  const having = layers.filter(({ features }) => hasField(features, field));
  const { warnings, ...look } = colorsBy(field, featuresIn(having));
  return layers.map((layer) =>
    having.includes(layer)
      ? {
          ...restyled(layer, { ...look, style: [...look.style, ...layer.style.filter(isOfText)] }),
          growsWithImage: true,
          warnings: [...layer.warnings, ...warnings],
        }
      : layer,
  );
}

function isOfText({ layout }: StyleLayer): boolean {
  return !!layout && 'text-field' in layout && !('icon-image' in layout);
}

function labelledBy(layers: Layer[], wanted: string): Layer[] {
  const field = findField(wanted, featuresIn(layers));
  return layers.map((layer) =>
    // Fires are named already.
    hasField(layer.features, field) && !(layer.type === 'wildfires' && field === 'name')
      ? { ...layer, style: [...layer.style.filter((each) => !isOfText(each)), ...labelsFrom(field)] }
      : layer,
  );
}
