// Converts a payload from format 1 to format 2. Its key shows what kind of payload it is.

import { gunzipSync, gzipSync } from 'node:zlib';
import { ignoreNamed } from '../base/errors.ts';
import type { Blobs } from '../engine/store/backend.ts';
import { pack, unpack } from '../engine/store/payload.ts';
import type { Recording } from '../engine/turn/log/recorder.ts';
import { THE_HIKER } from '../wildfire/assess/news.ts';
import { THE_READER } from './cache.ts';
import { type OldHeader, upgradedHeader } from './layer.ts';
import { upgradedSession } from './session.ts';

interface OldRecording {
  json: Recording;
  parts: { kind: string; trail?: object }[];
}

/** Other kinds of payload are the same in both formats. One that is named by its digest must never change by a byte. */
export async function upgradedPayload(blobs: Blobs, key: string, bytes: Buffer): Promise<Buffer> {
  try {
    if (/^payload:|^own-\w+\/payload-/.test(key)) return upgradedLayer(bytes);
    if (key.startsWith('cache:fires:')) return upgradedCopy(bytes);
    return /^own-\w+\/turn-/.test(key) ? await upgradedTurn(blobs, bytes) : bytes;
  } catch (error) {
    // The payload's reader will find the same damage, and can say what to do about it.
    return ignoreNamed(error) ?? bytes;
  }
}

/** A dataset has no style, and has not changed. */
function upgradedLayer(bytes: Buffer): Buffer {
  const { header, sections } = unpack<OldHeader>(bytes, 'A layer');
  return header.style ? pack(upgradedHeader(header), sections) : bytes;
}

/** An earlier copy of the fires is a layer inside a cache entry. */
function upgradedCopy(bytes: Buffer): Buffer {
  const { header, sections } = unpack(bytes, 'A cached copy');
  return pack(header, sections.map(upgradedLayer));
}

async function upgradedTurn(blobs: Blobs, bytes: Buffer): Promise<Buffer> {
  const { header, sections } = unpack(bytes, 'A turn');
  const [steps, stored] = sections;
  const { json, parts }: OldRecording = JSON.parse(gunzipSync(stored).toString());
  const recording = {
    json: {
      ...json,
      assistant: json.assistant ?? 'RidgeText',
      session: await upgradedSession(blobs, json.session),
      takes: json.takes.map((take) =>
        take.key === `earlier fires of ${THE_READER}` ? { ...take, key: `earlier fires of ${THE_HIKER}` } : take,
      ),
    },
    parts: parts.map(({ trail, ...part }) => (trail ? { ...part, kind: 'packed', fields: trail } : part)),
  };
  return pack(header, [steps, gzipSync(JSON.stringify(recording), { level: 0 })]);
}
