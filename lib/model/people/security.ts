import { z } from "zod";
import type { Role } from "./people";

export const security = z.object({
  twoPersonRule: z.boolean(),
  passwordSignIn: z.boolean(),
  secondStepAccount: z
    .string()
    .max(256, "is too long")
    .nullable()
    .describe("The account whose MFA service a password sign-in must also pass; null for none"),
});
export type Security = z.infer<typeof security>;

export const defaultSecurity: Security = {
  twoPersonRule: false,
  passwordSignIn: true,
  secondStepAccount: null,
};

/** What the sign-in pages offer. */
export interface SignInOptions {
  demoRoles: Role[];
  needsFirstAdmin: boolean;
  byPassword: boolean;
  bySso: boolean;
}
