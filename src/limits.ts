const MB = 1_000_000;

/** Each is far above real use. docs/commands.md lists them. */
export const LIMITS = {
  fileBytes: 200 * MB,
  unzippedBytes: 200 * MB,
  nesting: 64,
  features: 1_000_000,
  vertices: 5_000_000,
  /** The properties of a file's features, or the cells of a table. */
  values: 10_000_000,
  columns: 2000,
  serviceReplyBytes: 64 * MB,
  layersInSession: 100,
  bytesInSession: 500 * MB,
  imageSide: 4096,
  tilesInMap: 400,
  messageCharacters: 4000,
  webhookBytes: 64_000,
  toolResultBytes: 1024,
} as const;
