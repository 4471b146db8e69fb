/** What one line of a log says. */
export interface LogEntry {
  format: string;
  /** Epoch milliseconds. */
  time?: number;
  level?: string;
  message: string;
  /** The program or logger, or the client of a request. */
  source?: string;
  /** The status code of an HTTP request. */
  status?: number;
  /** A stack trace, or whatever else came with the message. */
  detail?: string;
  /** The message is a line that another program wrote, so it may have a format of its own. */
  isEnvelope?: boolean;
}

/** The most that is read of a line of text. It bounds the work of every regular expression. */
export const LINE_CHARACTERS = 16_000;

/** The escape character comes as it is, or as JSON, logfmt or rsyslog spells it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what is looked for
const COLOUR = /(?:\x1b|#033|\\{1,4}(?:u001[bB]|x1[bB]|033))\[[\d;]{0,20}[A-Za-z]/g;

export function withoutColour(text: string): string {
  return text.includes('\x1b') || text.includes('\\') || text.includes('#033') ? text.replace(COLOUR, '') : text;
}
