import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Set by bin/build.js, because the bundle may live outside the package. */
declare const BUNDLED_PACKAGE_ROOT: string | undefined;

const root =
  typeof BUNDLED_PACKAGE_ROOT === 'string' ? BUNDLED_PACKAGE_ROOT : fileURLToPath(new URL('../..', import.meta.url));

export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** Loads native and optional packages, which cannot be bundled. */
export const requireUnbundled: NodeJS.Require = createRequire(packagePath('package.json'));

export function packageVersion(): string {
  return requireUnbundled('./package.json').version;
}
