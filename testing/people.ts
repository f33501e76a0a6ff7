// Two admins and an analyst, in process.
import { findPerson } from "@/lib/db/people/people";
import type { Role } from "@/lib/model/people/people";
import { addPerson } from "@/lib/server/auth/people";
import { signInWithPassword } from "@/lib/server/auth/sign-in";
import type { Context } from "@/lib/server/core/context";
import { personWith } from "@/lib/server/core/sessions/credentials";
import { approve, pendingChanges } from "@/lib/server/people/changes";
import { cheapHash, testPassword } from "./console";
import { test as base, type InProcess } from "./in-process";

export const tokenOf = ({ link }: { link: string | null }) => link?.split("#")[1] ?? "";

export async function enrolled(parapet: InProcess, name: string, role: Role) {
  const email = `${name}@corp.example`;
  return parapet.as(await addPerson(parapet.services, { email, role, scope: "all" }, cheapHash));
}

export function passwordSignIn({ services }: InProcess, name: string, password = testPassword) {
  return signInWithPassword(services, { email: `${name}@corp.example`, password }, "203.0.113.5");
}

export async function holderOf({ services }: InProcess, outcome: object) {
  const secret = "session" in outcome ? String(outcome.session) : "";
  return (await personWith(services, "session", secret))?.email;
}

export async function stored({ services }: InProcess, name: string) {
  return (await findPerson(services.db, `${name}@corp.example`))!;
}

export async function approveOldest(approver: Context) {
  return approve(approver, (await pendingChanges(approver))[0]?.id ?? "");
}

export const test = base.extend<{ admin: Context; second: Context; analyst: Context }>({
  admin: ({ parapet }, use) => enrolled(parapet, "admin", "admin").then(use),
  second: ({ parapet }, use) => enrolled(parapet, "second", "admin").then(use),
  analyst: ({ parapet }, use) => enrolled(parapet, "analyst", "analyst").then(use),
});
