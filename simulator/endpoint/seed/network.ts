/** Hands out addresses and MACs, none of them twice. They are data only: nothing listens there. */
export class Network {
  private addresses = 0;
  private cards = 0;

  address(): string {
    const number = this.addresses++;
    const subnet = Math.floor(number / 240);
    return `10.${20 + Math.floor(subnet / 250)}.${1 + (subnet % 250)}.${10 + (number % 240)}`;
  }

  /** From the locally administered range, which belongs to no maker. */
  mac(): string {
    // An odd multiplier scatters the numbers, and cannot make two of them equal.
    const bits = Math.imul(++this.cards, 0x2c9277b5) >>> 0;
    const digits = bits.toString(16).padStart(8, "0").toUpperCase();
    return `02:5E${digits.replace(/../g, ":$&")}`;
  }
}
