// How a request leaves the machine: through the proxy that the environment names, if it names one.
import { getDefaultAutoSelectFamilyAttemptTimeout, setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import type * as Undici from 'undici';
import { sourceFailed } from './errors.ts';
import { requireUnbundled } from './package.ts';
import { SECOND } from './time.ts';

export interface Proxies {
  http?: string;
  https?: string;
  except?: string;
}

/** Node tries each address of a host but the last for only 250 ms, which a satellite link cannot meet. */
const TRY_EACH_ADDRESS_FOR = 3 * SECOND;

/** Reads the same environment variables as curl. */
export function readProxies(env: Record<string, string | undefined>): Proxies {
  const read = (name: string): string | undefined => env[name.toLowerCase()] ?? env[name];
  const [http, https = http] = ['HTTP_PROXY', 'HTTPS_PROXY']
    .map(read)
    .map((url) => url && (url.includes('://') ? url : `http://${url}`));
  return { http, https, except: read('NO_PROXY') };
}

/** A proxy's URL may hold a password, so no error quotes it. */
export async function fetchThrough(
  { http = '', https = '', except = '' }: Proxies,
  timeout: number,
): Promise<typeof fetch> {
  if ([http, https].some((url) => url && !(URL.canParse(url) && /^https?:/i.test(url))))
    throw sourceFailed(
      'The proxy is not an http:// or https:// URL.',
      'Correct HTTPS_PROXY and HTTP_PROXY, or unset them.',
    );
  if (!http && !https) {
    if (getDefaultAutoSelectFamilyAttemptTimeout() < TRY_EACH_ADDRESS_FOR)
      setDefaultAutoSelectFamilyAttemptTimeout(TRY_EACH_ADDRESS_FOR);
    return (...request) => fetch(...request);
  }
  // Loaded only for a proxy: undici takes twice as long to load as Node's own fetch.
  const undici = requireUnbundled('undici') as typeof Undici;
  const connect = { timeout, autoSelectFamilyAttemptTimeout: TRY_EACH_ADDRESS_FOR };
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: http,
    httpsProxy: https,
    noProxy: except,
    connect,
    proxyTls: connect,
    // Many proxies tunnel only to port 443.
    proxyTunnel: false,
  });
  const send = (url: string, init: object): unknown => undici.fetch(url, { ...init, dispatcher });
  return send as typeof fetch;
}
