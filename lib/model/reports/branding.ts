import { z } from "zod";
import { limits } from "@/lib/model/limits";

/** Whom a PDF is from. */
export const branding = z
  .object({
    name: z.string().nullable(),
    logoId: z.string().nullable().describe("It names the same image after the logo is changed"),
  })
  .meta({ id: "Branding" });
export type Branding = z.infer<typeof branding>;

export const brandingChange = z.strictObject({
  name: z
    .string()
    .trim()
    .max(
      limits.providerNameCharacters,
      `is longer than ${limits.providerNameCharacters} characters`,
    )
    .regex(/^[^\p{Control}\p{Bidi_Control}]*$/u, "must be one line, with no control characters")
    .nullable()
    .transform((name) => name || null),
});

export interface Logo {
  format: "png" | "jpg";
  bytes: Uint8Array<ArrayBuffer>;
}
