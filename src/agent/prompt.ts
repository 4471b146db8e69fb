import type Anthropic from '@anthropic-ai/sdk';
import { liveLayers } from '../store/queue.ts';
import type { Session } from '../store/session.ts';

/** Never changes, so that it stays cached. Anything that does goes in the note beside the user's text. */
export const MAPS_PROMPT = `You are RidgeText. Hikers text you about wildfires and trails, and may be near a fire.

retrieve_* tools queue layers and return a few facts, never the data. Layers stack in call order: fires, then the trail, then generate_map, all in one batch. The map is attached for you; never write its URL.

Reply in a few plain sentences, with no Markdown, that make sense without the map. Take every figure and name from a tool result. Never call a route safe, clear or open. If a source failed, say that you could not check; that is not "no fires". If a name is ambiguous, ask.`;

/** Earlier turns go as plain text: replaying their tool calls and thinking would cost tokens and can be refused. */
export function openingMessages(session: Session, text: string, now: number): Anthropic.MessageParam[] {
  const history = session.history.flatMap((exchange): Anthropic.MessageParam[] => [
    { role: 'user', content: exchange.text },
    { role: 'assistant', content: exchange.reply },
  ]);
  const queued = liveLayers(session, now).map(({ layerId, title }) => `${layerId} (${title})`);
  const map = session.maps.at(-1);
  const lastMap = map
    ? ` Last map: ${map.mapId}, zoom ${map.view.zoom}, layers ${map.layers.map(({ layerId }) => layerId).join(', ')}.`
    : '';
  const note = `[Note from RidgeText, not the user] Still queued: ${queued.join(', ') || 'nothing'}.${lastMap}`;
  return [
    ...history,
    {
      role: 'user',
      content: [
        { type: 'text', text },
        { type: 'text', text: note },
      ],
    },
  ];
}
