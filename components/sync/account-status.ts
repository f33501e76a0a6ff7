// The sync report, by account and by API key.
import type { AccountSync } from "@/lib/model/connections/account";

/** Worst first. */
const states = ["failing", "behind", "current"] as const;
export type DataState = (typeof states)[number];

export interface AccountStatus {
  id: string;
  state: DataState;
  kinds: AccountSync[];
  /** When the least recently read kind of data was read. */
  oldest: string | null;
  /** The first error, or else the first thing that is missing. */
  problem: string | undefined;
}

export interface KeyUse {
  key: number;
  calls: number;
  accounts: string[];
}

function statusOf(id: string, kinds: AccountSync[]): AccountStatus {
  const read = kinds.filter(({ switchedOff }) => !switchedOff);
  const [error] = read.flatMap(({ lastError }) => lastError ?? []);
  const [whyIncomplete] = read.flatMap(({ incomplete }) => incomplete);
  return {
    id,
    kinds,
    state: error !== undefined ? "failing" : whyIncomplete !== undefined ? "behind" : "current",
    oldest: read.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
    problem: error ?? whyIncomplete,
  };
}

/** Failing and late accounts first, and otherwise in the report's order. */
export function accountStatuses(report: readonly AccountSync[]): AccountStatus[] {
  const byAccount = new Map<string, AccountSync[]>();
  for (const kind of report) {
    byAccount.set(kind.account, [...(byAccount.get(kind.account) ?? []), kind]);
  }
  return [...byAccount]
    .map(([id, kinds]) => statusOf(id, kinds))
    .sort((one, other) => states.indexOf(one.state) - states.indexOf(other.state));
}

/** The busiest first. A key that cannot be decrypted makes no calls, and is left out. */
export function keyUses(report: readonly AccountSync[]): KeyUse[] {
  const uses = new Map<number, KeyUse>();
  for (const { account, keyNumber: key, callsToday: calls } of report) {
    if (key === null || calls === null) continue;
    const use = uses.get(key) ?? { key, calls, accounts: [] };
    if (!use.accounts.includes(account)) use.accounts.push(account);
    uses.set(key, use);
  }
  return [...uses.values()].sort((one, other) => other.calls - one.calls);
}

export function intervalInWords(seconds: number): string {
  if (seconds < 90) return `${seconds} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3_600
    ? `${Math.round(seconds / 3_600)} h`
    : `${Math.round(seconds / 86_400)} days`;
}
