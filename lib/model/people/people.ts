import { z } from "zod";
import { limits } from "@/lib/model/limits";

export const roles = ["viewer", "analyst", "responder", "helpdesk", "admin"] as const;
export const role = z.enum(roles);
export type Role = z.infer<typeof role>;

export const roleDescriptions: Record<Role, { label: string; summary: string }> = {
  viewer: { label: "Viewer", summary: "Reads incidents, devices and risk, and changes nothing" },
  analyst: { label: "Analyst", summary: "Triages incidents, and responds to them" },
  responder: { label: "Responder", summary: "An analyst who acts without asking an admin" },
  helpdesk: {
    label: "Helpdesk",
    summary: "Tests logins and grants forgot-token access; sees no incidents",
  },
  admin: { label: "Admin", summary: "Everything, and approves what analysts request" },
};

export const permission = z.enum([
  "incidents:read",
  "incidents:triage",
  "devices:read",
  "devices:deploy",
  "risk:read",
  "risk:manage",
  "tasks:read",
  "schedules:manage",
  "operations:read",
  "operations:request",
  "operations:unattended",
  "operations:approve",
  "rules:read",
  "rules:manage",
  "rules:contain",
  "rules:pause",
  "watchlists:manage",
  "reports:read",
  "reports:manage",
  "mfa:test",
  "mfa:grant",
  "mfa:override",
  "views:share",
  "views:manage",
  "sync:start",
  "sync:accept",
  "audit:read",
  "accounts:manage",
  "notifications:manage",
  "connections:manage",
  "people:manage",
  "branding:manage",
]);
export type Permission = z.infer<typeof permission>;

const viewer: Permission[] = [
  "incidents:read",
  "devices:read",
  "risk:read",
  "tasks:read",
  "operations:read",
  "rules:read",
  "reports:read",
];
const analyst: Permission[] = [
  ...viewer,
  "incidents:triage",
  "operations:request",
  "rules:manage",
  "rules:pause",
  "watchlists:manage",
  "reports:manage",
  "views:share",
  "sync:start",
];
const grants: Record<Role, readonly Permission[]> = {
  viewer,
  analyst,
  responder: [...analyst, "operations:unattended"],
  helpdesk: ["devices:read", "mfa:test", "mfa:grant"],
  admin: permission.options,
};

/** These affect the whole installation, so a person limited to some accounts never has them. */
const installationWide: readonly Permission[] = [
  "rules:pause",
  "notifications:manage",
  "connections:manage",
  "people:manage",
  "branding:manage",
];

/** The accounts that a person or a query can access. */
export const accountScope = z.union([z.literal("all"), z.array(z.string())]);
export type AccountScope = z.infer<typeof accountScope>;

export interface Person {
  id: string;
  email: string;
  role: Role;
  scope: AccountScope;
}

/** What an API token is limited to, on top of its owner's rights. */
export interface TokenLimits {
  readOnly: boolean;
  accounts: AccountScope;
}

export function permissionsOf({ role, scope }: Pick<Person, "role" | "scope">): Permission[] {
  return grants[role].filter((granted) => scope === "all" || !installationWide.includes(granted));
}

export function can(person: Pick<Person, "role" | "scope">, wanted: Permission): boolean {
  return permissionsOf(person).includes(wanted);
}

export function canAccess(scope: AccountScope, account: string): boolean {
  return scope === "all" || scope.includes(account);
}

/** The account of a scope that has exactly one. */
export function soleAccount(scope: AccountScope): string | null {
  return scope !== "all" && scope.length === 1 ? (scope[0] ?? null) : null;
}

/** The one account that all these scopes are of. A record of them may go to no other. */
export function sharedAccount(scopes: readonly AccountScope[]): string | null {
  const [account = null, ...others] = new Set(scopes.map(soleAccount));
  return others.length > 0 ? null : account;
}

export function covers(scope: AccountScope, other: AccountScope): boolean {
  return other === "all" ? scope === "all" : other.every((account) => canAccess(scope, account));
}

export function commonScope(one: AccountScope, other: AccountScope): AccountScope {
  return one === "all" ? other : one.filter((account) => canAccess(other, account));
}

export const emailAddress = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "is longer than 254 characters")
  .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, "is not an e-mail address");

export const tokenName = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(100, "is longer than 100 characters");

export const newPassword = z
  .string()
  .min(limits.shortestPassword, `needs at least ${limits.shortestPassword} characters`)
  .max(1_024, "is longer than 1,024 characters");
