/** A map that forgets whatever was used longest ago. */
export class Recent<Value> {
  readonly #entries = new Map<string, Value>();

  constructor(
    readonly most: number,
    readonly onForget?: (value: Value) => void,
  ) {}

  get(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.#entries.delete(key);
    this.#entries.set(key, value);
    for (const [oldest, forgotten] of this.#entries) {
      if (this.#entries.size <= this.most) break;
      this.#entries.delete(oldest);
      this.onForget?.(forgotten);
    }
  }

  /** A copy, which forgets nothing. */
  snapshot(): Map<string, Value> {
    return new Map(this.#entries);
  }
}
