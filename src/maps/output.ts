// Writes an image where `-o` says. Without `-o`, engine/store/map-files.ts keeps the image.
import { realpath, stat, writeFile } from 'node:fs/promises';
import { toOutputError, UserError } from '../base/errors.ts';
import { ifPresent, writeWhole } from '../base/files.ts';
import { oneLine } from '../base/text.ts';

/** Writes an image where the user said to, whole or not at all. */
export async function writeOutput(path: string, image: Buffer): Promise<void> {
  try {
    const existing = await ifPresent(stat(path));
    if (existing?.isDirectory()) {
      throw new UserError('bad-usage', `${oneLine(path)} is a folder.`, {
        hint: 'Give a file name, such as map.jpg.',
      });
    }
    // Renaming would replace a device or a link, not write to it.
    if (existing && !existing.isFile()) await writeFile(path, image);
    else await writeWhole(existing ? await realpath(path) : path, image);
  } catch (error) {
    throw toOutputError(error, path);
  }
}
