// What a user gives `defineSource`. bin/library.d.mts documents each field.
import type { z } from 'zod';

export interface SourceDefinition<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  label: string;
  style?: object[];
  freshMinutes?: number;
  retrieve(
    input: Input,
    context: SourceContext,
  ): Promise<{ geojson: unknown; facts?: Record<string, unknown>; credit?: string }>;
}

export interface SourceContext {
  signal?: AbortSignal;
  findPlace(words: string, radiusMiles?: number): Promise<{ name: string; bbox: [number, number, number, number] }>;
  getJson(url: string, query?: Record<string, string>): Promise<unknown>;
}

/** A place, and its radius unless the source's schema has no room for one. */
export function inputFor<Input>(
  { input }: SourceDefinition<Input>,
  { location, radiusMiles }: { location: string; radiusMiles?: number },
): unknown {
  const given = { location, radiusMiles };
  const unknownKeys = input
    .safeParse(given)
    .error?.issues.flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys : []));
  return Object.fromEntries(Object.entries(given).filter(([key]) => !unknownKeys?.includes(key)));
}
