// Which tools and sources the app has: the built-in assistants' or a user's assistant's, plus any that the user adds.

import { UserError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { DATA_TOOLS } from '../data/tools/registry.ts';
import type { Tool } from '../engine/tools/tool.ts';
import type { OwnSource } from '../toolkit/custom/define-source.ts';
import type { LayerSource, Source } from '../toolkit/source.ts';
import { hasLayer } from '../toolkit/source.ts';
import { SOURCES } from '../wildfire/feeds/sources.ts';
import { WILDFIRE_TOOLS } from '../wildfire/tools/list.ts';
import type { OwnParts } from './app.ts';

export type ToolSet = 'maps' | 'data' | 'sms' | 'all';

export function toolsOf({ ownAssistant, ownTools }: OwnParts, set: ToolSet = 'maps'): Tool[] {
  const isNew = ({ name }: Tool): boolean => !WILDFIRE_TOOLS.some((tool) => tool.name === name);
  const ours = {
    maps: WILDFIRE_TOOLS,
    sms: WILDFIRE_TOOLS,
    data: DATA_TOOLS,
    all: [...WILDFIRE_TOOLS, ...DATA_TOOLS.filter(isNew)],
  };
  return [...(ownAssistant?.tools ?? ours[set]), ...ownTools].filter(({ readsFiles }) => !readsFiles || set !== 'sms');
}

/** Layers of these types are measured or reported, and so must come from our own tools. */
const OUR_TYPES = [...SOURCES.filter(hasLayer).map(({ layerType }) => layerType), 'trail', 'satellite'];

export function checkToolNames(own: OwnParts): void {
  const all = toolsOf(own, 'all');
  const clash = all.find((tool, at) => all.findIndex(({ name }) => name === tool.name) < at);
  if (clash)
    throw new UserError('bad-usage', `There are two tools called ${clash.name}.`, { hint: 'Give yours another name.' });
  const taken = ownSourcesOf(own).find(({ layerType }) => OUR_TYPES.includes(layerType));
  if (taken)
    throw new UserError(
      'bad-usage',
      `A source cannot be called ${taken.name}: layers of ${taken.layerType} are RidgeText's own.`,
      { hint: 'Give yours another name.' },
    );
}

export function ownSourcesOf({ ownAssistant, ownTools }: OwnParts): OwnSource[] {
  return [...(ownAssistant?.tools ?? []), ...ownTools].filter((tool): tool is OwnSource => 'layerAround' in tool);
}

export function availableSources(own: OwnParts): Source[] {
  return [...(own.ownAssistant ? [] : SOURCES), ...ownSourcesOf(own)];
}

/** The sources that these words name, in the order of the list. */
export function sourcesOfKinds(kinds: string[], own: OwnParts): LayerSource[] {
  const all = availableSources(own).filter(hasLayer);
  const isCalled = (source: LayerSource, kind: string): boolean =>
    source.kinds.some((each) => each.toLowerCase() === kind.toLowerCase());
  const unknown = kinds.find((kind) => !all.some((source) => isCalled(source, kind)));
  if (unknown === undefined) return all.filter((source) => kinds.some((kind) => isCalled(source, kind)));
  throw new UserError('bad-usage', `There is no source called "${oneLine(unknown)}".`, {
    hint: `Choose from ${all.map((source) => source.kinds[0]).join(', ')} or satellite.`,
  });
}
