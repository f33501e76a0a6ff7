// What each person does for themselves.
import { z } from "zod";
import { accountLimit } from "@/lib/api/inputs";
import { route } from "@/lib/api/route";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope, newPassword, tokenName } from "@/lib/model/people/people";
import { preferences, theme } from "@/lib/model/people/preferences";
import { timeZoneError } from "@/lib/model/time/time-zone";

const done = z.object({});

export const changePreferences = route({
  method: "PATCH",
  path: "/me/preferences",
  summary: "Choose your theme or time zone",
  permission: "signedIn",
  audit: "person.preferencesChanged",
  body: z.strictObject({
    theme: theme.optional(),
    timeZone: z
      .string()
      .max(100, "is too long")
      .superRefine((name, context) => {
        const error = name === "local" ? undefined : timeZoneError(name);
        if (error) context.addIssue(error);
      })
      .optional(),
  }),
  response: preferences,
});

export const changeOwnPassword = route({
  method: "POST",
  path: "/me/password",
  summary: "Change your password, which ends your other sign-ins",
  permission: "signedIn",
  browserOnly: true,
  audit: "person.passwordChanged",
  body: z.strictObject({ current: z.string().max(1_024, "is too long"), password: newPassword }),
  response: done,
});

export const apiToken = z
  .object({
    id: z.string(),
    name: z.string(),
    created: isoTime,
    expires: isoTime.nullable().describe("Null for one from the command line"),
    suspended: z
      .boolean()
      .describe("A restore brought it back, and it is refused until it is resumed"),
    readOnly: z.boolean(),
    accounts: accountScope.describe("Its own limit. It reaches those that its owner also does"),
  })
  .meta({ id: "ApiToken" });
export type ApiToken = z.infer<typeof apiToken>;

export const listTokens = route({
  method: "GET",
  path: "/me/tokens",
  summary: "Your API tokens that have not expired",
  permission: "signedIn",
  response: z.object({ items: z.array(apiToken) }),
});

export const createOwnToken = route({
  method: "POST",
  path: "/me/tokens",
  summary: "Create an API token that acts as you; it is given once",
  permission: "signedIn",
  browserOnly: true,
  audit: "token.created",
  body: z.strictObject({
    name: tokenName,
    days: z.int("must be a whole number from 1 to 365").min(1).max(365),
    readOnly: z.boolean("must be true or false").default(false),
    accounts: accountLimit.default("all"),
  }),
  response: z.object({ token: z.string() }),
  status: 201,
});

export const revokeToken = route({
  method: "DELETE",
  path: "/me/tokens/{id}",
  summary: "Revoke one of your API tokens",
  permission: "signedIn",
  audit: "token.revoked",
  response: done,
});

export const resumeOwnToken = route({
  method: "POST",
  path: "/me/tokens/{id}/resume",
  summary: "Let one of your API tokens work again after a restore",
  permission: "signedIn",
  audit: "token.resumed",
  response: done,
});
