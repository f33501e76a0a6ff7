// A real OpenID provider on loopback, whose sign-in page accepts any identity.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { freePort } from "./command";

const client = { client_id: "parapet", client_secret: "known-to-both" };
const page = `<!doctype html><title>Provider</title><form method="post">
  <label>Address <input name="email"></label>
  <button name="verified" value="true">Verified</button>
  <button name="verified" value="false">Unverified</button>
  <button>Refuse</button></form>`;

export async function startIdentityProvider(parapetUrl: string) {
  const port = await freePort();
  const issuer = `http://localhost:${port}`;
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${parapetUrl}/api/auth/callback/sso`] }],
    jwks: { keys: [key.export({ format: "jwk" })] },
    cookies: { keys: ["for-tests"] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount(_context: unknown, sub: string) {
      const [email, verified] = sub.split(" ");
      return {
        accountId: sub,
        claims: () => ({ sub, email, email_verified: verified === "true" }),
      };
    },
  });

  async function interact(request: IncomingMessage, response: ServerResponse) {
    if (request.method === "GET")
      return void response.setHeader("Content-Type", "text/html").end(page);
    const form = new URLSearchParams(await text(request));
    if (!form.has("verified"))
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = `${form.get("email")} ${form.get("verified")}`;
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const serve = provider.callback();
  const server = createServer((request, response) =>
    request.url?.startsWith("/interaction/")
      ? interact(request, response)
      : serve(request, response),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    env: {
      PARAPET_OIDC_ISSUER: issuer,
      PARAPET_OIDC_CLIENT_ID: client.client_id,
      PARAPET_OIDC_CLIENT_SECRET: client.client_secret,
    },
    stop: () => void server.close().closeAllConnections(),
  };
}
