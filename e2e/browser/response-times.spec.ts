import { expectAccessible } from "./axe";
import { expect, northmill, test } from "./fixtures";
import { button, row } from "./screen";

test("a lead reads the response times, opens what was missed, and checks the licences", async ({
  page,
  start,
}) => {
  const { upstream, url, tokens } = await start({
    at: "/reports/response-times",
    secondAccount: true,
  });
  await expect(page.getByText("No incident with a clock")).toBeVisible();
  // An incident from long before the account was connected would get no clock.
  const profile = await fetch(`${url}/api/v1/accounts/${northmill}/profile`, {
    method: "PATCH",
    headers: { Authorization: `Bearer ${tokens.admin}`, "Content-Type": "application/json" },
    body: JSON.stringify({ targets: { critical: { acknowledgeMinutes: 2 } } }),
  });
  expect(profile.status).toBe(200);
  const timestamp = new Date(Date.now() - 5 * 60_000).toISOString();
  await upstream.addIncident({ threatScore: 10, timestamp, summary: "Waiting too long" });
  await upstream.addIncident({ threatScore: 7, timestamp, status: "closed" });
  const counted = async () =>
    (await page.request.get(new URL("/api/v1/incidents?q=-clock:none", page.url()).href)).json();
  await expect.poll(counted).toMatchObject({ total: 2 });
  await button(page, "Refresh").click();
  await expect(page.getByRole("link", { name: "Incidents: 2" }).last()).toBeVisible();

  await button(page, "By account").click();
  await page.getByRole("menuitemradio", { name: "By severity" }).click();
  await button(page, "7 days").click();
  await page.getByText("The trend as a table").click();
  await expect(page.getByRole("table", { name: "By day" }).getByRole("row")).toHaveCount(8);
  await expectAccessible(page);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  expect((await saving).suggestedFilename()).toMatch(/^response-times-by-severity-/);

  const table = page.getByRole("table", { name: "By severity" });
  await table.getByRole("link", { name: "Missed a target: 1" }).click();
  await expect(row(page, "Waiting too long")).toBeVisible();

  await page.goBack();
  await page.getByRole("link", { name: "Licences" }).click();
  await row(page, "Northmill").click();
  await expect(page.getByRole("region", { name: "Licence", exact: true })).toContainText("of 250");
  await expectAccessible(page);
});
