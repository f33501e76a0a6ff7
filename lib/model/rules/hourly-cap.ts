import { CAP_PERIOD } from "./guards";
import type { RuleCaps } from "./rule";

/** Counts isolations in the last hour. Give it times in rising order. */
export class HourlyCap {
  private readonly all: { account: string; at: number }[] = [];
  private readonly byAccount = new Map<string, number>();
  private expired = 0;

  constructor(private readonly caps: RuleCaps) {}

  hasRoom(account: string, at: number): boolean {
    const { devices, devicesInAll } = this.countAt(account, at);
    return devices < this.caps.devicesPerAccount && devicesInAll < this.caps.devicesInAll;
  }

  /** Returns the counts with this one. */
  add(account: string, at: number): { devices: number; devicesInAll: number } {
    this.all.push({ account, at });
    this.change(account, 1);
    return this.countAt(account, at);
  }

  private countAt(account: string, at: number): { devices: number; devicesInAll: number } {
    for (
      let oldest = this.all[this.expired];
      oldest && oldest.at <= at - CAP_PERIOD;
      oldest = this.all[++this.expired]
    )
      this.change(oldest.account, -1);
    return {
      devices: this.byAccount.get(account) ?? 0,
      devicesInAll: this.all.length - this.expired,
    };
  }

  private change(account: string, by: number): void {
    this.byAccount.set(account, (this.byAccount.get(account) ?? 0) + by);
  }
}
