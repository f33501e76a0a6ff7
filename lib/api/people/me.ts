import { z } from "zod";
import { route } from "@/lib/api/route";
import { account } from "@/lib/model/connections/account";
import { dialect } from "@/lib/model/connections/dialect";
import { accountScope, permission, role } from "@/lib/model/people/people";
import { preferences } from "@/lib/model/people/preferences";

export const me = z
  .object({
    email: z.string(),
    role,
    permissions: z.array(permission),
    scope: accountScope.describe("The accounts that they are limited to, switched on or not"),
    accounts: z.array(account),
    consoleUrls: z
      .record(z.string(), z.string())
      .describe("The vendor's console for each account, where its address is known"),
    dialects: z
      .record(z.string(), dialect.nullable())
      .describe("That of each account's connection"),
    unsupportedCommands: z
      .record(z.string(), z.array(z.string()))
      .describe("By account, the commands that its vendor does not let a client request"),
    preferences,
    usesPassword: z.boolean().describe("Whether they have a password that signs them in"),
    twoPersonRule: z.boolean(),
    canMail: z.boolean().describe("Whether a mail server is set"),
    simulated: z.boolean().describe("True in the demo"),
    simulatorUrl: z
      .string()
      .nullable()
      .describe("In the demo, where its phone, operator and mailbox pages are"),
  })
  .meta({ id: "Me" });
export type Me = z.infer<typeof me>;

export const getMe = route({
  method: "GET",
  path: "/me",
  summary: "Who is signed in, and what they may do",
  permission: "signedIn",
  response: me,
});
