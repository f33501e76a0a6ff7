/** Keeps the values that were put in last, up to a number. */
export class RecentlyUsed<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string): Value | undefined {
    return this.values.get(key);
  }

  put(key: string, value: Value): Value {
    this.values.delete(key);
    this.values.set(key, value);
    const [leastRecent = ""] = this.values.keys();
    if (this.values.size > this.most) this.values.delete(leastRecent);
    return value;
  }
}
