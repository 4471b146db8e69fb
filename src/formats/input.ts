import { createReadStream } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { errnoOf, NamedError, UserError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { NO_TAPE, type Tape } from '../base/tape.ts';
import { oneLine } from '../base/text.ts';
import { tooLarge } from './refusals.ts';

/** Which files may be touched. A path that a person typed needs no `allowed` list; a model's does. */
export interface FileAccess {
  cwd: string;
  allowed?: string[];
  /** Set during a turn, to record each read for replay. */
  tape?: Tape;
}

interface InputFile {
  bytes: Buffer;
  label: string;
}

/** Reads a user's file whole. For a person, `-` is stdin. */
export function readInput(path: string, access: FileAccess): Promise<InputFile> {
  return (access.tape ?? NO_TAPE)(`file ${path}`, () => readNow(path, access));
}

async function readNow(path: string, access: FileAccess): Promise<InputFile> {
  if (path === '-' && !access.allowed) return { bytes: await readStream(process.stdin, 'stdin'), label: 'stdin' };
  const label = oneLine(basename(path));
  try {
    const real = await reachablePath(path, access);
    const stats = await stat(real);
    if (stats.size > LIMITS.fileBytes) throw tooLarge(label, 'fileBytes');
    if (stats.isFile()) return { bytes: await readFile(real), label };
    // A person may pass a pipe, as in <(curl ...). A model would wait on one for ever.
    if (stats.isDirectory() || access.allowed) {
      throw new UserError('bad-file', `${oneLine(path)} is not a file.`, {
        hint: 'Give the path of a file, not of a folder.',
      });
    }
    return { bytes: await readStream(createReadStream(real), label), label };
  } catch (error) {
    if (error instanceof NamedError) throw error;
    const isMissing = errnoOf(error) === 'ENOENT';
    throw new UserError(
      isMissing ? 'file-not-found' : 'bad-file',
      isMissing ? `There is no file ${oneLine(path)}.` : `Cannot read ${oneLine(path)} (${errnoOf(error)}).`,
      {
        hint: isMissing
          ? 'Check the path; a relative one starts at the working folder.'
          : 'Check the path and its permissions.',
      },
    );
  }
}

/** The absolute path, if access allows it. Links are followed first, so none leads out of an allowed folder. */
export async function reachablePath(path: string, { cwd, allowed }: FileAccess): Promise<string> {
  // No shell has expanded a model's path, and a folder named ~ is dangerous to delete.
  const absolute = resolve(
    cwd,
    path.replace(/^~(?=[/\\])/, () => homedir()),
  );
  if (!allowed) return absolute;
  const real = await followLinks(absolute);
  const folders = await Promise.all([cwd, ...allowed].map((folder) => followLinks(resolve(cwd, folder))));
  const isInside = (folder: string): boolean => {
    const way = relative(folder, real);
    return way.split(sep)[0] !== '..' && !isAbsolute(way);
  };
  if (folders.some(isInside)) return real;
  throw new UserError('path-not-allowed', `${oneLine(path)} is outside the working folder.`, {
    hint: 'Move the file into the working folder, or start RidgeText with --allow DIR.',
  });
}

/** As realpath, but the end of the path need not exist. */
async function followLinks(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await followLinks(dirname(path)), basename(path)),
  );
}

async function readStream(stream: AsyncIterable<Buffer>, label: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw tooLarge(label, 'fileBytes');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
