import { expectAccessible } from "./axe";
import { expect, inPanel, test } from "./fixtures";
import { button, dialog, field, panel, row } from "./screen";

const hash = "9f2c4b7a1d8e4f60a3b5c7d9e1f20384";
const advisory = `The loader arrives as invoice.zip, and has the MD5 ${hash}.
It calls evil[.]example, spare[.]example, 198.51.100[.]7 and 10.2.0.14.`;

test("an advisory is pasted, shows who is affected, and marks the next incident once it is watched", async ({
  page,
  start,
}) => {
  const parapet = await start({
    incidents: [
      { summary: "Loader ran", threatDetails: { md5: hash } },
      { summary: "Unrelated", threatDetails: { domain: "notevil.example" } },
    ],
  });
  const tick = (name: string) => page.getByRole("checkbox", { name, exact: true });

  await expect(row(page, "Loader ran")).toBeVisible();
  await page.keyboard.press("Control+k");
  await dialog(page).getByRole("combobox").fill(advisory.replace("\n", " "));
  await page.getByRole("option", { name: "Sweep for these indicators" }).click();
  await expect(tick("evil.example")).toBeChecked();
  await expect(tick("10.2.0.14")).not.toBeChecked();
  await tick("spare.example").click();
  await expectAccessible(page);

  await page.reload();
  await expect(tick("spare.example")).not.toBeChecked();
  await button(page, /^Sweep for/).click();
  const records = page.getByRole("list", { name: "Records" }).getByRole("link");
  await expect(records).toHaveText(["Loader ran"]);
  await expect(page.getByText(/^1 of \d indicators matched 1 incident\./)).toBeVisible();
  await expectAccessible(page);

  await records.click();
  await expect(page.getByRole("heading", { name: "Loader ran" })).toBeVisible();
  await page.goBack();
  await button(page, "Keep watching…").click();
  await expect(dialog(page)).toContainText("In 90 days.");
  await field(page, "Name").fill("Invoice loader");
  await button(page, /^Watch \d indicators/).click();
  await expect(page.getByRole("heading", { name: "Invoice loader" })).toBeVisible();

  await button(page, "Edit…").click();
  await tick(hash).click();
  await dialog(page).getByLabel("More indicators").fill("late[.]example");
  await button(page, "Add to the list").click();
  await expect(tick("late.example")).toBeChecked();
  await button(page, "Save").click();
  await expect(page.getByRole("heading", { name: /^Not in detections since/ })).toBeVisible();

  await parapet.upstream.addIncident({
    id: "next",
    summary: "Beacon",
    timestamp: new Date().toISOString(),
    threatDetails: { url: "https://cdn.late.example/ping" },
  });
  await expect(page.getByText(/^1 of \d indicators matched 1 incident\./)).toBeVisible();
  await page.goto(parapet.url + inPanel("next"));
  await expect(panel(page).getByRole("list", { name: "Watchlists" })).toHaveText(
    "On the watchlist Invoice loader late.example",
  );
});
