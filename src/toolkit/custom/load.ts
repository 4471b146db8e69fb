// Loads the modules that --source and --assistant name.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, NamedError, UserError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import type { Tool } from '../../engine/tools/tool.ts';
import type { Assistant } from '../../engine/turn/assistant.ts';
import { isOwnTool } from './define-assistant.ts';

export async function loadTools(files: string[], cwd: string): Promise<Tool[]> {
  const isOfTools = (exported: unknown): boolean => [exported].flat().every(isOwnTool);
  const loaded = files.map((file) => load(file, cwd, { noun: 'source', maker: 'defineSource' }, isOfTools));
  return (await Promise.all(loaded)).flat() as Tool[];
}

export async function loadAssistant(file: string, cwd: string): Promise<Assistant> {
  return (await load(file, cwd, { noun: 'assistant', maker: 'defineAssistant' }, isAssistant)) as Assistant;
}

export function isAssistant(value: unknown): value is Assistant {
  return !!Object(value).wordsFor;
}

async function load(
  file: string,
  cwd: string,
  { noun, maker }: { noun: string; maker: string },
  isWanted: (exported: unknown) => boolean,
): Promise<unknown> {
  const refuse = (problem: string): never => {
    throw new UserError(`bad-${noun}`, `${oneLine(file)} ${problem}.`, {
      hint: `It must be a JavaScript module (compile TypeScript first) in a project that has RidgeText installed (\`npm install PATH-TO-RIDGETEXT\`), and end with: export default ${maker}({ ... })`,
    });
  };
  const module = await import(pathToFileURL(resolve(cwd, file)).href).catch((error) =>
    error instanceof NamedError ? Promise.reject(error) : refuse(`could not be loaded: ${oneLine(messageOf(error))}`),
  );
  return isWanted(module.default) ? module.default : refuse(`exports no ${noun}`);
}
