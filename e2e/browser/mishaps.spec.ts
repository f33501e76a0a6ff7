import { join } from "node:path";
import type { Page } from "@playwright/test";
import { openSqlite } from "@/lib/db/engine/open-sqlite";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, inPanel, northmill, test as base } from "./fixtures";
import { button, commentBox, dialog, panel, rows, title } from "./screen";
import { lateScripts } from "./slow-link";

// React logs each crash that it catches, and here they are the point. One that escapes still fails.
const test = base.extend({
  cleanPage: async ({ page }, use) => {
    const escaped: string[] = [];
    page.on("pageerror", ({ message }) => escaped.push(message));
    await use();
    // A page that the server could not draw is reported as well, without its message.
    expect(escaped.filter((message) => !/Server Components|#4(19|41)/.test(message))).toEqual([]);
  },
});

const id = "0b7e1c52-9d3a-4f60-8c11-5a2e7d94b3f8";
const heading = (page: Page, name: string) => page.getByRole("heading", { name });
const navigation = (page: Page) => page.getByRole("navigation", { name: "Main" });

/** Answers a function that mends the answers again. */
async function spoil(page: Page, url: RegExp, sound: string, malformed: string) {
  await page.route(url, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll(sound, malformed) });
  });
  return () => page.unrouteAll({ behavior: "wait" });
}

/** Half of a character: it passes for text, and throws as soon as it is put in a link. */
const spoilDeviceId = (page: Page, url: RegExp) => spoil(page, url, '"pc"', '"\\ud800"');

test("a wrong URL or a crash leaves the rest standing, and loses no draft", async ({
  page,
  start,
}) => {
  const entities = { pc: { type: "endpoint", name: "FIN-LT-014" } };
  const parapet = await start({
    sqlite: true,
    incidents: [
      { id, summary: "Loader", threatScore: 10, entities },
      { id: "b", summary: "Beacon", threatScore: 5 },
    ],
    before: (upstream) => upstream.addDevice({ device_id: "pc", host_name: "FIN-LT-014" }),
  });
  await openWhenRead(page, parapet, inPanel(id));
  await commentBox(page).fill("Half a thought");

  await test.step("a wrong URL", async () => {
    expect((await page.goto(`${parapet.url}/incident/${id}`))?.status()).toBe(404);
    await expect(heading(page, "There is no such page")).toBeVisible();
    await expect(navigation(page)).toBeVisible();
    await expect(page.getByRole("link", { name: "Go to Incidents" })).toBeVisible();
    await expectAccessible(page);
    await button(page, "Search for its id").click();
    await page.getByRole("option", { name: /^Loader/ }).click();
    await expect(commentBox(page)).toHaveValue("Half a thought");
  });

  await test.step("a side panel", async () => {
    const mend = await spoilDeviceId(
      page,
      new RegExp(`/v1/accounts/${northmill}/incidents/${id}(\\?|$)`),
    );
    await page.goto(parapet.url + inPanel(id));
    await expect(panel(page)).toContainText("This panel could not be shown");
    await expect(rows(page)).toHaveCount(2);
    await expectAccessible(page);
    await page.keyboard.press("j");
    await expect(title(page)).toHaveText("Beacon");
    await page.keyboard.press("k");
    await expect(panel(page)).toContainText("This panel could not be shown");
    await mend();
    await button(page, "Try again").click();
    await expect(commentBox(page)).toHaveValue("Half a thought");
  });

  await test.step("a dashboard's card", async () => {
    const mend = await spoilDeviceId(page, /\/v1\/overview/);
    await navigation(page).getByRole("link", { name: "Overview" }).click();
    const card = section(page, "Most affected devices");
    await expect(card).toContainText("This card could not be shown");
    await expect(page.getByText(/could not be shown/)).toHaveCount(1);
    await mend();
    await card.getByRole("button", { name: "Try again" }).click();
    await expect(card).toContainText("FIN-LT-014");
  });

  await test.step("a dialog, whose part could not be fetched", async () => {
    await page.route(await lateScripts(page, `${parapet.url}/incidents`), (route) => route.abort());
    await page.goto(`${parapet.url}/incidents`);
    await rows(page).first().waitFor();
    await page.keyboard.press("Control+k");
    await expect(dialog(page)).toContainText("This dialog could not be shown");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await button(page, "Try again").click();
    await expect(page.getByRole("option", { name: "Incidents" })).toBeVisible();
  });

  await test.step("a page", async () => {
    const mend = await spoil(page, /\/v1\/me$/, '"local"', '"Nowhere/Land"');
    // The person is read again when the accounts seem to have changed.
    await spoil(page, /\/v1\/revisions$/, '"accounts":', '"accounts":1');
    await page.goto(`${parapet.url}/devices`);
    await expect(heading(page, "This page could not be shown")).toBeVisible();
    await expect(navigation(page)).toBeVisible();
    await expectAccessible(page);
    await mend();
    await button(page, "Try again").click();
    await expect(rows(page)).toHaveText([/FIN-LT-014/]);
  });

  await test.step("the shell itself, when the database fails", async () => {
    const db = openSqlite(join(parapet.place.folder, "data", "parapet.db"));
    db.exec("alter table credentials rename to mislaid");
    await page.goto(parapet.url + inPanel(id));
    await expect(page.getByRole("main")).toContainText(/run parapet doctor and look for \d+/);
    await expectAccessible(page);
    db.exec("alter table mislaid rename to credentials").close();
    await button(page, "Try again").click();
    await expect(commentBox(page)).toHaveValue("Half a thought");
  });
});

test("a containment whose script fails says so in its dialog, and the queue stays", async ({
  page,
  start,
}) => {
  const { url } = await start({ incidents: [{ summary: "Alpha" }], at: "/api/health" });
  await page.route(await lateScripts(page, `${url}/incidents`), (route) => route.abort());
  await page.goto(`${url}/incidents`);
  await expect(rows(page)).toHaveCount(1);

  await page.keyboard.type("ji");
  await expect(dialog(page)).toContainText("This dialog could not be shown");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await button(page, "Try again").click();
  await button(page, "Cancel").click();
  await expect(rows(page)).toBeFocused();
});
