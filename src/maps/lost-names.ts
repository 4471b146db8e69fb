import type { Warning } from '../base/errors.ts';
import { oneLine, plural, truncate } from '../base/text.ts';
import type { Layer } from '../engine/store/layer.ts';
import { canDraw } from '../render/fonts.ts';

/** Says which of a map's names lost words because no font has their script. */
export function lostNames(title: string, layers: Layer[]): Warning[] {
  const isLabelled = ({ type, style }: Layer): boolean =>
    type === 'wildfires' || style.some(({ layout }) => layout && 'text-field' in layout);
  const names = layers
    .filter(isLabelled)
    .flatMap(({ features }) => features.properties.map(({ name }) => String(name)));
  const lost = [...new Set([title, ...names])].filter((name) => !canDraw(name));
  if (lost.length === 0) return [];
  const example = truncate(oneLine(lost[0]), 40);
  const message = `No font here has the script of ${plural(lost.length, 'name')}, such as "${example}", so those words are left off the map. Install a font that has it, such as Noto.`;
  return [{ code: 'name-left-out', message }];
}
