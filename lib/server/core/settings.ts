import { resolve } from "node:path";
import { z } from "zod";
import {
  credential,
  upstreamId,
  upstreamUrl,
  type ConnectionSettings,
} from "@/lib/model/connections/connection";
import { dialect } from "@/lib/model/connections/dialect";
import { invalid, parseInput } from "@/lib/model/problem";
import { mailSettingsOf, mailVariables, type MailSettings } from "./mail/mail-settings";

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
}

export interface Settings {
  port: number;
  host: string;
  /** The origins that people reach the console at, the public one first. */
  origins: [string, ...string[]];
  /** Where users outside the network reach the forgot-token page. */
  linkOrigin: string;
  trustedProxies: number;
  oidc: OidcSettings | undefined;
  mail: MailSettings | undefined;
  /** Where CISA's list of exploited flaws is read daily. */
  kevUrl: string | undefined;
  dataDir: string;
  databaseUrl: string | undefined;
  databaseConnections: number;
  secret: string | undefined;
  upstreamTimeoutMs: number;
  logLevel: string;
  metricsToken: string | undefined;
  /** How long a server that is stopping goes on serving, while it says that it is not ready. */
  drainMs: number;
  /** How far below the web thread's priority the jobs' thread runs, as for `nice`. */
  jobsNice: number;
  connection: ConnectionSettings | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const reason = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .trim()
    .regex(/^\d+$/, reason)
    .transform(Number)
    .refine((value) => value >= min && value <= max, reason);
}

const origin = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://parapet.example.com" })
  .transform((text) => new URL(text))
  .refine(
    (url) => url.href === `${url.origin}/`,
    "must have no path: Parapet needs a host of its own",
  )
  .transform((url) => url.origin);

const variables = z.object({
  PORT: wholeNumber(1, 65_535).default(3_000),
  PARAPET_HOST: z.string().trim().default("127.0.0.1"),
  PARAPET_URL: origin.optional(),
  PARAPET_LINK_URL: origin.optional(),
  PARAPET_TRUST_PROXY: wholeNumber(0, 10).default(0),
  PARAPET_OIDC_ISSUER: upstreamUrl.optional(),
  PARAPET_OIDC_CLIENT_ID: z.string().trim().optional(),
  PARAPET_OIDC_CLIENT_SECRET: z.string().optional(),
  ...mailVariables.shape,
  PARAPET_KEV_URL: upstreamUrl.optional(),
  PARAPET_DATA_DIR: z.string().default("./data"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres://; leave it out to use SQLite")
    .optional(),
  PARAPET_DATABASE_CONNECTIONS: wholeNumber(2, 100).default(10),
  PARAPET_SECRET: z.string().min(32, "must have 32 characters or more").optional(),
  PARAPET_LOG_LEVEL: z
    .enum(
      ["debug", "info", "warn", "error", "silent"],
      "must be debug, info, warn, error or silent",
    )
    .default("info"),
  PARAPET_METRICS_TOKEN: z.string().trim().min(16, "must have 16 characters or more").optional(),
  PARAPET_DRAIN_MS: wholeNumber(0, 300_000).default(0),
  PARAPET_JOBS_NICE: wholeNumber(0, 19).default(10),
  PARAPET_UPSTREAM_TIMEOUT_MS: wholeNumber(100, 300_000).default(30_000),
  PARAPET_UPSTREAM_DIALECT: dialect.default("generic"),
  PARAPET_UPSTREAM_URL: upstreamUrl.optional(),
  PARAPET_TOKEN_URL: upstreamUrl.optional(),
  PARAPET_INCIDENTS_URL: upstreamUrl.optional(),
  PARAPET_MFA_URL: upstreamUrl.optional(),
  PARAPET_ENDPOINT_URL: upstreamUrl.optional(),
  PARAPET_ACCOUNT_ID: upstreamId.optional(),
  PARAPET_ACCOUNT_NAME: z.string().trim().max(100, "is longer than 100 characters").optional(),
  PARAPET_ACCESS_ID: credential.optional(),
  PARAPET_ACCESS_PASSWORD: z.string().optional(),
  PARAPET_API_KEY: credential.optional(),
  PARAPET_MFA_RESOURCE_ID: upstreamId.optional(),
});
type Variables = z.infer<typeof variables>;

const connectionVariables = [
  "PARAPET_ACCOUNT_ID",
  "PARAPET_ACCESS_ID",
  "PARAPET_ACCESS_PASSWORD",
  "PARAPET_API_KEY",
  "PARAPET_UPSTREAM_URL",
] as const;

function connectionOf(values: Variables): ConnectionSettings | undefined {
  const given = connectionVariables.find((name) => values[name] !== undefined);
  if (!given) return undefined;
  const required = (name: (typeof connectionVariables)[number]): string => {
    const value = values[name];
    if (value === undefined) throw invalid(name, `is required, because ${given} is set`);
    return value;
  };
  const overrides = {
    token: values.PARAPET_TOKEN_URL,
    incidents: values.PARAPET_INCIDENTS_URL,
    mfa: values.PARAPET_MFA_URL,
    endpoint: values.PARAPET_ENDPOINT_URL,
  };
  // With both of these replaced, the regional host need not be named as well.
  const impliedUrl = overrides.token && overrides.incidents && new URL(overrides.incidents).origin;
  return {
    name: values.PARAPET_ACCOUNT_NAME ?? required("PARAPET_ACCOUNT_ID"),
    url: values.PARAPET_UPSTREAM_URL ?? impliedUrl ?? required("PARAPET_UPSTREAM_URL"),
    overrides,
    dialect: values.PARAPET_UPSTREAM_DIALECT,
    accountId: required("PARAPET_ACCOUNT_ID"),
    accessId: required("PARAPET_ACCESS_ID"),
    accessPassword: required("PARAPET_ACCESS_PASSWORD"),
    apiKey: required("PARAPET_API_KEY"),
    mfaResourceId: values.PARAPET_MFA_RESOURCE_ID,
  };
}

const oidcVariables = [
  "PARAPET_OIDC_ISSUER",
  "PARAPET_OIDC_CLIENT_ID",
  "PARAPET_OIDC_CLIENT_SECRET",
] as const;

function oidcOf(values: Variables): OidcSettings | undefined {
  const [issuer, clientId, clientSecret] = oidcVariables.map((name) => values[name]);
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret };
  const given = oidcVariables.find((name) => values[name] !== undefined);
  const missing = oidcVariables.find((name) => values[name] === undefined);
  if (given && missing) throw invalid(missing, `is required, because ${given} is set`);
  return undefined;
}

