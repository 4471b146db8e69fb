// The lines that a shell's script is given.
import type { Command } from 'commander';
import { oneLine, printable, truncate } from '../../../base/text.ts';
import { complete } from './complete.ts';
import type { Shell } from './scripts.ts';

/** Zsh and fish give the words up to the cursor. Bash gives the line, and the end of it that it will replace. */
export async function answerFor(
  programFor: (words: string[]) => Promise<Command>,
  shell: Shell,
  given: string[],
): Promise<string[]> {
  const [line = '', replaced = ''] = given;
  const words = (shell === 'bash' ? splitBashLine(line).words : given).slice(1);
  const { lead, found } = await complete(await programFor(words), words);
  if (typeof found === 'string') return [found];
  // A line break or an escape in a name could not be offered as it is.
  const candidates = found.filter(({ value }) => value && printable(value) === value && !value.includes('\n'));
  const kept = shell === 'bash' ? splitBashLine(line.slice(0, line.length - replaced.length)) : undefined;
  const lines = candidates.map(({ value, about = '' }) => {
    if (kept) return quoteForBash((lead + value).slice(kept.words.at(-1)?.length), kept.openQuote);
    const brief = truncate(oneLine(about), 70);
    if (shell === 'fish') return `${lead}${value}\n${brief}`;
    const [word, description] = [value, brief].map((text) => text.replace(/[\\:]/g, '\\$&'));
    return description ? `${word}:${description}` : word;
  });
  return ['words', ...lines];
}

// Bash neither unquotes the words that it hands over nor quotes those that it is given.

/** The last word is the one being typed, and may be empty. Nothing is expanded. */
function splitBashLine(line: string): { words: string[]; openQuote?: string } {
  const words: string[] = [];
  let word: string | undefined;
  let openQuote: string | undefined;
  for (let at = 0; at < line.length; at++) {
    const char = line[at];
    if (!openQuote && /\s/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    word ??= '';
    if (char === openQuote) openQuote = undefined;
    else if (!openQuote && /["']/.test(char)) openQuote = char;
    else if (char === '\\' && (!openQuote || (openQuote === '"' && /["$`\\]/.test(line[at + 1] ?? ''))))
      word += line[++at] ?? '';
    else word += char;
  }
  return { words: [...words, word ?? ''], openQuote };
}

function quoteForBash(text: string, openQuote?: string): string {
  if (!openQuote) return text.replace(/[^\w+,./:=@%\u0080-\uffff-]/g, '\\$&');
  // Between double quotes, no backslash keeps "!" from the history.
  const quoted =
    openQuote === "'" ? text.replaceAll("'", "'\\''") : text.replace(/["$`\\]/g, '\\$&').replaceAll('!', '"\\!"');
  // Bash closes the quote itself, unless the word already ends in one.
  return quoted.endsWith(openQuote) ? quoted + openQuote : quoted;
}
