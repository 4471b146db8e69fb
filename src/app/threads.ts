// How a thread is started on the bundle, with an app of its own.

import { packagePath, requireUnbundled } from '../base/package.ts';
import type { AppOptions, Config } from './config.ts';

/** bin/thread.js calls the entry's `run` with `setup`. The entries are listed in bin/build.js. */
export function threadStart<Setup extends { options: AppOptions }>(
  entry: 'turn-thread' | 'command-thread' | 'draw-thread',
  { sourceFiles, assistantFile, env, cwd }: Config,
  setup: Setup,
): { filename: string; workerData: object } {
  const { folders } = requireUnbundled('./bin/load.js') as { folders: Record<string, string> };
  return {
    filename: packagePath('bin/thread.js'),
    workerData: {
      entry,
      folders,
      // A user's module imports the library, and has to share its classes with the thread.
      needsModules: sourceFiles.length > 0 || !!assistantFile,
      setup: { ...setup, options: { ...setup.options, env, cwd } },
    },
  };
}
