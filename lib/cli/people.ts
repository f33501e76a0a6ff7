import { text } from "node:stream/consumers";
import type { AuditEvent } from "@/lib/model/audit/audit";
import { upstreamId } from "@/lib/model/connections/connection";
import { personActor } from "@/lib/model/people/actor";
import { emailAddress, newPassword, type Role, tokenName } from "@/lib/model/people/people";
import { changeTitle } from "@/lib/model/people/people-changes";
import type { Security } from "@/lib/model/people/security";
import { invalid, parseInput } from "@/lib/model/problem";
import { hashPassword } from "@/lib/server/auth/passwords";
import * as people from "@/lib/server/auth/people";
import { unlinkSso } from "@/lib/server/auth/sso";
import { audited, type AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "@/lib/server/core/services";
import { readSettings } from "@/lib/server/core/settings";
import { disableUnlessLastAdmin, overrideSecurity } from "@/lib/server/people/recovery";
import * as tokens from "@/lib/server/people/tokens";
import { closeServices, openServices } from "@/lib/server/start/services";
import { readEnvironment, systemUser } from "./environment";

async function withServices<Result>(
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  const services = await openServices(readSettings(readEnvironment()));
  try {
    return await work(services);
  } finally {
    await closeServices(services);
  }
}

/** Runs a change to one person, audited under the name of the system user who made it. */
function change(
  event: AuditEvent,
  typedEmail: string,
  work: (services: Services, email: string, note: AuditNote) => Promise<string>,
): Promise<void> {
  const email = parseInput(emailAddress, typedEmail, "EMAIL");
  const subject = {
    event,
    actor: personActor(systemUser()),
    via: "command",
    target: email,
  } as const;
  return withServices(async (services) => {
    console.log(await audited(services, subject, (note) => work(services, email, note)));
  });
}

/** Never an argument, which other users of the machine could read. */
async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) {
    const example = `read -rs P && printf %s "$P" | parapet user …`;
    throw invalid("password", `pipe it to standard input, as in: ${example}`);
  }
  return parseInput(newPassword, (await text(process.stdin)).replace(/\r?\n$/, ""), "password");
}

export async function addUser(
  typedEmail: string,
  options: { role: Role; account?: string[] },
): Promise<void> {
  const { role, account } = options;
  const scope = account?.map((id) => parseInput(upstreamId, id, "--account")) ?? "all";
  const passwordHash = await hashPassword(await readPassword());
  await change("person.added", typedEmail, async (services, email, note) => {
    await note({ details: { role, accounts: scope } });
    await people.addPerson(services, { email, role, scope }, passwordHash);
    return `Added ${email} as ${role}${scope === "all" ? "" : `, limited to ${scope.join(", ")}`}.`;
  });
}

export function disableUser(typedEmail: string): Promise<void> {
  return change("person.disabled", typedEmail, async (services, email) => {
    await disableUnlessLastAdmin(services, email);
    return `Disabled ${email}, and ended their sign-ins and tokens.`;
  });
}

export function enableUser(typedEmail: string): Promise<void> {
  return change("person.enabled", typedEmail, async (services, email) => {
    await people.setDisabled(services, email, false);
    return `Enabled ${email}.`;
  });
}

export function resetSso(typedEmail: string): Promise<void> {
  return change("person.ssoReset", typedEmail, async (services, email) => {
    await unlinkSso(services, email);
    return `The next single sign-on with the verified address ${email} is linked to them.`;
  });
}

export async function changePassword(typedEmail: string): Promise<void> {
  const password = await readPassword();
  await change("person.passwordChanged", typedEmail, async (services, email) => {
    await people.setPassword(services, email, password);
    return `Changed the password of ${email}, and signed them out.`;
  });
}

export function createToken(
  typedEmail: string,
  options: { name?: string; readOnly?: true; account?: string[] },
): Promise<void> {
  const details = {
    name: options.name === undefined ? null : parseInput(tokenName, options.name, "--name"),
    readOnly: options.readOnly ?? false,
    accounts: options.account?.map((id) => parseInput(upstreamId, id, "--account")) ?? "all",
  } as const;
  return change("token.created", typedEmail, async (services, email, note) => {
    await note({ details });
    return tokens.createToken(services, email, details);
  });
}

export async function listUsers(): Promise<void> {
  for (const { email, role, scope, disabled, joined } of await withServices(people.listPeople)) {
    const accounts = scope === "all" ? "all accounts" : scope.join(",");
    console.log(
      [email, role, accounts, disabled ? "disabled" : joined ? "active" : "invited"].join("\t"),
    );
  }
}

function override(to: Partial<Security>, report: string): Promise<void> {
  const subject = {
    event: "security.changed",
    actor: personActor(systemUser()),
    via: "command",
    target: "security",
  } as const;
  return withServices((services) =>
    audited(services, subject, async (note) => {
      await note({ details: { title: changeTitle({ kind: "security", to }) } });
      await overrideSecurity(services, to);
      console.log(report);
    }),
  );
}

export function resetSignIn(): Promise<void> {
  return override(
    { passwordSignIn: true, secondStepAccount: null },
    "Password sign-in is on, with no second step. `parapet user password` sets a password.",
  );
}

export function endTwoPersonRule(): Promise<void> {
  return override({ twoPersonRule: false }, "The two-person rule is off.");
}
