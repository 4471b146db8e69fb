const MB = 1_000_000;

export const DEFAULT_RADIUS_MILES = 25;

/** Each is far above real use. docs/reference/commands.md lists them. */
export const LIMITS = {
  fileBytes: 200 * MB,
  unzippedBytes: 200 * MB,
  /** The FIT parser holds every message in memory. This allows days of one point a second. */
  fitBytes: 20 * MB,
  nesting: 64,
  features: 1_000_000,
  vertices: 5_000_000,
  /** The properties of a file's features, or the cells of a table. */
  values: 10_000_000,
  rows: 5_000_000,
  columns: 2000,
  logEntries: 2_000_000,
  serviceReplyBytes: 64 * MB,
  layersInSession: 100,
  bytesInSession: 500 * MB,
  radiusMiles: 500,
  /** How far back a search can look: a week. */
  hoursBack: 168,
  watchesInSession: 3,
  watchDays: 180,
  smallestImageSide: 16,
  /** The long side of a tabloid page at 300 dpi. */
  imageSide: 5100,
  zoom: 22,
  pitch: 60,
  tilesInMap: 400,
  tilesInSnapshot: 1200,
  messageCharacters: 4000,
  webhookBytes: 64_000,
  /** Under 1 KB, whether that means 1,000 or 1,024 bytes. */
  toolResultBytes: 999,
  /** For the tools whose result is the answer itself. */
  answerBytes: 1999,
} as const;
