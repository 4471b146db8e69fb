// Turns the GeoJSON records that a service sent into features.
import { SourceError, sourceFailed } from '../../../base/errors.ts';
import { Collector } from '../../../formats/collector.ts';
import { collectGeoJson } from '../../../formats/geojson.ts';
import type { Features } from '../../../geo/features.ts';
import { Incomplete } from '../cached.ts';

/** A failure after the first record keeps what had arrived, and its message starts with `lead`. */
export async function readPages(
  pages: AsyncIterable<unknown[]>,
  { label, lead = '', allowsUnplaced }: { label: string; lead?: string; allowsUnplaced?: boolean },
): Promise<Features> {
  let records: unknown[] = [];
  try {
    for await (const page of pages) records = records.concat(page);
  } catch (error) {
    if (!(error instanceof SourceError) || records.length === 0) throw error;
    throw new Incomplete(lead + error.message, collectLocated(records, label));
  }
  return allowsUnplaced ? collectLocated(records, label) : toFeatures(records, label);
}

/** A record that cannot be placed makes the answer partial: it may be the very one that matters. */
export function toFeatures(records: unknown[], label: string): Features {
  const features = collectLocated(records, label);
  if (features.count >= records.length) return features;
  throw new Incomplete(
    `${label} sent ${records.length - features.count} of ${records.length} records with no usable location.`,
    features,
  );
}

function collectLocated(records: unknown[], label: string): Features {
  const collector = new Collector(label);
  collectGeoJson({ type: 'FeatureCollection', features: records }, collector);
  try {
    return collector.finish().features;
  } catch {
    throw sourceFailed(`${label} sent coordinates that are not longitude and latitude.`);
  }
}
