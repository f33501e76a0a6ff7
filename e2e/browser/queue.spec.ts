import { daysAgo } from "@/testing/times";
import { expect, harbour, test } from "./fixtures";
import { button, exported, facet, mainAlert, row, rows, search, searchBox, title } from "./screen";

const longAgo = daysAgo(200);
const incidents = [
  { summary: "Adware removed", threatScore: 2, remediated: true, timestamp: longAgo },
  { summary: "Ransomware", threatScore: 10, remediated: false, threatMetadata: ["203.0.113.57"] },
  { summary: "Beacon", threatScore: 7, status: "viewed", category: "ips" },
  { summary: "Settled", threatScore: 9, status: "closed" },
];

test.use({ timezoneId: "Asia/Tokyo" });

test("the queue opens on all that is open, worst first, and is searched", async ({
  page,
  start,
}) => {
  await start({ incidents });
  await expect(rows(page)).toContainText(["Ransomware", "Beacon", "Adware removed"]);
  await expect(page.getByText(/^3 open · updated \d+ s ago$/)).toBeVisible();
  await expect(page.getByRole("link", { name: "Incidents 3 open" })).toBeVisible();
  await expect(row(page, "Adware").getByRole("gridcell", { name: "Yes" })).toBeVisible();
  await expect(
    row(page, "Ransom").getByRole("gridcell", { name: "No", exact: true }),
  ).toBeVisible();
  await expect(button(page, /^Account:/)).toHaveCount(0);

  await test.step("a defanged address finds the threat's metadata, without Enter", async () => {
    await searchBox(page).fill("203.0.113[.]57");
    await expect(rows(page)).toHaveText([/Ransomware/]);
  });

  await test.step("a bad search says why, and keeps the rows", async () => {
    await search(page, "sevrity:high");
    await expect(mainAlert(page)).toContainText('Did you mean "severity"?');
    await expect(searchBox(page)).toHaveAccessibleDescription(/Did you mean/);
    await expect(rows(page)).toHaveText([/Ransomware/]);
  });

  await test.step("fields and values are suggested", async () => {
    await searchBox(page).fill("cat");
    await page.getByRole("option", { name: "category:" }).click();
    await page.getByRole("option", { name: "ips" }).click();
    await expect(searchBox(page)).toHaveValue("category:ips ");
    await expect(rows(page)).toHaveText([/Beacon/]);
  });

  await test.step("an emptied search shows everything, also after a reload", async () => {
    await search(page, "nothing-like-this");
    await expect(page.getByRole("heading", { name: "No incidents match" })).toBeVisible();
    await button(page, "Show all incidents").click();
    await expect(page).toHaveURL(/\?q=$/);
    await page.reload();
    await expect(rows(page)).toHaveCount(4);
  });
});

test("facets count and filter, and the URL holds the whole view", async ({ page, start }) => {
  await start({ incidents });
  const values = page.getByRole("menuitemcheckbox");

  await facet(page, "Severity").click();
  await values.filter({ hasText: "Critical1" }).click();
  await values.filter({ hasText: "Low1" }).click();
  await page.keyboard.press("Escape");
  await expect(searchBox(page)).toHaveValue("-status:closed severity:critical,low");
  await expect(rows(page)).toHaveText([/Ransomware/, /Adware/]);

  await page.getByRole("columnheader").getByRole("button", { name: "Incident" }).click();
  await expect(rows(page)).toHaveText([/Adware/, /Ransomware/]);
  await row(page, "Ransomware").click();
  await expect(page).toHaveURL(/open=/);

  const secondTab = await page.context().newPage();
  await secondTab.goto(page.url());
  await expect(rows(secondTab)).toHaveText([/Adware/, /Ransomware/]);
  await expect(title(secondTab)).toHaveText("Ransomware");
  await secondTab.close();

  await page.goBack();
  await expect(title(page)).toHaveCount(0);
  await page.goBack();
  await expect(rows(page)).toHaveText([/Ransomware/, /Adware/]);

  await facet(page, "More").click();
  await page.getByRole("menuitem", { name: "Remediated" }).click();
  await values.filter({ hasText: "Yes" }).click();
  await expect(rows(page)).toHaveText([/Adware/]);
});

test("the account, the columns and the time zone outlast a reload", async ({ page, start }) => {
  const sunk = { summary: "Sunk", account: harbour, rule: "Rule-77", timestamp: longAgo };
  await start({ secondAccount: true, incidents: [{ summary: "Milled" }, sunk] });
  await expect(rows(page)).toHaveCount(2);

  await button(page, /^Account:/).click();
  await page.getByRole("option", { name: "Harbour" }).click();
  await button(page, "Columns").click();
  await page.getByRole("menuitemcheckbox", { name: "Rule" }).click();
  await page.keyboard.press("Escape");
  await button(page, "analyst@corp.example").click();
  const saved = page.waitForResponse("**/me/preferences");
  await page.getByRole("menuitemradio", { name: "UTC" }).click();
  await saved;

  await page.reload();
  await expect(rows(page)).toHaveText([/Sunk.*Rule-77/]);
  await expect(page.getByRole("link", { name: "Incidents 1 open" })).toBeVisible();
  await expect(rows(page).getByRole("time")).toHaveAttribute(
    "title",
    new RegExp(`, ${longAgo.slice(11, 19)} UTC$`),
  );
});

test("the CSV holds exactly what is filtered, and no formula", async ({ page, start }) => {
  await start({ incidents: [...incidents, { summary: "=Café()", threatScore: 8 }] });
  await search(page, "severity:high");
  await expect(rows(page)).toHaveCount(2);

  const records = await exported(page);
  expect(records.map(({ summary }) => summary)).toEqual(["'=Café()", "Beacon"]);
});

test("with no account connected, the queue says what to do", async ({ page, start }) => {
  const names = ["UPSTREAM_URL", "ACCOUNT_ID", "ACCESS_ID", "ACCESS_PASSWORD", "API_KEY"];
  const unset = [...names, "MFA_RESOURCE_ID"].map((name) => [`PARAPET_${name}`, ""]);
  await start({ as: "admin", env: Object.fromEntries(unset) });
  await expect(page.getByRole("heading", { name: "No account is connected" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Connect an account" })).toBeVisible();
});
