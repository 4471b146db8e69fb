declare module 'parsedbf' {
  export default function parseDbf(bytes: DataView, encoding?: string): Record<string, unknown>[];
}
