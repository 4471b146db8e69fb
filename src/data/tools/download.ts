// Any part of a URL may be a key, so only its host and a plain file name are ever repeated.
import { unescape as decoded } from 'node:querystring';
import { SourceError, sourceFailed, UserError } from '../../base/errors.ts';
import { NO_TAPE } from '../../base/tape.ts';
import { KEY_NAME } from '../../engine/tools/given-url.ts';
import type { RetrievalContext } from '../../engine/tools/tool.ts';

const FILE_NAME =
  /\/((?:[a-z]{1,15}|\d{1,8})(?:[-_.](?:[a-z]{1,15}|\d{1,8})){0,7}\.(?:[ct]sv|xlsx|\w*jsonl?|gz|zip))$/i;
/** A shorter secret is not blanked out, as it could as well be a value in the table. */
const SHORTEST_SECRET = 8;

export async function download(
  address: string,
  { mayFetch, services, signal }: RetrievalContext,
): Promise<{ bytes: Buffer; label: string; secrets: string[] }> {
  if (!URL.canParse(address) || !/^https?:\/\//i.test(address)) {
    throw new UserError('bad-input', 'That is not an http or https URL.', { hint: 'For a file, give its path.' });
  }
  const url = new URL(address);
  const label = [url.host, FILE_NAME.exec(url.pathname)?.[1]].filter(Boolean).join('/');
  if (!mayFetch(address)) {
    throw new UserError('url-not-allowed', `The user did not give that URL at ${url.host}.`, {
      hint: 'Use a URL exactly as the user wrote it, or ask them for it.',
    });
  }
  // fetch refuses a URL with a password in it.
  const [user, password] = [url.username, url.password].map((part) => decoded(part));
  const basic = user || password ? Buffer.from(`${user}:${password}`).toString('base64') : '';
  const init = basic ? { headers: { authorization: `Basic ${basic}` } } : undefined;
  url.username = url.password = '';
  const keys = [...url.searchParams].filter(([name]) => KEY_NAME.test(name)).map(([, value]) => value);
  const secrets = [password || user, basic, ...keys]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
  try {
    // A server may echo a key, so a download that used one is not recorded for replay.
    const tape = secrets.length > 0 ? NO_TAPE : services.tape;
    const { body } = await tape(`download ${label}`, () =>
      services.http.request({ label, url: url.href, init, signal }),
    );
    return { bytes: body, label, secrets };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    // The server's own words may quote the request.
    throw sourceFailed(
      error.message.replace(/(answered HTTP \d+):.*/s, '$1.'),
      'Check the URL and try again, or download the file and give its path.',
    );
  }
}

/** A URL given as a path must not be quoted back as a missing file, key and all. */
export function isUrl(path: string): boolean {
  return /^\s*\w+:\/\//.test(path);
}
