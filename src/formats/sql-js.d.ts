// Only what the GeoPackage reader uses.
declare module 'sql.js' {
  export type SqlValue = string | number | Uint8Array | null;

  export interface Database {
    prepare(sql: string): { step(): boolean; getAsObject(): Record<string, SqlValue> };
    close(): void;
  }

  export default function initSqlJs(): Promise<{ Database: new (bytes: Uint8Array) => Database }>;
}
