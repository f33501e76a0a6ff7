import { z } from "zod";
import { accountProfile } from "@/lib/model/accounts/profile";
import { profileChange, targetsChange } from "@/lib/model/accounts/profile-change";
import { limits } from "@/lib/model/limits";
import { isoTime } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";
import { id } from "./inputs";
import { route } from "./route";

const accounts = z
  .array(id)
  .min(1, "is empty")
  .max(limits.profilesAtOnce, `is past the limit of ${formatCount(limits.profilesAtOnce)}`);

const protectedDevicesError = z
  .string()
  .nullable()
  .describe("Why the stored search cannot be run. Until it can, every device counts as protected");

const profileDetail = accountProfile
  .extend({
    protectedDevicesError,
    pendingProtectedDevices: z
      .object({ to: z.string(), requestedBy: z.string(), requestedAt: isoTime })
      .nullable()
      .describe("A new search that waits for a second admin, under the two-person rule"),
  })
  .meta({ id: "AccountProfile" });
export type ProfileDetail = z.infer<typeof profileDetail>;

const profileSummary = accountProfile
  .omit({ notes: true })
  .extend({ account: z.string(), name: z.string(), protectedDevicesError });
export type ProfileSummary = z.infer<typeof profileSummary>;

const accountContacts = accountProfile
  .pick({ contacts: true, notes: true, timeZone: true })
  .extend({ account: z.string(), protectedDevicesError });
export type AccountContacts = z.infer<typeof accountContacts>;

export const getAccountProfile = route({
  method: "GET",
  path: "/accounts/{account}/profile",
  summary: "An account's time zone, hours, targets, contacts, notes and protected devices",
  permission: "operations:request",
  response: profileDetail,
});

export const editAccountProfile = route({
  method: "PATCH",
  path: "/accounts/{account}/profile",
  summary: "Change the parts of an account's profile that the request names",
  description:
    "Within `targets` and `businessHours` too, only what is named changes. Day 0 is Sunday, " +
    "and `end` may be `24:00`. `receivesReports` needs an `email`.",
  permission: "accounts:manage",
  audit: "accountProfile.changed",
  body: profileChange.extend({
    revision: z
      .int("must be a whole number")
      .optional()
      .describe("The profile's, as you saw it. If it has changed since, the answer is 409"),
  }),
  response: profileDetail,
});

export const listAccountProfiles = route({
  method: "GET",
  path: "/account-profiles",
  summary: "The profile of each of your accounts, without its notes",
  permission: "operations:request",
  response: z.object({ items: z.array(profileSummary) }),
});

export const applyTargets = route({
  method: "PATCH",
  path: "/account-profiles",
  summary: "Apply targets to several accounts: to all of them, or to none",
  permission: "accounts:manage",
  audit: "accountTargets.applied",
  body: z.strictObject({ accounts, targets: targetsChange }),
  response: z.object({
    changed: z.array(z.string()).describe("The accounts that did not have these targets yet"),
  }),
});

export const readAccountContacts = route({
  method: "POST",
  path: "/account-profiles/contacts",
  summary: "The contacts and notes of several accounts, to read before acting on them",
  permission: "operations:request",
  readsOnly: true,
  body: z.strictObject({ accounts }),
  response: z.object({ items: z.array(accountContacts) }),
});
