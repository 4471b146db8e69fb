import { AwsV4Signer } from 'aws4fetch';
import type { Http } from '../../base/http.ts';
import { DAY, SECOND } from '../../base/time.ts';

export interface BucketSettings {
  /** Ends with a slash, and holds the bucket's name and the prefix. */
  baseUrl: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** Long enough for a carrier's retries. The `maps` command signs a new link each time. */
const LINK_LIFETIME = DAY;

/** Any S3-compatible store. Signatures go by real time, whatever RIDGETEXT_NOW says. */
export class Bucket {
  readonly #http: Http;
  readonly #settings: BucketSettings;

  constructor(http: Http, settings: BucketSettings) {
    this.#http = http;
    this.#settings = settings;
  }

  async put(name: string, image: Buffer, type: string, signal?: AbortSignal): Promise<void> {
    const headers = { 'content-type': type };
    await this.#request(name, { method: 'PUT', body: new Uint8Array(image), headers }, signal);
  }

  async remove(name: string): Promise<void> {
    await this.#request(name, { method: 'DELETE' });
  }

  async signedUrl(name: string): Promise<string> {
    const url = `${this.#settings.baseUrl}${name}?X-Amz-Expires=${LINK_LIFETIME / SECOND}`;
    return (await new AwsV4Signer({ ...this.#settings, service: 's3', url, signQuery: true }).sign()).url.href;
  }

  async #request(
    name: string,
    init: { method: string; body?: Uint8Array<ArrayBuffer>; headers?: Record<string, string> },
    signal?: AbortSignal,
  ): Promise<void> {
    const url = this.#settings.baseUrl + name;
    const { headers } = await new AwsV4Signer({ ...this.#settings, ...init, service: 's3', url }).sign();
    await this.#http.request({
      label: 'The S3 store',
      url,
      init: { ...init, headers: Object.fromEntries(headers) },
      signal,
    });
  }
}
