// Whatever an admin does to a person or to the security settings is one of these, and so is a
// change of protected devices or of containment by rules that waits for a second admin.
import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { ruleCaps, ruleSettings } from "@/lib/model/rules/rule";
import { accountScope, role, roleDescriptions } from "./people";
import { security, type Security } from "./security";

export const LINK_DAYS = 3;

const access = z.object({ role, scope: accountScope });
export type Access = z.infer<typeof access>;

const email = z.string();

export const change = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("invite"), email, to: access }),
  z.object({ kind: z.literal("access"), email, from: access, to: access }),
  z.object({ kind: z.enum(["disable", "enable", "reinvite", "reset", "unlink"]), email }),
  z.object({ kind: z.literal("security"), to: security.partial() }),
  z.object({
    kind: z.literal("protectedDevices"),
    account: z.string(),
    from: z.string(),
    to: z.string(),
  }),
  z.object({
    kind: z.literal("containRule"),
    id: z.string(),
    revision: z.number(),
    owner: z.string(),
    to: ruleSettings,
  }),
  z.object({ kind: z.literal("ruleCaps"), to: ruleCaps }),
]);
export type Change = z.infer<typeof change>;
export type PersonChange = Extract<Change, { email: string }>;

export const pendingChange = z
  .object({
    id: z.string(),
    change,
    requestedBy: z.string(),
    requestedAt: isoTime,
    lapsesAt: isoTime,
  })
  .meta({ id: "PendingChange" });
export type PendingChange = z.infer<typeof pendingChange>;

export const changeOutcome = z
  .object({
    state: z.enum(["done", "waiting"]).describe("`waiting` is for a second admin"),
    link: z.string().nullable().describe("A one-time link to pass on; given once"),
    mail: z
      .object({ sent: z.boolean(), detail: z.string() })
      .optional()
      .describe("What came of mailing an invitation"),
  })
  .meta({ id: "ChangeOutcome" });
export type ChangeOutcome = z.infer<typeof changeOutcome>;

type NameOf = (account: string) => string;

function accessInWords({ role, scope }: Access, nameOf: NameOf): string {
  const accounts = scope === "all" ? "all accounts" : scope.map(nameOf).join(", ");
  return `${roleDescriptions[role].label} (${accounts})`;
}

function securityInWords(to: Partial<Security>, nameOf: NameOf): string {
  const { twoPersonRule, passwordSignIn, secondStepAccount } = to;
  const switched = (what: string, on: boolean | undefined): string[] =>
    on === undefined ? [] : [`Switch ${on ? "on" : "off"} ${what}`];
  const through = secondStepAccount ? `, through ${nameOf(secondStepAccount)}` : "";
  return [
    ...switched("the two-person rule", twoPersonRule),
    ...switched("password sign-in", passwordSignIn),
    ...switched(
      `the second step${through}`,
      secondStepAccount === undefined ? undefined : secondStepAccount !== null,
    ),
  ].join(". ");
}

export function changeTitle(change: Change, nameOf: NameOf = (id) => id): string {
  switch (change.kind) {
    case "invite":
      return `Invite ${change.email} as ${accessInWords(change.to, nameOf)}`;
    case "access":
      return `Change ${change.email} from ${accessInWords(change.from, nameOf)} to ${accessInWords(change.to, nameOf)}`;
    case "disable":
      return `Disable ${change.email}`;
    case "enable":
      return `Enable ${change.email}`;
    case "reinvite":
      return `Invite ${change.email} again`;
    case "reset":
      return `Reset the password of ${change.email}`;
    case "unlink":
      return `Reset the single sign-on of ${change.email}`;
    case "security":
      return securityInWords(change.to, nameOf);
    case "containRule": {
      const { name, q, accounts } = change.to;
      const where = accounts === "all" ? "all accounts" : accounts.map(nameOf).join(", ");
      return `Let the rule “${name}” contain what matches “${q}” in ${where}`;
    }
    case "ruleCaps":
      return `Let rules isolate ${change.to.devicesPerAccount} devices an hour in each account, and ${change.to.devicesInAll} in all`;
    case "protectedDevices": {
      const to = change.to === "" ? "none" : `“${change.to}”`;
      return `Change the protected devices of ${nameOf(change.account)} from “${change.from}” to ${to}`;
    }
  }
}
