import { createPublicKey, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { postAuthForm } from "@/testing/api-client";
import { startConsole } from "@/testing/console";
import { listenForTest, startForwardProxy } from "@/testing/forward-proxy";
import { selfSignedPem } from "@/testing/reverse-proxy";
import { freshStorage } from "@/testing/storage";

const issuer = "https://login.example";
const pem = selfSignedPem("login.example");
const email = "analyst@corp.example";
const encoded = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");
const cookiesOf = ({ headers }: Response) => headers.getSetCookie().map((one) => one.split(";")[0]);

function idToken(claims: object) {
  const iat = Math.floor(Date.now() / 1000);
  const payload = { iss: issuer, aud: "parapet", iat, exp: iat + 600, ...claims };
  const signed = `${encoded({ alg: "RS256" })}.${encoded(payload)}`;
  return `${signed}.${sign("sha256", Buffer.from(signed), pem).toString("base64url")}`;
}

/** As with Entra ID, neither the ID token nor the user-info endpoint has `email_verified`. */
function entra(claims: () => object) {
  const responses = (): Record<string, object> => ({
    "/.well-known/openid-configuration": {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/userinfo`,
      jwks_uri: `${issuer}/keys`,
    },
    "/keys": { keys: [createPublicKey(pem).export({ format: "jwk" })] },
    "/token": { token_type: "Bearer", access_token: "opaque", id_token: idToken(claims()) },
    "/userinfo": { sub: "1", email },
  });
  return createServer({ key: pem, cert: pem }, ({ url = "" }, response) =>
    response.end(JSON.stringify(responses()[url])),
  );
}

test("Entra ID signs a person in through a proxy and a private authority, once it sends xms_edov", async () => {
  let claims = {};
  const proxy = await startForwardProxy(await listenForTest(entra(() => claims)));
  const { folder, remove } = await freshStorage({ sqlite: true });
  onTestFinished(remove);
  writeFileSync(join(folder, "ca.pem"), pem);
  const parapet = await startConsole({
    env: {
      PARAPET_OIDC_ISSUER: issuer,
      PARAPET_OIDC_CLIENT_ID: "parapet",
      PARAPET_OIDC_CLIENT_SECRET: "secret",
      HTTPS_PROXY: `http://${proxy.host}`,
      NODE_EXTRA_CA_CERTS: join(folder, "ca.pem"),
    },
  });
  onTestFinished(() => parapet.stop());

  async function arrive(more: object) {
    const csrf = await fetch(`${parapet.url}/api/auth/csrf`);
    const leaving = await fetch(`${parapet.url}/api/auth/signin/sso`, {
      method: "POST",
      headers: { cookie: cookiesOf(csrf).join("; ") },
      body: new URLSearchParams({ ...(await csrf.json()), json: "true" }),
    });
    const asked = new URL((await leaving.json()).url).searchParams;
    claims = { sub: "1", email, nonce: asked.get("nonce"), ...more };
    return fetch(`${parapet.url}/api/auth/callback/sso?code=1&state=${asked.get("state")}`, {
      headers: { cookie: cookiesOf(leaving).join("; ") },
      redirect: "manual",
    });
  }

  expect((await arrive({})).headers.get("location")).toBe("/login?refused=unverified");
  const cookie = cookiesOf(await arrive({ xms_edov: true })).join("; ");
  const me = await fetch(`${parapet.url}/api/v1/me`, { headers: { cookie } });
  expect(await me.json()).toMatchObject({ email });
  expect((await arrive({ xms_edov: true, sub: "2" })).headers.get("location")).toBe(
    "/login?refused=otherAccount",
  );

  proxy.status = 407;
  expect((await postAuthForm(parapet.url, "signin/sso", {})).status).toBe(502);
  await expect.poll(parapet.output).toContain("The proxy wants a user name and password");
});
