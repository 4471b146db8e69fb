/**
 * What a turn reads from outside goes through its tape, under a key that names it. A real turn's tape calls `read`
 * and keeps the result. A replay's gives back what was kept, and never calls `read`.
 */
export type Tape = <T>(key: string, read: () => Promise<T>) => Promise<T>;

/** For work outside any turn. */
export const NO_TAPE: Tape = (_key, read) => read();
