// Heavy packages that only some people need are optional peers, and are loaded when asked for.
import { errnoOf, UserError } from './errors.ts';
import { packagePath, requireUnbundled } from './package.ts';
import { listOf } from './text.ts';

/** Throws with the one command that installs whichever are missing. */
export function checkPeers(purpose: string, ...names: string[]): void {
  const missing = names.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  const { peerDependencies } = requireUnbundled('./package.json');
  const wanted = missing.map((name) => `${name}@${/\d+/.exec(peerDependencies[name])}`).join(' ');
  const isGlobal = /[/\\](lib|npm)[/\\]node_modules[/\\]/.test(packagePath());
  throw new UserError(
    'not-installed',
    `${purpose} needs ${listOf(missing, 'and')}, which a default install leaves out.`,
    {
      operatorHint: `Run: npm install ${isGlobal ? '--global ' : ''}${wanted}`,
    },
  );
}

function isInstalled(name: string): boolean {
  try {
    return !!requireUnbundled.resolve(name);
  } catch (error) {
    // Any other error means that the package is installed, but cannot be loaded with require().
    return errnoOf(error) !== 'MODULE_NOT_FOUND';
  }
}
