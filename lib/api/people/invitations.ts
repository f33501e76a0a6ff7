// What a one-time link lets someone do before they can sign in.
import { z } from "zod";
import { route } from "@/lib/api/route";
import { emailAddress, newPassword } from "@/lib/model/people/people";

export const createFirstAdmin = route({
  method: "POST",
  path: "/setup",
  summary: "Create the first admin, with the token from the link that `serve` prints",
  permission: "public",
  audit: "person.added",
  body: z.strictObject({ token: z.string().max(200), email: emailAddress, password: newPassword }),
  response: z.object({ email: z.string() }),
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
  response: z.object({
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
  response: z.object({ email: z.string() }),
});
