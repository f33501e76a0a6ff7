import { expectAccessible } from "./axe";
import { expect, inPanel, test } from "./fixtures";
import { button, choose, dialog, row, rows, tabOf, toasts } from "./screen";

test("a provider's accounts are found, worked in two tabs, and acted on together", async ({
  page,
  context,
  start,
}) => {
  const { url, upstream, upstreamUrl, provider, managed } = await start({
    as: "admin",
    managed: 9,
    at: "/settings/connections",
  });
  const [first, second] = managed;
  if (!first || !second) throw new Error("The provider manages too few accounts");
  await upstream.addIncident({ account: first.accountId, summary: "Beacon one" });
  await upstream.addIncident({ account: second.accountId, summary: "Beacon two" });
  await expect(page.getByRole("region", { name: "Northmill" })).toContainText("is read-only here");
  await expect(button(page, "Edit")).toHaveCount(0);
  await expect(button(page, /^Account:/)).toHaveCount(0);

  await button(page, "Add a connection").click();
  const typed = {
    Name: "Lantern",
    Address: upstreamUrl,
    "Account id": provider.accountId,
    "API key": provider.apiKey,
    "Access ID": provider.accessId,
    "Access password": provider.accessPassword,
  };
  for (const [name, value] of Object.entries(typed)) {
    await page.getByRole("textbox", { name, exact: true }).fill(value);
  }
  await button(page, "Save").click();
  await expect(page.getByRole("status", { name: "Test result" })).toContainText("service provider");
  await button(page, "Save").click();
  const lantern = page.getByRole("region", { name: "Lantern", exact: true });
  await expect(lantern).toContainText("9 managed accounts");

  await upstream.addManagedAccount("Quayside");
  await button(page, "Look for accounts now").click();
  await lantern.getByRole("searchbox").fill("quay");
  await expect(lantern.getByRole("listitem")).toHaveText([/^Quayside/]);
  const mfa = lantern.getByLabel("MFA resource id");
  await mfa.fill("no spaces");
  await mfa.press("Enter");
  await expect(mfa).toHaveAccessibleDescription(/may hold only letters/i);
  await mfa.fill("77");
  await mfa.press("Enter");
  await expect(button(page, "Save")).toHaveCount(0);
  await lantern.getByRole("checkbox", { name: /^Quayside/ }).uncheck();
  await expect(lantern).toContainText("10 managed accounts, 1 switched off");
  await button(page, /^Account:/).click();
  await expect(page.getByRole("option")).toHaveCount(12);
  await expect(page.getByRole("option", { name: "Quayside" })).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await upstream.setFault("error", { account: second.accountId, status: 400 });
  await tabOf(page, "Settings", "Status").click();
  await expect(page.getByRole("list", { name: "API keys" }).getByRole("listitem")).toHaveCount(2);
  const statuses = page.getByRole("list", { name: "Accounts" }).getByRole("listitem");
  await statuses.filter({ hasText: second.name }).getByRole("button", { name: "Read now" }).click();
  await page.mouse.move(0, 0);
  await expect(statuses.first()).toContainText(`${second.name}Failing`, { timeout: 15_000 });
  await upstream.clearFaults();

  const other = await context.newPage();
  await other.setViewportSize({ width: 390, height: 800 });
  await other.goto(`${url}/incidents?q=beacon`);
  await expect(row(other, "Beacon one")).toContainText(first.name);
  await button(other, "Menu").click();
  await choose(other, /^Account:/, first.name);
  await page.goto(`${url}/operations/blocked-addresses?q=203`);
  await expect(button(page, /^Account:/)).toBeEnabled();
  await button(page, /^Account:/).press("Enter");
  await page.keyboard.type(second.accountId);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/blocked-addresses\?q=203&account=ACC-2000002$/);
  await expect(rows(other)).toHaveText([/Beacon one/]);
  await other.close();

  await button(page, "New action…").click();
  await dialog(page).getByRole("textbox", { name: "Address" }).fill("203.0.113.9");
  await expect(dialog(page).getByRole("checkbox", { checked: true })).toHaveCount(1);
  await button(page, "All").click();
  await dialog(page).getByRole("checkbox", { name: "Lantern" }).uncheck();
  await expectAccessible(page);
  await button(page, "Block address 203.0.113.9 in 10 accounts").click();
  await expect(toasts(page)).toContainText("and 6 more");
  await expect(rows(page)).toHaveText([new RegExp(`203.0.113.9.*${second.name}`)]);
  await toasts(page).getByRole("link", { name: "Receipt" }).click();
  const targets = page.getByRole("list", { name: "Targets" }).getByRole("listitem");
  await expect(targets.filter({ hasText: "Confirmed" })).toHaveCount(10);
  for (const { name } of [...managed, { name: "Northmill" }]) {
    await expect(targets.getByText(name, { exact: true }).first()).toBeVisible();
  }
});

test("an incident's address is also blocked in another account", async ({ page, start }) => {
  const block = { command: "blockAddress", parameters: { address: "198.51.100.7" } };
  const entities = { fw: { type: "appliance", name: "Edge", recommendedActions: [block] } };
  await start({
    secondAccount: true,
    incidents: [{ id: "a", entities }],
    at: inPanel("a"),
  });

  await button(page, "Block address…").click();
  await dialog(page).getByRole("checkbox", { name: "Harbour" }).check();
  await expect(dialog(page).getByRole("status")).toHaveText(
    /^The block in Northmill is sent at once\. In 1 other account it will wait for an admin/,
  );
  await button(page, "Block address 198.51.100.7 in 2 accounts").click();
  await expect(toasts(page)).toContainText("In Harbour");

  await page.goto(new URL("/operations", page.url()).href);
  await expect(rows(page)).toHaveText([/198.51.100.7.*Harbour/, /198.51.100.7.*Northmill/]);
  await expect(rows(page)).toContainText(["Waiting for approval", "Done"]);
});
