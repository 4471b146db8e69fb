// The Messages API. Every failure becomes a SourceError, and no key reaches one.
import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic, { type APIError } from '@anthropic-ai/sdk';
import { messageOf, type SourceError, sourceFailed } from '../../errors.ts';
import type { Http } from '../../http.ts';
import { SECOND } from '../../time.ts';
import type { Model } from './model.ts';

export interface ApiSettings {
  apiKey: string;
  baseUrl: string;
  http: Http;
}

const OVERLOAD_WAITS = [0.25, 1, 2, 4].map((seconds) => seconds * SECOND);

function clientOf({ apiKey, baseUrl, http }: ApiSettings): Anthropic {
  return new Anthropic({ apiKey, authToken: null, baseURL: baseUrl, fetch: http.fetch, logLevel: 'off' });
}

export function connect(settings: ApiSettings): Pick<Model, 'send'> {
  const { http } = settings;
  const client = clientOf(settings);
  return {
    /** The SDK retries what fails before a stream starts, but nothing inside one. */
    async send(role, request, signal) {
      for (let attempt = 0; ; attempt++) {
        try {
          return role === 'main'
            ? await client.messages.stream(request, { signal }).finalMessage()
            : await client.messages.create(request, { signal, maxRetries: 1 });
        } catch (error) {
          signal.throwIfAborted();
          const isOverloadInStream =
            error instanceof Anthropic.APIError && !error.status && error.type === 'overloaded_error';
          if (!isOverloadInStream || attempt === OVERLOAD_WAITS.length)
            throw failed(role === 'main' ? 'The model' : 'The small model', error, http);
          await sleep(OVERLOAD_WAITS[attempt], undefined, { signal });
        }
      }
    },
  };
}

/** Throws unless the key is accepted and the model exists. */
export async function lookUpModel(
  settings: ApiSettings,
  id: string,
  options: { signal: AbortSignal; timeout: number },
): Promise<void> {
  try {
    await clientOf(settings).models.retrieve(id, {}, { ...options, maxRetries: 1 });
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof Anthropic.NotFoundError) throw sourceFailed(`The API knows no model called ${id}.`);
    throw failed('The API', error, settings.http);
  }
}

function failed(who: string, error: unknown, http: Http): SourceError {
  const { status, type, apiMessage } = error instanceof Anthropic.APIError ? error : ({} as Partial<APIError>);
  if (status === 401) return sourceFailed(`${who} refused the key in ANTHROPIC_API_KEY.`);
  // An error inside a stream comes after HTTP 200, so it has a type and no status.
  const problem = status ? `answered HTTP ${status}` : type ? 'broke off its reply' : 'could not be reached';
  return sourceFailed(`${who} ${problem}${http.quote(apiMessage ?? type ?? messageOf(error))}.`);
}
