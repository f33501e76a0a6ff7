import type { Tenant } from "@/simulator/state";
import type { Transaction } from "./transactions";
import { createUser, fleetTraits, namedUsers, roleLogins, type User } from "./users";

const seededLogin = /^CORP\\([a-z]+\d+)$/;

function seededLogins({ fleet, devices }: Tenant): string[] {
  const loggedOn = [...devices.values()].flatMap(({ members }) => members.logged_on_users_list);
  return [
    ...fleet.hosts.map(({ login }) => login),
    ...loggedOn.flatMap((name) => seededLogin.exec(String(name))?.[1] ?? []),
  ];
}

function directoryOf(tenant: Tenant): Map<string, User> {
  tenant.mfa.users ??= new Map(
    [
      ...Object.entries(namedUsers).map(([login, traits]) => createUser(login, traits)),
      ...roleLogins.map((login) => createUser(login)),
      ...seededLogins(tenant).map((login) => createUser(login, fleetTraits(login))),
    ].map((user) => [user.username, user]),
  );
  return tenant.mfa.users;
}

export function usersOf(tenant: Tenant): User[] {
  return [...directoryOf(tenant).values()];
}

export function findUser(tenant: Tenant, login: string): User | undefined {
  const wanted = login.toLowerCase();
  return (
    directoryOf(tenant).get(wanted) ??
    usersOf(tenant).find(({ email }) => email.toLowerCase() === wanted)
  );
}

/** Takes the place of a user with the same name. */
export function putUser(tenant: Tenant, user: User): void {
  directoryOf(tenant).set(user.username.toLowerCase(), user);
}

/** The oldest comes first. */
export function transactionsOf({ mfa }: Tenant, user: User): Transaction[] {
  return [...mfa.transactions.values()].filter((transaction) => transaction.user === user);
}
