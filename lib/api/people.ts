import { z } from "zod";
import { account } from "@/lib/model/account";
import { emailAddress, newPassword, permission, role } from "@/lib/model/people";
import { route } from "./route";

export const me = z
  .object({
    email: z.string(),
    role,
    permissions: z.array(permission),
    accounts: z.array(account),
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
