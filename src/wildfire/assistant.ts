// The wildfire assistant: each of its steps, in the order of a turn.

import type { NamedError } from '../base/errors.ts';
import type { Say } from '../engine/facts/fact.ts';
import { Fact } from '../engine/facts/fact.ts';
import { inSentence } from '../engine/facts/words.ts';
import { statusOfError, usualFactOf } from '../engine/tools/failures.ts';
import type { Assistant } from '../engine/turn/assistant.ts';
import { SearchFailed } from './feeds/search.ts';
import { FIRE } from './hazards/fire/hazard.ts';
import { searchWarning } from './hazards/fire/status.ts';
import { hazardOfType } from './hazards/list.ts';
import { wordsFor } from './languages/words.ts';
import { commandIn } from './read/grammar/whole-text.ts';
import { toMessage } from './read/message.ts';
import type { ReaderAnswer } from './read/reader.ts';
import { askMeaning } from './read/reader.ts';
import { isEmergency } from './read/reading.ts';
import { briefingOf } from './reply/briefing.ts';
import { compose } from './reply/compose.ts';
import { emergencyWithPosition } from './reply/emergency.ts';
import type { FireTurn } from './reply/fire-turn.ts';
import { openFireTurn } from './reply/fire-turn.ts';
import { evidenceFor } from './reply/grounds.ts';
import { answerByKeywords } from './reply/keywords/keywords.ts';
import { composeMoreFindings, isMoreStale } from './reply/more.ts';
import { CHECKER_PROMPT, FIRE_PROMPT, fireNote, STOCK } from './reply/prompt.ts';
import { WILDFIRE_TOOLS } from './tools/list.ts';

export const WILDFIRE: Assistant<FireTurn, ReaderAnswer> = {
  name: 'RidgeText',
  prompt: FIRE_PROMPT,
  tools: WILDFIRE_TOOLS,
  wordsFor,
  apologies: {
    fault: 'Could NOT check fires: this service had a fault. This is not an all-clear. In danger, use SOS or 911.',
    tooMany: 'Too many texts this hour, so fires were NOT checked. Try again later. In danger, use SOS or 911.',
  },
  factOfError,
  commandIn,
  reader: {
    ask: askMeaning,
    isEmergency: ({ text, session }, answer) => isEmergency(toMessage(text), answer, session.memory),
    wantsMore: ({ wantsMore, coordinates, mile, place }) => !!wantsMore && (coordinates ?? mile ?? place) === null,
  },
  emergencyReply: emergencyWithPosition,
  isMoreStale,
  composeMore: composeMoreFindings,
  open: openFireTurn,
  async brief(turn) {
    // Ending a watch must not depend on a model.
    if (turn.reading.isInGrammar && turn.reading.request.says('stopWatching')) return undefined;
    const briefing = await briefingOf(turn);
    return { note: fireNote(turn, briefing), refs: briefing.refs };
  },
  check: { prompt: CHECKER_PROMPT, stock: STOCK, evidence: evidenceFor },
  answerWithoutModel: answerByKeywords,
  compose,
};

const SENTENCES: Record<string, Say> = {
  'fire-not-found': (words) => words.unknownFire,
  'trail-not-found': (words) => words.unknownTrail,
  'mile-out-of-range': (words) => words.unknownMile,
  'trail-needed': (words) => words.whichTrail,
  'place-needed': (words) => words.whereAreYou,
};

function factOfError(error: NamedError): Fact | undefined {
  if (error instanceof SearchFailed && hazardOfType(error.layerType) === FIRE) {
    const caution = { status: statusOfError(error), sources: error.sources, place: inSentence(error.place), now: 0 };
    return new Fact('danger', (words) => searchWarning(caution, words), { key: `warning at ${caution.place}` });
  }
  const say = SENTENCES[error.code];
  return usualFactOf(error) ?? (say && new Fact('answer', say));
}
