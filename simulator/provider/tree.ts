import type { Managed, State, Tenant } from "@/simulator/state";

/** The accounts that hold records. */
export function allTenants({ tenants, provider }: State): Tenant[] {
  return [...tenants, ...[...provider.managed.values()].map(({ tenant }) => tenant)];
}

/** The accounts that have credentials of their own. */
export function credentialHolders({ tenants, provider }: State): Tenant[] {
  return [...tenants, provider.tenant];
}

export function findTenant(state: State, accountId: unknown): Tenant | undefined {
  if (typeof accountId !== "string") return undefined;
  return (
    state.provider.managed.get(accountId)?.tenant ??
    credentialHolders(state).find(({ account }) => account.accountId === accountId)
  );
}

export function findAudience({ provider }: State, audience: unknown): Tenant | undefined {
  return [...provider.managed.values()].find((managed) => managed.audience === audience)?.tenant;
}

export function isProvider({ provider }: State, tenant: Tenant): boolean {
  const managed = provider.managed.get(tenant.account.accountId);
  return managed ? managed.isProvider : tenant === provider.tenant;
}

export function childrenOf({ provider }: State, { account }: Tenant): Managed[] {
  return [...provider.managed.values()].filter(({ parentId }) => parentId === account.accountId);
}

export function descendantsOf(state: State, tenant: Tenant): Managed[] {
  return childrenOf(state, tenant).flatMap((child) =>
    child.isProvider ? [child, ...descendantsOf(state, child.tenant)] : [child],
  );
}
