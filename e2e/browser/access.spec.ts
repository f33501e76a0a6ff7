import { suspendTokens } from "@/lib/db/auth/credentials";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { apiClient, browserClient } from "@/testing/api-client";
import { testPassword } from "@/testing/console";
import { expectAccessible } from "./axe";
import { expect, harbour, inPanel, northmill, test } from "./fixtures";
import { confirm, invite, takeSecret } from "./people-screen";
import { button, commentBox, dialog, field, panel, rows } from "./screen";

test("an account or a role that is taken away leaves the open page, and signing out takes the drafts", async ({
  page,
  start,
}) => {
  const parapet = await start({
    secondAccount: true,
    incidents: [{ id: "a", summary: "Northmill's secret" }],
    at: inPanel("a"),
  });
  const admin = await browserClient(parapet, "admin@corp.example", testPassword);
  const { items } = (await admin("/people")).json;
  const { id } = items.find(({ role }: { role: string }) => role === "analyst");
  const change = (body: object) => admin(`/people/${id}`, { method: "PATCH", body });
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await commentBox(page).fill("Half a thought");

  await change({ scope: [harbour] });
  await expect(page.getByText("Northmill's secret")).toHaveCount(0);

  await change({ scope: "all" });
  await page.goto(parapet.url + inPanel("a"));
  await expect(panel(page)).toContainText("Northmill's secret");
  await change({ role: "helpdesk" });
  await expect(page.getByRole("heading", { name: "You cannot open this page" })).toBeVisible();
  await expect(rows(page)).toHaveCount(0);

  const signOut = async () => {
    await button(page, "analyst@corp.example").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(dialog(page)).toContainText("Discard 1 draft?");
  };
  await signOut();
  await expectAccessible(page);
  await confirm(page, "Stay signed in");
  expect(await stored()).toContain("Half a thought");
  await signOut();
  await confirm(page, "Discard and sign out");
  await expect(page).toHaveURL(/\/login/);
  expect(await stored()).not.toContain("Half a thought");
});

test("a person can be limited to the only account, and a second link in a tab is the second person's", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "admin", at: "/settings/people" });
  const links: string[] = [];
  for (const name of ["first", "second"]) {
    await invite(page, `${name}@corp.example`, "Viewer");
    await field(page, "Limit to some accounts").check();
    await dialog(page).getByLabel(parapet.accounts[0].name).check();
    await confirm(page, "Create invitation");
    links.push(await takeSecret(page, "Link"));
  }

  await page.goto(links[0]!);
  await field(page, "Password").fill("meant for the first");
  await page.goto(links[1]!);

  await expect(field(page, "Email")).toHaveValue("second@corp.example");
  await expect(field(page, "Password")).toHaveValue("");
  await field(page, "Password").fill(testPassword);
  await button(page, "Set password").click();
  await expect(button(page, "second@corp.example")).toBeVisible();
  const me = await (await page.request.get(`${parapet.url}/api/v1/me`)).json();
  expect(me.scope).toEqual([northmill]);
});

test("a webhook's form shows a switched-off account, which can be taken out", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "admin", secondAccount: true, at: "/settings" });
  const admin = apiClient(parapet, parapet.tokens.admin);
  const url = `${parapet.url}/unused`;
  await admin("/webhooks", {
    body: { name: "On call", format: "slack", url, accounts: [northmill, harbour] },
  });
  const { items } = (await admin("/connections")).json;
  const { id } = items.find(({ accountId }: { accountId: string }) => accountId === harbour);
  await admin(`/connections/${id}/accounts/${harbour}`, {
    method: "PATCH",
    body: { enabled: false },
  });
  const label = `${parapet.accounts[1].name} (switched off)`;

  await page.goto(`${parapet.url}/settings/notifications`);
  await expect(page.getByRole("region", { name: "On call" })).toContainText(label);
  await button(page, "Edit").click();
  await expect(dialog(page).getByLabel(label)).toBeChecked();
  await dialog(page).getByLabel(label).uncheck();
  await confirm(page, "Save destination");

  await expect(dialog(page)).toHaveCount(0);
  expect((await admin("/webhooks")).json.items).toMatchObject([{ accounts: [northmill] }]);
});

test("a suspended token says why it is refused, and an admin resumes it", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "admin", at: "/settings" });
  const services = await openServices(readSettings(parapet.place.env));
  await suspendTokens(services.db, Date.now());
  await closeServices(services);
  const script = apiClient(parapet, parapet.tokens.analyst);
  expect(await script("/me")).toMatchObject({
    status: 401,
    json: { detail: expect.stringContaining("suspended by a restore") },
  });

  await page.goto(`${parapet.url}/settings/people`);
  const resume = button(page, "Resume From the command line (analyst@corp.example)");
  await resume.click();
  await expectAccessible(page);
  await confirm(page, "Resume token");

  await expect(dialog(page)).toHaveCount(0);
  await expect(resume).toHaveCount(0);
  expect((await script("/me")).status).toBe(200);
});
