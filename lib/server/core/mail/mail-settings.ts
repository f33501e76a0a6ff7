import { z } from "zod";
import { isLoopback, upstreamUrl } from "@/lib/model/connections/connection";
import { mailAddress } from "@/lib/model/notifications/mail";
import { invalid } from "@/lib/model/problem";

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | undefined;
}

export interface MailSettings {
  host: string;
  port: number;
  /** `optional` is for loopback, where nothing leaves the machine. */
  tls: "implicit" | "starttls" | "optional";
  from: { name: string; address: string };
  login: { user: string; password: string } | { user: string; oauth: OAuthClient } | undefined;
}

const ENCODING_ADVICE = "Percent-encode any of % / ? # in the user name and password";

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

const smtpUrl = z
  .string()
  .trim()
  .transform((text, context) => {
    const refuse = (reason: string): never => {
      context.addIssue(reason);
      return z.NEVER;
    };
    if (!/^smtps?:\/\//.test(text)) return refuse("must start with smtp:// or smtps://");
    const url = URL.canParse(text) ? new URL(text) : null;
    if (!url?.hostname || url.port === "0")
      return refuse(`must be like smtp://user:password@host:587. ${ENCODING_ADVICE}`);
    if (url.pathname.length > 1 || url.search || url.hash)
      return refuse(`must end with the host and port. ${ENCODING_ADVICE}`);
    const [user, password] = [url.username, url.password].map(decoded);
    if (user === undefined || password === undefined)
      return refuse(`has a % that encodes nothing. ${ENCODING_ADVICE}`);
    if (password && !user) return refuse("has a password but no user name");
    return { url, user, password };
  });

const sender = z
  .string()
  .trim()
  .transform((text, context) => {
    const [, name = "", bracketed] = /^([^<>\p{C}]*)<([^<>]*)>$/u.exec(text) ?? [];
    const address = mailAddress.safeParse(bracketed ?? text).data;
    if (address) return { name: name.replaceAll('"', "").trim() || "Parapet", address };
    context.addIssue("must be one e-mail address, alone or as in Parapet <parapet@corp.example>");
    return z.NEVER;
  });

export const mailVariables = z.object({
  PARAPET_SMTP_URL: smtpUrl.optional(),
  PARAPET_MAIL_FROM: sender.optional(),
  PARAPET_SMTP_OAUTH_TOKEN_URL: upstreamUrl.optional(),
  PARAPET_SMTP_OAUTH_CLIENT_ID: z.string().trim().optional(),
  PARAPET_SMTP_OAUTH_CLIENT_SECRET: z.string().optional(),
  PARAPET_SMTP_OAUTH_SCOPE: z.string().trim().optional(),
});
type Variables = z.infer<typeof mailVariables>;

const names = mailVariables.keyof().options;

function required<Name extends keyof Variables>(
  values: Variables,
  name: Name,
  given: string,
): NonNullable<Variables[Name]> {
  const value = values[name];
  if (value === undefined) throw invalid(name, `is required, because ${given} is set`);
  return value;
}

function oauthClientOf(values: Variables): OAuthClient | undefined {
  const given = names.find((name) => name.includes("_OAUTH_") && values[name] !== undefined);
  if (!given) return undefined;
  return {
    tokenUrl: required(values, "PARAPET_SMTP_OAUTH_TOKEN_URL", given),
    clientId: required(values, "PARAPET_SMTP_OAUTH_CLIENT_ID", given),
    clientSecret: required(values, "PARAPET_SMTP_OAUTH_CLIENT_SECRET", given),
    scope: values.PARAPET_SMTP_OAUTH_SCOPE,
  };
}

export function mailSettingsOf(values: Variables): MailSettings | undefined {
  const given = names.find((name) => values[name] !== undefined);
  if (!given) return undefined;
  const { url, user, password } = required(values, "PARAPET_SMTP_URL", given);
  const from = required(values, "PARAPET_MAIL_FROM", given);
  const oauth = oauthClientOf(values);
  if (oauth && password)
    throw invalid("PARAPET_SMTP_URL", "must hold no password, because XOAUTH2 is set up");
  if (!oauth && user && !password)
    throw invalid("PARAPET_SMTP_URL", "has a user name but no password");

  const isImplicit = url.protocol === "smtps:";
  const hostname = url.hostname.toLowerCase();
  const withPassword = user ? { user, password } : undefined;
  return {
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port) || (isImplicit ? 465 : 587),
    tls: isImplicit ? "implicit" : isLoopback(hostname) ? "optional" : "starttls",
    from,
    login: oauth ? { user: user || from.address, oauth } : withPassword,
  };
}
