// Only what the GeoPackage reader uses.
declare module 'sql.js' {
  export type Value = string | number | Uint8Array | null;

  export interface Database {
    prepare(sql: string): { step(): boolean; getAsObject(): Record<string, Value> };
    close(): void;
  }

  export default function initSqlJs(): Promise<{ Database: new (bytes: Uint8Array) => Database }>;
}
