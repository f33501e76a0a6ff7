/** A seeded generator: a Weyl sequence through MurmurHash3's finaliser. */
export class Random {
  private position: number;

  constructor(seed: number) {
    this.position = seed | 0;
  }

  private word(): number {
    this.position = (this.position + 0x9e3779b9) | 0;
    let bits = this.position;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }

  fraction(): number {
    return this.word() / 2 ** 32;
  }

  /** Both ends are included. */
  integer(min: number, max: number): number {
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.integer(0, items.length - 1)];
    if (item === undefined) throw new Error("There is nothing to pick from.");
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, rank: this.word() }))
      .sort((one, other) => one.rank - other.rank)
      .map(({ item }) => item);
  }

  hex(length: number): string {
    return Array.from({ length }, () => this.integer(0, 15).toString(16)).join("");
  }

  uuid(): string {
    const bytes = Buffer.allocUnsafe(16);
    for (let offset = 0; offset < 16; offset += 4) bytes.writeUInt32BE(this.word(), offset);
    const hex = bytes.toString("hex");
    const [version, variant] = [`4${hex.slice(13, 16)}`, `a${hex.slice(17, 20)}`];
    return [hex.slice(0, 8), hex.slice(8, 12), version, variant, hex.slice(20)].join("-");
  }
}
