// Chromium, with no network: its page can have only what we hand it.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type * as Playwright from 'playwright-core';
import { UserError } from '../../base/errors.ts';
import { requireUnbundled } from '../../base/package.ts';
import { checkPeers } from '../../base/peers.ts';

/** No such host can exist. */
export const ORIGIN = 'https://ridgetext.invalid';

/** What the page can fetch, by a path's first segment. The rest are a tile's z, x and y. Undefined gives a 404. */
export type ServedFiles = Map<string, (...tile: number[]) => Promise<Buffer | string | undefined>>;

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const INSTALL_COMMANDS: Record<string, string> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

/** Playwright adds the flags that stop Chromium's background traffic. */
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

const CONTENT_TYPES: Record<string, string> = { html: 'text/html', mjs: 'text/javascript' };

/** Throws, with the command to install it, if anything that GL needs is missing. */
export function findBrowser(env: Record<string, string | undefined>): string {
  checkPeers('The gl renderer', 'playwright-core', 'maplibre-gl');
  const chosen = env.RIDGETEXT_BROWSER;
  const onPath = (name: string): string[] => (env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const found = (chosen ? [chosen, ...onPath(chosen)] : [...NAMES.flatMap(onPath), ...USUAL_PLACES]).find(existsSync);
  if (found) return found;
  const install = INSTALL_COMMANDS[process.platform] ?? 'sudo apt-get install chromium';
  throw new UserError(
    'not-installed',
    chosen
      ? 'RIDGETEXT_BROWSER names no program.'
      : 'The gl renderer needs Chromium or Chrome, and found none on PATH.',
    {
      hint: `Run: ${install}. Or set RIDGETEXT_BROWSER to the browser's path.`,
    },
  );
}

export function launch(executablePath: string, timeout: number): Promise<Playwright.Browser> {
  const { chromium } = requireUnbundled('playwright-core') as typeof Playwright;
  // The browser gets a minimal environment, so that it sees no API key. Signals are left for RidgeText to handle.
  const { PATH = '', HOME = '', TMPDIR = '', SystemRoot = '' } = process.env;
  const env = Object.fromEntries(Object.entries({ PATH, HOME, TMPDIR, SystemRoot }).filter(([, value]) => value));
  return chromium.launch({ executablePath, args: FLAGS, env, timeout, handleSIGINT: false, handleSIGTERM: false });
}

/** `onFailure` is called for any file that fails to be served, as MapLibre would draw on without it. */
export async function openPage(
  browser: Playwright.Browser,
  site: ServedFiles,
  onFailure: (error: unknown) => void,
): Promise<Playwright.Page> {
  const context = await browser.newContext();
  await context.route('**/*', async (route) => {
    const { origin, pathname } = new URL(route.request().url());
    const [, name, ...tile] = pathname.split('/');
    const body =
      origin === ORIGIN
        ? await site
            .get(`/${name}`)?.(...tile.map(Number))
            .catch(onFailure)
        : undefined;
    const contentType = CONTENT_TYPES[name.split('.')[1]];
    // The page may have cancelled the request.
    await route.fulfill(body ? { body, contentType } : { status: 404 }).catch(() => undefined);
  });
  const page = await context.newPage();
  await page.goto(`${ORIGIN}/index.html`);
  return page;
}
