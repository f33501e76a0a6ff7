import { z } from "zod";

export const dialect = z.enum(["generic", "watchguard"], "must be generic or watchguard");
export type Dialect = z.infer<typeof dialect>;

export function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

/** An address that secrets may be sent to. */
export const upstreamUrl = z
  .string()
  .trim()
  .superRefine((text, context) => {
    const url = URL.canParse(text) ? new URL(text) : null;
    if (url?.protocol !== "https:" && url?.protocol !== "http:") {
      context.addIssue("must be an address that starts with https://");
    } else if (url.protocol === "http:" && !isLoopback(url.hostname)) {
      context.addIssue("must start with https://, unless it is on this machine");
    } else if (url.username || url.password) {
      context.addIssue("must not hold a user name or password");
    }
  });

/** A value that travels in a header, where a line break or an accent would fail obscurely. */
export const credential = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(1_024, "is longer than 1,024 characters")
  .regex(/^[ -~]*$/, "may hold only printable ASCII characters");

export const upstreamId = z
  .string()
  .trim()
  .regex(/^\w[\w.-]{0,127}$/, "may hold only letters, digits, dots, dashes and underscores");

export const connectionInput = z.strictObject({
  name: z.string().trim().min(1, "is empty").max(100, "is longer than 100 characters"),
  url: upstreamUrl,
  dialect: dialect.default("generic"),
  accountId: upstreamId,
  accessId: credential,
  accessPassword: z.string().min(1, "is empty").max(1_024, "is longer than 1,024 characters"),
  apiKey: credential,
  mfaResourceId: upstreamId.optional(),
});

/** Addresses that replace the ones derived from the connection's. */
export const addressOverrides = z.object({
  token: z.string().optional(),
  incidents: z.string().optional(),
  mfa: z.string().optional(),
  endpoint: z.string().optional(),
});
export type AddressOverrides = z.infer<typeof addressOverrides>;

/** A connection with its secrets. It never leaves the server. */
export type ConnectionSettings = z.infer<typeof connectionInput> & { overrides?: AddressOverrides };

export const connection = z
  .object({
    id: z.string(),
    name: z.string(),
    url: z.string(),
    dialect,
    accountId: z.string(),
    fromEnvironment: z.boolean(),
  })
  .meta({ id: "Connection" });
export type Connection = z.infer<typeof connection>;
