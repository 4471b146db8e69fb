// Opens a turn about fires: what the text says, and where it puts the hiker.

import { DEFAULT_RADIUS_MILES } from '../../base/limits.ts';
import type { Origin } from '../../base/status.ts';
import type { Session } from '../../engine/store/session.ts';
import type { Workspace } from '../../engine/tools/tool.ts';
import type { Arrival } from '../../engine/turn/arrival.ts';
import type { Turn, TurnOptions } from '../../engine/turn/turn.ts';
import { openTurn } from '../../engine/turn/turn.ts';
import { recentHiker } from '../../places/hiker.ts';
import { phrasesOf } from '../read/grammar/vocabulary.ts';
import { toMessage } from '../read/message.ts';
import type { Placing } from '../read/position.ts';
import { placeHiker } from '../read/position.ts';
import type { ReaderAnswer } from '../read/reader.ts';
import type { Reading } from '../read/reading.ts';
import { read } from '../read/reading.ts';
import { outdated } from './good-news.ts';

/** A turn about fires, whose text has been read. */
export interface FireTurn extends Turn {
  reading: Reading;
  placing: Placing;
  /** Set for data that is not live. */
  origin?: Origin;
  /** The time of the data: now, or a replay folder's own. */
  dataNow: number;
}

export async function openFireTurn(arrival: Arrival, options: TurnOptions<ReaderAnswer>): Promise<FireTurn> {
  const { agent: workspace, session, signal } = arrival;
  const [update = 'update'] = phrasesOf(session.memory.language ?? 'en', 'update');
  const message = { ...toMessage(arrival.text), ...(options.replacesMore && { typed: update, text: update }) };
  const now = workspace.store.now();
  const reading = await read(message, options.reader?.answer, session.memory, { workspace, signal });
  const settings = Object.fromEntries(Object.entries(reading.settings).filter(([, value]) => value));
  const placing = await placeHiker(
    reading,
    { ...session.memory, ...settings },
    { workspace, signal, at: options.sentAt ?? now },
  );
  const { unsent } = session.memory;
  // The lines waiting for MORE were measured from their last position.
  const learned = {
    ...settings,
    ...placing.learned,
    ...(placing.isNew && unsent && { unsent: outdated(unsent, now) }),
  };
  const memory = { ...session.memory, ...learned };
  // A text that nobody understood may have said that they have moved.
  const isSure = (reading.isReadByModel || reading.isInGrammar) && !memory.position?.maybeNowAt;
  const conversation = {
    you: isSure ? recentHiker(memory, now)?.point : reading.fix,
    leastRadiusMiles: Math.min(
      reading.request.radiusMiles ?? memory.lastRequest?.radiusMiles ?? Infinity,
      DEFAULT_RADIUS_MILES,
    ),
  };
  const learn = (latest: Session): void => {
    Object.assign(latest.memory, learned);
    // A turn that is run again after a crash has told nothing yet.
    const { textId } = options;
    latest.told &&= Object.fromEntries(
      Object.entries(latest.told).filter(([, told]) => !textId || told.textId !== textId),
    );
  };
  const turn = await openTurn({ ...arrival, text: message.text }, options, { learn, conversation });
  const origin = await originOf(workspace);
  return { ...turn, reading, placing, origin, dataNow: origin?.now ?? now };
}

/** Undefined for live data, and when the replay folder is gone, as a saved map can still be redrawn then. */
export async function originOf({ feeds }: Workspace): Promise<Origin | undefined> {
  return (await feeds().catch(() => undefined))?.origin;
}
