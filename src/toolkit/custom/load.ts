// Sources that a user keeps in modules, for --source and RIDGETEXT_SOURCES.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, NamedError, UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { OwnSource } from './define-source.ts';

export async function loadSources(files: string[], cwd: string): Promise<OwnSource[]> {
  return (await Promise.all(files.map((file) => load(file, cwd)))).flat();
}

async function load(file: string, cwd: string): Promise<OwnSource[]> {
  const refuse = (problem: string): never => {
    throw new UserError('bad-source', `${oneLine(file)} ${problem}.`, {
      hint: "It must be a module that can import 'ridgetext' and ends with: export default defineSource({ ... })",
    });
  };
  const module = await import(pathToFileURL(resolve(cwd, file)).href).catch((error) =>
    error instanceof NamedError ? Promise.reject(error) : refuse(`could not be loaded: ${oneLine(messageOf(error))}`),
  );
  const sources = [module.default].flat();
  return sources.every((source) => source?.layerAround) ? sources : refuse('exports no source');
}
