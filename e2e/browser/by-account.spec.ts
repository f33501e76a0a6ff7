import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { expect, harbour, test } from "./fixtures";
import { takeSecret } from "./people-screen";
import { button, choose, dialog, field, rows, timeline, title } from "./screen";

test("a list with no groups of its own is grouped by account, and suggests accounts", async ({
  page,
  start,
}) => {
  await start({
    secondAccount: true,
    at: "/devices",
    before: async (upstream) => {
      for (const host_name of ["MILL-1", "MILL-2"]) await upstream.addDevice({ host_name });
      await upstream.addDevice({ host_name: "QUAY-1", account: harbour });
    },
  });
  const box = page.getByRole("combobox", { name: "Search devices" });

  await button(page, "Group").click();
  await page.getByRole("menuitemradio", { name: "Account" }).click();
  const groups = rows(page);
  await expect(groups).toHaveText(["Northmill2", "Harbour1"]);
  await groups.last().click();

  await expect(box).toHaveValue("account:Harbour");
  await expect(rows(page)).toHaveText([/QUAY-1/]);
  await box.fill("account:no");
  await page.getByRole("option", { name: /^Northmill/ }).click();
  await expect(rows(page)).toHaveText([/MILL-1/, /MILL-2/]);

  await page.keyboard.press("Control+k");
  await dialog(page).getByRole("combobox").fill("account:harbour");
  await expect(dialog(page)).toContainText("QUAY-1");
  await expect(dialog(page)).not.toContainText("MILL-1");
});

test("a token is made read-only and for one account, and its row says so", async ({
  page,
  start,
}) => {
  const parapet = await start({ secondAccount: true, at: "/settings" });

  await button(page, "New token").click();
  await field(page, "Name").fill("SIEM");
  await field(page, "Read-only").check();
  await field(page, "Limit to some accounts").check();
  await button(page, "Create token").click();
  await expect(dialog(page).getByRole("alert")).toHaveText("The token needs at least one account.");
  await field(page, "Harbour").check();
  await expectAccessible(page);
  await button(page, "Create token").click();
  const api = apiClient(parapet, await takeSecret(page, "Token"));

  await expect(page.getByRole("row", { name: /SIEM/ })).toContainText("Read-onlyOnly Harbour");
  expect((await api("/me")).json.scope).toEqual([harbour]);
  expect((await api("/sync", { method: "POST" })).status).toBe(403);
});

test("a screen says WatchGuard only while all that it shows is on such a connection", async ({
  page,
  start,
}) => {
  const { url, upstream } = await start({
    secondAccount: true,
    incidents: [{ id: "a", account: harbour, summary: "Mail from the vendor" }],
    at: `/incidents?open=${harbour}/a`,
  });
  await expect(timeline(page)).toContainText("Detected");
  await upstream.changeIncident({ account: harbour, id: "a" }, { status: "closed" });
  await expect(timeline(page)).toContainText("Closed at WatchGuard");
  await expect(title(page)).toHaveText("Mail from the vendor");

  await page.goto(`${url}/tasks`);
  await expect(page.getByText("Tasks from the vendor’s console")).toBeVisible();
  await choose(page, /^Account:/, "Harbour");
  await expect(page.getByText("Tasks from WatchGuard’s console")).toBeVisible();
  await choose(page, /^Account:/, "Northmill");
  await expect(page.getByText("Tasks from the vendor’s console")).toBeVisible();
});
