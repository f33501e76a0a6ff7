import type { AuthOptions } from "next-auth";
import { decode, encode } from "next-auth/jwt";
import credentialsProvider from "next-auth/providers/credentials";
import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import { localPath } from "@/lib/model/auth/local-path";
import { stepRequest } from "@/lib/model/auth/second-step";
import { role } from "@/lib/model/people/people";
import { parseInput } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { cookieFor, lifetimes, personWith } from "@/lib/server/core/sessions/credentials";
import type { OidcSettings } from "@/lib/server/core/settings";
import { networkAdvice } from "@/lib/upstream/network-advice";
import { TunnellingAgent } from "@/lib/upstream/proxy";
import { takeSecondStep, type StepOutcome } from "./second-step";
import { signInToDemo, signInWithPassword, signOut, type PasswordOutcome } from "./sign-in";
import { signInWithSso, type SsoOutcome } from "./sso";

const TIMEOUT = 10 * SECOND;

function ssoProvider({
  issuer,
  clientId,
  clientSecret,
}: OidcSettings): OAuthConfig<{ sub: string }> {
  return {
    id: "sso",
    name: "Single sign-on",
    type: "oauth",
    wellKnown: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    authorization: { params: { scope: "openid email" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    httpOptions: {
      timeout: TIMEOUT,
      // An issuer without TLS is on loopback, which is never proxied.
      ...(new URL(issuer).protocol === "https:" && { agent: new TunnellingAgent(TIMEOUT) }),
    },
    userinfo: {
      // Some providers put the address in the ID token, and some give it only when asked.
      async request({ client, tokens }) {
        // oxlint-disable-next-line typescript/no-unsafe-type-assertion, typescript/no-unsafe-class-instance-assignment -- next-auth passes the checked token set, and types it as plain data
        const checked = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = checked.claims();
        const isComplete =
          "email" in claims && ("email_verified" in claims || "xms_edov" in claims);
        if (isComplete || !client.issuer.metadata.userinfo_endpoint) return claims;
        // The address and its verification come from one source, and the identity from the token.
        return { ...(await client.userinfo(checked)), iss: claims.iss, sub: claims.sub };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}

type Outcome = PasswordOutcome | StepOutcome | SsoOutcome;

/** One request. next-auth knows only "signed in" and a redirect, so the rest is kept here. */
export interface Exchange {
  address: string;
  /** The secret of a sign-in that waits for its second step. */
  pending: string;
  returnTo: string;
  errors: unknown[];
  outcome?: Outcome;
}

const passwordForm = z.object({ email: z.string().max(1_024), password: z.string().max(1_024) });
const demoForm = z.object({ role });
const loggedError = z.object({ message: z.string() });
const wrappedError = z.object({ error: z.custom((error) => loggedError.safeParse(error).success) });

/** Only the message and its remedy: the rest of an error can hold the provider's tokens. */
function loggable(metadata: unknown): object {
  const error = wrappedError.safeParse(metadata).data?.error ?? metadata;
  return {
    cause: loggedError.safeParse(error).data?.message.slice(0, 500),
    advice: networkAdvice(error),
  };
}

export function optionsFor(services: Services, exchange: Exchange): AuthOptions {
  const { address, pending } = exchange;
  const { settings, demo, cipher, log } = services;
  const cookie = cookieFor(services, "session");

  const keep = <Result>(work: () => Promise<Result>): Promise<Result | undefined> =>
    work().catch((error: unknown) => void exchange.errors.push(error));
  const session = (): string | undefined =>
    exchange.outcome && "session" in exchange.outcome ? exchange.outcome.session : undefined;
  const byForm = (
    id: string,
    signIn: (form: unknown) => Promise<Outcome>,
  ): AuthOptions["providers"][0] => ({
    ...credentialsProvider({
      id,
      credentials: {},
      async authorize(form) {
        exchange.outcome = await keep(async () => signIn(form));
        return session() ? { id } : null;
      },
    }),
    id,
  });

  const byPassword = byForm("credentials", (form) =>
    signInWithPassword(services, parseInput(passwordForm, form, "form"), address),
  );
  const bySecondStep = byForm("second-step", (form) =>
    takeSecondStep(services, pending, parseInput(stepRequest, form, "form"), address),
  );
  const byOneClick = byForm("demo", async (form) => ({
    session: await signInToDemo(services, parseInput(demoForm, form, "form").role, address),
  }));

  return {
    secret: cipher.keyFor("csrf").toString("base64"),
    providers: [
      byPassword,
      bySecondStep,
      ...(demo ? [byOneClick] : []),
      ...(settings.oidc ? [ssoProvider(settings.oidc)] : []),
    ],
    pages: { signIn: "/login", error: "/login" },
    session: { strategy: "jwt", maxAge: lifetimes.session / SECOND },
    // The session cookie holds the secret of the sign-in and nothing else. Those with a salt are
    // the state, the nonce and the PKCE verifier, which next-auth encrypts.
    jwt: {
      encode: (params) => (params.salt ? encode(params) : (params.token?.sub ?? "")),
      decode: (params) => (params.salt ? decode(params) : { sub: params.token }),
    },
    cookies: {
      sessionToken: {
        name: cookie.name,
        options: { httpOnly: true, sameSite: "lax", path: "/", secure: cookie.secure },
      },
    },
    callbacks: {
      async signIn({ account, profile }) {
        if (account?.type === "oauth")
          exchange.outcome = await keep(() => signInWithSso(services, profile, address));
        return session() !== undefined;
      },
      jwt: ({ token, trigger }) => (trigger === "signIn" ? { sub: session() } : token),
      redirect({ url, baseUrl }) {
        exchange.returnTo = localPath(
          url.startsWith(`${baseUrl}/`) ? url.slice(baseUrl.length) : url,
        );
        return baseUrl + exchange.returnTo;
      },
      async session({ session: { expires }, token }) {
        const person = await keep(() => personWith(services, "session", token.sub ?? ""));
        return { expires, user: person && { email: person.email } };
      },
    },
    events: { signOut: ({ token }) => keep(() => signOut(services, token.sub ?? "", address)) },
    logger: {
      error: (code, metadata) => log.warn({ code, ...loggable(metadata) }, "A sign-in failed"),
    },
  };
}
