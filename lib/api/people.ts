import { z } from "zod";
import { account } from "@/lib/model/account";
import { emailAddress, newPassword, permission, role } from "@/lib/model/people";
import { preferences } from "@/lib/model/preferences";
import { route } from "./route";

export const me = z
  .object({
    email: z.string(),
    role,
    permissions: z.array(permission),
    accounts: z.array(account),
    preferences,
    usesPassword: z.boolean().describe("Whether they have a password that signs them in"),
    twoPersonRule: z.boolean(),
    simulated: z.boolean().describe("True in the demo"),
    simulatorUrl: z
      .string()
      .nullable()
      .describe("In the demo, where its phone and operator pages are"),
  })
  .meta({ id: "Me" });
export type Me = z.infer<typeof me>;

export const getMe = route({
  method: "GET",
  path: "/me",
  summary: "Who is signed in, and what they may do",
  permission: "signedIn",
  answer: me,
});

export const createFirstAdmin = route({
  method: "POST",
  path: "/setup",
  summary: "Create the first admin, with the token from the link that `serve` prints",
  permission: "public",
  audit: "person.added",
  body: z.strictObject({ token: z.string().max(200), email: emailAddress, password: newPassword }),
  answer: z.object({ email: z.string() }),
  status: 201,
});

const linkToken = z.string().max(200);

export const openPasswordLink = route({
  method: "POST",
  path: "/join/open",
  summary: "Say whom an invitation or a reset link is for",
  permission: "public",
  audit: "person.linkOpened",
  body: z.strictObject({ token: linkToken }),
  answer: z.object({
    email: z.string(),
    joined: z.boolean().describe("True for a reset, false for an invitation"),
    needsCode: z.boolean().describe("It works only with the code that a second admin was given"),
  }),
});

export const redeemPasswordLink = route({
  method: "POST",
  path: "/join/redeem",
  summary: "Set a password with a one-time link. It signs nobody in",
  permission: "public",
  audit: "person.linkUsed",
  body: z.strictObject({
    token: linkToken,
    password: newPassword,
    code: z.string().max(100).optional(),
  }),
  answer: z.object({ email: z.string() }),
});
