import type { Backend } from './backend.ts';
import { isOwnedBy } from './keys.ts';

/** Reads another backend's blobs, but has no records of it, and keeps every write in memory. */
export function scratchBackend(beneath: Backend): Backend {
  const blobs = new Map<string, Buffer>();
  const records = new Map<string, { version: number; text: string }>();
  return {
    blobs: {
      get: async (key) => blobs.get(key) ?? beneath.blobs.get(key),
      set: async (key, bytes) => blobs.set(key, bytes),
      delete: async (key) => blobs.delete(key),
    },
    records: {
      read: async (key) => records.get(key) ?? { version: 0 },
      async swap(key, version, text) {
        const isCurrent = (records.get(key)?.version ?? 0) === version;
        if (isCurrent) records.set(key, { version: version + 1, text });
        return isCurrent;
      },
      all: async () => [...records].map(([key, { text }]) => ({ key, text })),
      delete: async (key) => void records.delete(key),
    },
    extend: async (key) => blobs.has(key),
    ownedKeys: async (sessionId) => [...blobs.keys()].filter((key) => isOwnedBy(sessionId, key)),
    timeLeft: async () => 0,
    trimCache: async () => undefined,
    sweep: async () => undefined,
    close: async () => undefined,
  };
}
