import type { OAuthConfig } from "next-auth/providers/oauth";
import { SECOND } from "@/lib/model/time/time";
import type { OidcSettings } from "@/lib/server/core/settings";
import { TunnellingAgent } from "@/lib/upstream/proxy";

const TIMEOUT = 10 * SECOND;

export function ssoProvider({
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
        // eslint-disable-next-line @typescript-eslint/no-unsafe-type-assertion, @typescript-eslint/no-unsafe-class-instance-assignment -- next-auth passes the checked token set, and types it as plain data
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
