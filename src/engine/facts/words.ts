// The sentences that the engine itself says.

import { truncate } from '../../base/text.ts';
import { withGsmLetters } from '../sms/plain.ts';

const SENTENCES = {
  emergency: 'Use the SOS button or call 911 NOW. This service is automated and cannot send help.',
  textMore: 'Text MORE.',
  nothingMore: 'There is no more of that reply.',
  otherDataMissing: 'Some data could NOT be checked.',
  whichOne: (choices: string): string => `Which one: ${choices}? Reply with its number.`,
  unknownPlace: 'I do not know that place.',
  noMap: 'There is no map to change: none was made, or it has expired.',
  imageryIsOld: 'The imagery is not current.',
  baseFellBack: 'That background could not be loaded, so the map is on a coarser one.',
};

type Sentences = typeof SENTENCES;

/** The sentences of one language. An assistant may declare more, for its own facts. */
export interface Words extends Sentences {
  help: string;
  stopped: string;
  started: string;
  /** For a START that undoes a STOP. */
  resumed: string;
}

/** The English sentences, for an assistant that declares none of its own. */
export function plainWords(name: string, help: string): Words {
  const started = `${name} is on. HELP for help, STOP to opt out.`;
  const stopped = `You will get no more texts from ${name}. Text START to resume.`;
  return { ...SENTENCES, help, stopped, started, resumed: started } as Words;
}

/** Makes a name fit inside a sentence: nothing in it may end the sentence, or make the message UCS-2. */
export function inSentence(name: string, length = 48): string {
  return withGsmLetters(truncate(name, length)).replace(/[.!?;]+(?=\s|$)/g, '');
}
