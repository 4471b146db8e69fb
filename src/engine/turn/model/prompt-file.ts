import { isBinary, NOT_TEXT, SAVE_AS_UTF8, toUtf8 } from '../../../formats/encoding.ts';
import { readInput } from '../../../formats/input.ts';
import { unreadable } from '../../../formats/refusals.ts';

/** Line endings are normalised, so that saving the file in another editor does not change the prompt. */
export async function readPrompt(path: string, cwd: string): Promise<string> {
  const { bytes, label } = await readInput(path, { cwd });
  const utf8 = toUtf8(bytes);
  if (isBinary(utf8)) throw unreadable(label, NOT_TEXT, SAVE_AS_UTF8);
  const prompt = utf8.toString().replace(/\r\n?/g, '\n').trim();
  if (!prompt) throw unreadable(label, 'is empty', 'Start from the usual one: ridgetext prompt > prompt.txt');
  return prompt;
}
