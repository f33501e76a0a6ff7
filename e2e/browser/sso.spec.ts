import { apiClient } from "@/testing/api-client";
import { startIdentityProvider } from "@/testing/identity-provider";
import { proxiedCaller, startReverseProxy } from "@/testing/reverse-proxy";
import { expectAccessible } from "./axe";
import { expect, test as base } from "./fixtures";
import { confirm, invite, takeSecret } from "./people-screen";
import { button, field, followToNewTab, mainAlert } from "./screen";

interface Fixtures {
  front: Awaited<ReturnType<typeof startReverseProxy>>;
  provider: Awaited<ReturnType<typeof startIdentityProvider>>;
}

const test = base.extend<Fixtures>({
  front: async ({}, use) => {
    const front = await startReverseProxy();
    await use(front);
    front.stop();
  },
  provider: async ({ front }, use) => {
    const provider = await startIdentityProvider(front.url);
    await use(provider);
    provider.stop();
  },
});
test.use({ ignoreHTTPSErrors: true, extraHTTPHeaders: { "X-Forwarded-For": "198.51.100.1" } });

test("behind an HTTPS proxy, single sign-on lets in only the invited and verified", async ({
  page,
  start,
  front,
  provider,
}) => {
  const env = { ...provider.env, PARAPET_URL: front.url, PARAPET_TRUST_PROXY: "1" };
  const parapet = await start({ as: "nobody", at: "/login", env });
  front.forwardTo(parapet.url);
  async function arrive(email: string, answer: string) {
    await page.context().clearCookies();
    await button(page, "Continue with single sign-on").click();
    await field(page, "Address").fill(email);
    const asked = page.waitForURL(`${front.url}/**`);
    await button(page, answer).click();
    await asked;
  }

  await page.goto(`${front.url}/settings/security`);
  await arrive("admin@corp.example", "Unverified");
  await expect(mainAlert(page)).toContainText("no verified e-mail address");
  await expectAccessible(page);
  await arrive("stranger@corp.example", "Verified");
  await expect(mainAlert(page)).toContainText("no invitation");
  await arrive("admin@corp.example", "Refuse");
  await expect(mainAlert(page)).toContainText("cancelled");
  await page.goto(`${front.url}/api/auth/callback/sso?code=made-up&state=made-up`);
  await expect(mainAlert(page)).toContainText("did not complete");

  await arrive("admin@corp.example", "Verified");
  await expect(page).toHaveURL(`${front.url}/settings/security`);
  expect(await page.context().cookies()).toContainEqual(
    expect.objectContaining({ name: "__Host-parapet.session", secure: true, httpOnly: true }),
  );
  await button(page, "Switch off password sign-in").click();
  await confirm(page, "Switch off");
  await page.getByRole("link", { name: "People" }).click();
  await invite(page, "new@corp.example", "Analyst");

  // The sign-in ends with the dialog half filled, and is renewed in another tab.
  await page.context().clearCookies();
  const other = await followToNewTab(page.getByRole("link", { name: "Sign in from another tab" }));
  await button(other, "Continue with single sign-on").click();
  await field(other, "Address").fill("admin@corp.example");
  await button(other, "Verified").click();
  await expect(other.getByRole("heading", { name: "You are signed in" })).toBeVisible();
  await other.close();
  await confirm(page, "Create invitation");
  await takeSecret(page, "Link");

  await page.context().clearCookies();
  await page.goto(`${front.url}/login?next=//elsewhere.example`);
  await expect(field(page, "Password")).toBeHidden();
  const leaving = page.waitForRequest(/code_challenge=/);
  await arrive("new@corp.example", "Verified");
  await expect(button(page, "new@corp.example")).toBeVisible();
  expect([...new URL((await leaving).url()).searchParams.keys()]).toEqual(
    expect.arrayContaining(["state", "nonce"]),
  );

  const audit = await apiClient(
    parapet,
    parapet.tokens.admin,
  )("/audit?q=event:person.signedIn&sort=timestamp");
  expect(audit.json.items).toMatchObject(
    [
      ["unknown", "refused"],
      ["stranger@corp.example", "refused"],
      ["unknown", "refused"],
      ["unknown", "refused"],
      ["admin@corp.example", "succeeded"],
      ["admin@corp.example", "succeeded"],
      ["new@corp.example", "succeeded"],
    ].map(([actor, outcome]) => ({ actor, outcome, address: proxiedCaller })),
  );
});
