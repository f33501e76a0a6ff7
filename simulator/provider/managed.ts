import { createHash } from "node:crypto";
import { createTenant, type Managed, type State, type Tenant } from "@/simulator/state";
import { lantern } from "@/simulator/world/accounts";
import { createFleet } from "@/simulator/world/fleet";
import { Random } from "@/simulator/world/random";

export interface ManagedAccount {
  accountId: string;
  name: string;
  mfaResourceId: string;
}

const places = "Alder Birch Cedar Elm Hazel Juniper Larch Maple Rowan Willow".split(" ");
const trades = "Dental Freight Legal Foods Schools Motors Books".split(" ");
const bystanders = 2;
const delegatedEvery = 10;
const nested = { provider: 3, children: [4, 5], from: 5 };

/** The lists' lengths share no factor, so every pair comes before any is repeated. */
function nameOf(index: number): string {
  const round = Math.floor(index / (places.length * trades.length));
  const words = [places[index % places.length], trades[index % trades.length]];
  return [...words, ...(round > 0 ? [round + 1] : [])].join(" ");
}

export function summaryOf({ account }: Tenant): ManagedAccount {
  return { accountId: account.accountId, name: account.name, mfaResourceId: account.mfaResourceId };
}

export function addManaged({ provider, settings }: State, name: string): Managed {
  const number = ++provider.added;
  const accountId = `ACC-${2_000_000 + number}`;
  const account = { ...lantern, name, accountId, mfaResourceId: String(5000 + number) };
  const random = new Random(settings.seed + number * 7919);
  const managed = {
    tenant: createTenant(account, settings.seed, random, () => createFleet(random, bystanders)),
    audience: createHash("sha256").update(accountId).digest("hex").slice(0, 32),
    parentId: lantern.accountId,
    delegated: false,
    isProvider: false,
  };
  provider.managed.set(accountId, managed);
  return managed;
}

export function createManaged(state: State, count: number): Tenant[] {
  let nestedId = lantern.accountId;
  return Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    const managed = addManaged(state, nameOf(index));
    managed.delegated = number % delegatedEvery === 0;
    managed.isProvider = count >= nested.from && number === nested.provider;
    if (managed.isProvider) nestedId = managed.tenant.account.accountId;
    if (nested.children.includes(number)) managed.parentId = nestedId;
    return managed.tenant;
  });
}
