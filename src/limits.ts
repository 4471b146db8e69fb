const MB = 1_000_000;

/** Each is far above real use. docs/commands.md lists them. */
export const LIMITS = {
  fileBytes: 200 * MB,
  vertices: 5_000_000,
  serviceReplyBytes: 64 * MB,
  layersInSession: 100,
  bytesInSession: 500 * MB,
  imageSide: 4096,
  tilesInMap: 400,
  messageCharacters: 4000,
  toolResultBytes: 1024,
} as const;