/** Throws a problem that names the first wrong setting. It never repeats a value. */
export function readSettings(environment: Environment): Settings {
  const set = Object.entries(environment).filter(([, value]) => value?.trim());
  const values = parseInput(variables, Object.fromEntries(set), "settings");
  if (values.DATABASE_URL && !values.PARAPET_SECRET) {
    const advice = "Make one with `openssl rand -base64 32`, and give every server the same";
    throw invalid("PARAPET_SECRET", `is required with DATABASE_URL. ${advice}`);
  }
  const local = (host: string): string => new URL(`http://${host}:${values.PORT}`).origin;
  return {
    port: values.PORT,
    host: values.PARAPET_HOST,
    origins: values.PARAPET_URL ? [values.PARAPET_URL] : [local("localhost"), local("127.0.0.1")],
    linkOrigin: values.PARAPET_LINK_URL ?? values.PARAPET_URL ?? local("localhost"),
    trustedProxies: values.PARAPET_TRUST_PROXY,
    oidc: oidcOf(values),
    mail: mailSettingsOf(values),
    kevUrl: values.PARAPET_KEV_URL,
    dataDir: resolve(values.PARAPET_DATA_DIR),
    databaseUrl: values.DATABASE_URL,
    databaseConnections: values.PARAPET_DATABASE_CONNECTIONS,
    secret: values.PARAPET_SECRET,
    upstreamTimeoutMs: values.PARAPET_UPSTREAM_TIMEOUT_MS,
    logLevel: values.PARAPET_LOG_LEVEL,
    metricsToken: values.PARAPET_METRICS_TOKEN,
    drainMs: values.PARAPET_DRAIN_MS,
    jobsNice: values.PARAPET_JOBS_NICE,
    connection: connectionOf(values),
  };
}
