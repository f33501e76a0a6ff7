import { z } from "zod";
import { dialect } from "./dialect";

/** Panda-branded accounts have the endpoint service under a path of their own. */
export const endpointPath = z.enum(["standard", "panda"], "must be standard or panda");
export type EndpointPath = z.infer<typeof endpointPath>;

export function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

export function withoutTrailingSlash(address: string): string {
  return address.replace(/(?<!\/)\/+$/, "");
}

/** People paste the regional host with a final slash, with `/rest/…` or with `/oauth/token`. */
export function hostRoot(pasted: string): string {
  const { origin, pathname } = new URL(pasted);
  return origin + withoutTrailingSlash(pathname.replace(/\/(rest|oauth)(\/.*)?$/s, ""));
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

const serviceSwitches = {
  incidents: z.boolean().describe("False for an account that lacks the service: it is not read"),
  endpoint: z.boolean().describe("The same, for endpoint security"),
};

export const connectionInput = z.strictObject({
  name: z.string().trim().min(1, "is empty").max(100, "is longer than 100 characters"),
  url: upstreamUrl,
  dialect: dialect.default("generic"),
  accountId: upstreamId,
  accessId: credential,
  accessPassword: z.string().min(1, "is empty").max(1_024, "is longer than 1,024 characters"),
  apiKey: credential,
  mfaResourceId: upstreamId.optional(),
  endpointPath: endpointPath.optional(),
  incidents: serviceSwitches.incidents.optional(),
  endpoint: serviceSwitches.endpoint.optional(),
});

export const secretFields = ["accessId", "accessPassword", "apiKey"] as const;

/** A new address needs all three secrets again. */
export const connectionChange = connectionInput
  .pick({ name: true, url: true, accessId: true, accessPassword: true, apiKey: true })
  .extend({ dialect, endpointPath })
  .partial();
export type ConnectionChange = z.infer<typeof connectionChange>;

export const accountChange = z
  .strictObject({ enabled: z.boolean(), ...serviceSwitches, mfaResourceId: upstreamId.nullable() })
  .partial();
export type AccountChange = z.infer<typeof accountChange>;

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
    endpointPath,
    fromEnvironment: z.boolean().describe("Then it cannot be changed or removed here"),
    provider: z.boolean().describe("It manages other accounts"),
    trouble: z.string().nullable().describe("Why those could not all be listed"),
    accounts: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        managed: z.boolean().describe("False for the connection's own account"),
        enabled: z.boolean(),
        ...serviceSwitches,
        mfaResourceId: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: "Connection" });
export type Connection = z.infer<typeof connection>;

export const failureCause = z.enum([
  "unreachable",
  "proxyPage",
  "upstreamFault",
  "wrongAddress",
  "wrongPassword",
  "wrongKey",
  "wrongAccount",
  "notLicensed",
  "setup",
]);
export type FailureCause = z.infer<typeof failureCause>;

const checkResult = z.object({
  check: z.enum(["token", "incidents", "endpoint", "mfa"]),
  result: z.enum(["ok", "skipped", "failed"]),
  cause: failureCause.optional().describe("The likeliest, if it failed"),
  detail: z.string().describe("What happened, and what to do"),
});
export type CheckResult = z.infer<typeof checkResult>;

export const checkLabels: Record<CheckResult["check"], string> = {
  token: "token",
  incidents: "incidents",
  endpoint: "endpoint",
  mfa: "MFA",
};

export const diagnosis = z
  .object({
    findings: z.array(checkResult).describe("Only the token's, if that fails"),
    dialect: dialect.describe("The one that works, which the findings are for"),
    endpointPath,
    managedAccounts: z
      .number()
      .nullable()
      .describe("How many it manages directly, if it is a provider"),
  })
  .meta({ id: "Diagnosis" });
export type Diagnosis = z.infer<typeof diagnosis>;
