import type { Session } from '../../engine/store/session.ts';
import { COMMANDS, usageOf } from './slash-commands.ts';

/** What Tab does: extends the text to the longest prefix that all its completions share. */
export function completeCommand(text: string, session: Session): string {
  const [first, ...others] = completionsOf(text, session);
  if (!first) return text;
  let shared = first;
  for (const other of others) while (!other.startsWith(shared)) shared = shared.slice(0, -1);
  const takesId = COMMANDS.some(({ name, ids }) => name === shared && ids);
  return takesId ? `${shared} ` : shared;
}

/** What to show under a command that is being typed. Empty for any other text. */
export function hintFor(text: string, session: Session): string {
  const completions = completionsOf(text, session);
  // The newest ids come first, as the row may be cut short.
  if (text.includes(' '))
    return completions
      .map((line) => line.split(' ')[1])
      .reverse()
      .join('  ');
  const only = completions.length === 1 && COMMANDS.find(({ name }) => name === completions[0]);
  return only ? `${usageOf(only)}: ${only.does}` : completions.join('  ');
}

function completionsOf(text: string, session: Session): string[] {
  if (!text.startsWith('/')) return [];
  const typed = text.toLowerCase().replace(/ +/, ' ');
  const lines = typed.includes(' ')
    ? COMMANDS.flatMap(({ name, ids }) => ids?.(session).map((id) => `${name} ${id}`) ?? [])
    : COMMANDS.map(({ name }) => name);
  return lines.filter((line) => line.startsWith(typed));
}
