const KEPT = 10_000;

/** The latest keys, in this process's memory: for when the store is down, or not worth a write. */
export class RecentKeys {
  readonly #keys = new Set<string>();

  has(key: string): boolean {
    return this.#keys.has(key);
  }

  /** False if it was there already. */
  add(key: string): boolean {
    if (this.#keys.has(key)) return false;
    const [oldest] = this.#keys.add(key);
    if (this.#keys.size > KEPT) this.#keys.delete(oldest);
    return true;
  }
}
