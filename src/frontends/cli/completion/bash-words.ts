// Bash neither unquotes the words that it hands over nor quotes those that it is given.

/** The last word is the one being typed, and may be empty. Nothing is expanded. */
export function splitBashLine(line: string): { words: string[]; openQuote?: string } {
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

export function quoteForBash(text: string, openQuote?: string): string {
  if (!openQuote) return text.replace(/[^\w+,./:=@%\u0080-\uffff-]/g, '\\$&');
  // Between double quotes, no backslash keeps "!" from the history.
  const quoted =
    openQuote === "'" ? text.replaceAll("'", "'\\''") : text.replace(/["$`\\]/g, '\\$&').replaceAll('!', '"\\!"');
  // Bash closes the quote itself, unless the word already ends in one.
  return quoted.endsWith(openQuote) ? quoted + openQuote : quoted;
}
