// Managing people and the security settings. A token must not be able to make itself a lasting
// way in, so it may only read, disable a person, revoke a link, and revoke or resume a token.
import { z } from "zod";
import { accountLimit } from "@/lib/api/inputs";
import { route } from "@/lib/api/route";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope, emailAddress, role } from "@/lib/model/people/people";
import { changeOutcome, pendingChange } from "@/lib/model/people/people-changes";
import { security } from "@/lib/model/people/security";
import { apiToken } from "./profile";

export const member = z
  .object({
    id: z.string(),
    email: z.string(),
    role,
    scope: accountScope,
    disabled: z.boolean(),
    joined: z.boolean().describe("False until the invitation is accepted"),
    ssoLinked: z.boolean().describe("To an account of the identity provider"),
    lastSignIn: isoTime.nullable(),
    linkExpires: isoTime.nullable().describe("Of an invitation or a reset link that is still open"),
  })
  .meta({ id: "Member" });
export type Member = z.infer<typeof member>;

const reading = { method: "GET", permission: "people:manage" } as const;
const changing = {
  permission: "people:manage",
  browserOnly: true,
  response: changeOutcome,
} as const;

export const listMembers = route({
  ...reading,
  path: "/people",
  summary: "Everyone who may sign in, is invited or is disabled",
  response: z.object({ items: z.array(member) }),
});

export const invitePerson = route({
  ...changing,
  method: "POST",
  path: "/people",
  summary: "Invite a person by a one-time link",
  audit: "person.invited",
  body: z.strictObject({
    email: emailAddress,
    role,
    scope: accountLimit.default("all"),
    sendMail: z.boolean().optional().describe("Also sends them the link by e-mail"),
  }),
  status: 201,
});

export const changeAccess = route({
  ...changing,
  method: "PATCH",
  path: "/people/{id}",
  summary: "Change a person's role, or the accounts that they are limited to",
  audit: "person.accessChanged",
  body: z.strictObject({ role: role.optional(), scope: accountLimit.optional() }),
});

export const disablePerson = route({
  method: "POST",
  path: "/people/{id}/disable",
  summary: "Disable a person, which ends their sign-ins, tokens and links",
  permission: "people:manage",
  audit: "person.disabled",
  response: changeOutcome,
});

export const enablePerson = route({
  ...changing,
  method: "POST",
  path: "/people/{id}/enable",
  summary: "Let a disabled person sign in again",
  audit: "person.enabled",
});

export const issueLink = route({
  ...changing,
  method: "POST",
  path: "/people/{id}/link",
  summary: "Reset a person's password by a one-time link, or renew their invitation",
  audit: "person.linkIssued",
});

export const revokeLink = route({
  method: "DELETE",
  path: "/people/{id}/link",
  summary: "Revoke a person's link; one who never joined is removed with it",
  permission: "people:manage",
  audit: "person.linkRevoked",
  response: changeOutcome,
});

export const unlinkPerson = route({
  ...changing,
  method: "DELETE",
  path: "/people/{id}/sso",
  summary: "Reset a person's single sign-on, so that the next one links them by address again",
  audit: "person.ssoReset",
});

export const securityState = security
  .extend({
    ssoIssuer: z.string().nullable(),
    ssoRedirectUrl: z.string().describe("To register with the identity provider"),
    signedInBySso: z.boolean().describe("Whether the caller is"),
    workingAdmins: z.number().describe("Admins who can sign in and are not limited to accounts"),
  })
  .meta({ id: "Security" });
export type SecurityState = z.infer<typeof securityState>;

export const getSecurity = route({
  ...reading,
  path: "/security",
  summary: "The two-person rule and the ways to sign in",
  response: securityState,
});

export const changeSecurity = route({
  ...changing,
  method: "PATCH",
  path: "/security",
  summary: "Change the two-person rule or the ways to sign in",
  audit: "security.changed",
  body: z.strictObject(security.partial().shape),
});

export const listChanges = route({
  ...reading,
  path: "/changes",
  summary: "Changes to admins and to security that wait for a second admin",
  response: z.object({ items: z.array(pendingChange) }),
});

export const approveChange = route({
  ...changing,
  method: "POST",
  path: "/changes/{id}/approve",
  summary: "Approve another admin's change",
  audit: "change.approved",
  response: z.object({
    code: z.string().nullable().describe("What the requester's link also needs; given once"),
  }),
});

export const rejectChange = route({
  ...changing,
  method: "POST",
  path: "/changes/{id}/reject",
  summary: "Reject a change, or withdraw your own",
  audit: "change.rejected",
  response: z.object({}),
});

export const teamToken = apiToken.extend({ owner: z.string() }).meta({ id: "TeamToken" });
export type TeamToken = z.infer<typeof teamToken>;

export const listTeamTokens = route({
  ...reading,
  path: "/tokens",
  summary: "Everyone's API tokens that have not expired",
  response: z.object({ items: z.array(teamToken) }),
});

export const resumeTeamToken = route({
  method: "POST",
  path: "/tokens/{id}/resume",
  summary: "Let anyone's API token work again after a restore",
  permission: "people:manage",
  audit: "token.resumed",
  response: z.object({}),
});

export const revokeTeamToken = route({
  method: "DELETE",
  path: "/tokens/{id}",
  summary: "Revoke anyone's API token",
  permission: "people:manage",
  audit: "token.revoked",
  response: z.object({}),
});
