// The Messages API. Every failure becomes a SourceError, which never holds a key.
import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic, { type APIError } from '@anthropic-ai/sdk';
import { messageOf, SourceError, sourceFailed } from '../../../base/errors.ts';
import type { Http } from '../../../base/http.ts';
import { SECOND } from '../../../base/time.ts';
import type { ModelRole } from '../log/logged-turn.ts';
import type { Model } from './model.ts';

export interface ApiSettings {
  apiKey: string;
  baseUrl: string;
  http: Http;
}

const OVERLOAD_WAITS = [0.25, 1, 2, 4].map((seconds) => seconds * SECOND);

type MessagesRequest = Parameters<Model['send']>[1];

export function connect({ apiKey, baseUrl, http }: ApiSettings): Pick<Model, 'send'> {
  const client = new Anthropic({ apiKey, authToken: null, baseURL: baseUrl, fetch: http.fetch, logLevel: 'off' });
  /** The models that have rejected the `effort` setting. Names cannot predict that, as a gateway may use any name. */
  const takesNoEffort = new Set<string>();

  /** The SDK retries what fails before a stream starts, but nothing inside one. */
  async function sendOnce(role: ModelRole, request: MessagesRequest, signal: AbortSignal): Promise<Anthropic.Message> {
    for (let attempt = 0; ; attempt++) {
      try {
        return role === 'main'
          ? await client.messages.stream(request, { signal }).finalMessage()
          : await client.messages.create(request, { signal, maxRetries: 1 });
      } catch (error) {
        const isOverloadInStream =
          error instanceof Anthropic.APIError && !error.status && error.type === 'overloaded_error';
        if (!isOverloadInStream || attempt === OVERLOAD_WAITS.length) throw error;
        await sleep(OVERLOAD_WAITS[attempt], undefined, { signal });
      }
    }
  }

  return {
    async send(role, request, signal) {
      for (;;) {
        const isPlain = takesNoEffort.has(request.model);
        try {
          return await sendOnce(role, isPlain ? withoutEffort(request) : request, signal);
        } catch (error) {
          signal.throwIfAborted();
          const isOfEffort = error instanceof Anthropic.BadRequestError && /effort|output_config/.test(error.message);
          if (isPlain || !isOfEffort) throw failed(role === 'main' ? 'The model' : 'The small model', error, http);
          takesNoEffort.add(request.model);
        }
      }
    },
  };
}

function withoutEffort({ output_config: { format } = {}, ...request }: MessagesRequest): MessagesRequest {
  return { ...request, ...(format && { output_config: { format } }) };
}

function failed(who: string, error: unknown, http: Http): SourceError {
  if (error instanceof Anthropic.APIConnectionError)
    return error.cause instanceof SourceError
      ? error.cause
      : sourceFailed(`${who} could not be reached${http.whyUnreached(error)}.`);
  const { status, type, apiMessage } = error instanceof Anthropic.APIError ? error : ({} as Partial<APIError>);
  if (status === 401) return sourceFailed(`${who} refused the key in ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN.`);
  // An error inside a stream comes after HTTP 200, so it has a type and no status.
  const problem = status ? `answered HTTP ${status}` : 'broke off its reply';
  return sourceFailed(`${who} ${problem}${http.quote(apiMessage ?? type ?? messageOf(error))}.`);
}
