import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, harbour, inPanel, northmill, openAs, test } from "./fixtures";
import { commentBox, dialog, rows, title, toasts } from "./screen";
import { hold, lateScripts } from "./slow-link";

const md5 = "44d88612fea8a8f36de82e1278abb02f";
const id = "0b7e1c52-9d3a-4f60-8c11-5a2e7d94b3f8";
const cve = "CVE-2026-900001";

const box = (page: Page) => dialog(page).getByLabel("Search everywhere");
const status = (page: Page) => dialog(page).getByRole("status");
const option = (page: Page, name: string | RegExp) => page.getByRole("option", { name });
const selected = (page: Page) => page.getByRole("option", { selected: true });

async function expectGroups(page: Page, names: string[]) {
  await expect(status(page)).toContainText(/match/);
  await expect(dialog(page).getByRole("group")).toHaveCount(names.length);
  for (const [index, name] of names.entries()) {
    await expect(dialog(page).getByRole("group").nth(index)).toHaveAccessibleName(name);
  }
}

async function find(page: Page, text: string) {
  await page.keyboard.press("Control+k");
  await box(page).fill(text);
}

test("one box finds a value in every area, and one click searches for any value", async ({
  page,
  context,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    secondAccount: true,
    incidents: [
      {
        id: "a",
        summary: "Loader on FIN-LT-014",
        user: "mirela@corp.example",
        threatDetails: { md5, remoteIp: "10.1.1.1" },
      },
      { id, account: harbour, summary: "Beacon", threatDetails: { remoteIp: "10.1.1.12" } },
    ],
    before: async (upstream) => {
      const laptop = await upstream.addDevice({
        host_name: "FIN-LT-014",
        ip_address: "10.1.1.1",
        logged_on_users_list: ["CORP\\mirela"],
      });
      for (let count = 0; count < 6; count += 1) {
        await upstream.addEvent(laptop, 1, { item_name: "Trj/Loader", hash: md5 });
      }
      await upstream.addPatch(laptop, { patch_name: "Quillpad 120", patch_cve_ids: [cve] });
      await upstream.addSoftware(laptop, { name: "Quillpad", version: "119.0.1" });
    },
  });
  await openWhenRead(page, parapet, inPanel("a"));
  const threat = section(page, "Threat");
  const asked: string[] = [];
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (searchParams.get("limit") === "4") asked.push(pathname.replace("/api/v1", ""));
  });

  await test.step("a hash is copied without the Clipboard API, as on plain HTTP", async () => {
    await commentBox(page).waitFor();
    await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await threat.getByLabel("Copy MD5").click();
    await expect(toasts(page)).toContainText("Copied: MD5");
    await commentBox(page).press("ControlOrMeta+v");
    await expect(commentBox(page)).toHaveValue(md5);
  });

  await test.step("it is searched for only where a hash can be", async () => {
    await threat.getByLabel("Find MD5 everywhere").press("Enter");
    await expectGroups(page, ["Incidents · 1", "Events · 6"]);
    expect(asked).toEqual(["/incidents", "/events", "/operations"]);
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(threat.getByLabel("Find MD5 everywhere")).toBeFocused();
    await page.keyboard.press("Enter");
    await option(page, "List all 6 events").click();
    await expect(rows(page)).toHaveCount(6);
  });

  await test.step("an address is matched whole, and a user in any spelling", async () => {
    await find(page, "10[.]1[.]1[.]1");
    await expectGroups(page, ["Devices · 1", "Incidents · 1"]);
    await box(page).fill("10.1.1.0/28");
    await expectGroups(page, ["Devices · 1", "Incidents · 2"]);
    await box(page).fill(`${"0".repeat(32)}, ${md5}`);
    await expectGroups(page, ["Incidents · 1", "Events · 6"]);
    await box(page).fill("CORP\\mirela");
    await expectGroups(page, ["Helpdesk", "Incidents · 1", "Devices · 1"]);
    await box(page).fill("quillpad");
    await expectGroups(page, ["Patch catalogue · 1", "Software catalogue · 1", "Helpdesk"]);
    await box(page).fill("severty:high");
    await expect(status(page)).toContainText('there is no field "severty"');
    await expectAccessible(page);
    await box(page).fill(cve.toLowerCase());
    await expectGroups(page, ["CVEs · 1", "Patch catalogue · 1", "Devices that lack a fix · 1"]);
    await page.keyboard.press("Enter");
    await expect(section(page, "Patches that fix it")).toContainText("Quillpad 120");
  });

  await test.step("a failing area leaves the others, and a slow one moves nothing", async () => {
    await page.route(/\/v1\/unmanaged-devices\?/, (route) => route.abort());
    const release = await hold(page, /\/v1\/devices\?q=fin/);
    await find(page, "fin-lt");
    await expect(option(page, "List all 6 events")).toBeVisible();
    await expect(dialog(page).getByRole("alert")).toContainText("Could not search Unmanaged");
    await expect(selected(page)).toContainText("Loader on FIN-LT-014");
    const place = await selected(page).boundingBox();
    release();
    await expectGroups(page, ["Incidents · 1", "Events · 6", "Devices · 1", "Helpdesk"]);
    await expect(selected(page)).toContainText("Loader on FIN-LT-014");
    expect(await selected(page).boundingBox()).toEqual(place);
    await page.unrouteAll();
  });

  await test.step("it keeps to the account in force until asked", async () => {
    await page.goto(`${parapet.url}/incidents?account=${northmill}`);
    await rows(page).first().waitFor();
    await find(page, "beacon");
    await expect(status(page)).toContainText("No match in Northmill");
    await option(page, "Search all accounts").click();
    await expect(selected(page)).toContainText("Beacon");
  });

  await test.step("an id and Enter, before the palette has even loaded", async () => {
    const release = await hold(page, await lateScripts(page, page.url()));
    await page.reload();
    await rows(page).first().waitFor();
    await page.keyboard.press("Control+k");
    await page.keyboard.type(`${id}\n`);
    await expect(dialog(page).getByRole("textbox")).toHaveValue(id);
    release();
    await expect(page).toHaveURL(`${parapet.url}/incidents/${harbour}/${id}`);
    await expect(title(page)).toHaveText("Beacon");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });

  await test.step("the helpdesk is shown only what it may see", async () => {
    await context.clearCookies();
    await openAs(page, "helpdesk", `${parapet.url}/devices?account=${northmill}`);
    await rows(page).first().waitFor();
    asked.length = 0;
    await find(page, "standard");
    await option(page, "Look up the user standard").click();
    await expect(section(page, "User")).toContainText("standard");
    expect(asked).toEqual(["/devices", "/unmanaged-devices", "/mfa/grants"]);
    await page.keyboard.press("Control+k");
    await page.keyboard.type("ledg\n");
    await expect(page).toHaveURL(/\/helpdesk\/ledger/);
  });
});

test("the palette is fetched ahead of its key, but not before the rows", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "analyst", incidents: [{ summary: "Beacon" }] });
  // The first page has fetches of its own to make.
  await page.goto("about:blank");
  const scripts: string[] = [];
  page.on("request", (sent) => sent.resourceType() === "script" && scripts.push(sent.url()));
  const isPalette = async (url: string) => (await (await fetch(url)).text()).includes("cmdk-input");
  const hasPalette = async () => (await Promise.all(scripts.map(isPalette))).includes(true);
  const release = await hold(page, /\/v1\/incidents\?/);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);

  const asked = page.waitForRequest(/\/v1\/incidents\?/);
  await page.goto(`${parapet.url}/incidents`);
  await asked;
  await page.clock.runFor(5_000);
  // A round trip, by which any script that was asked for has been seen.
  await page.evaluate(() => fetch("/api/health"));
  expect(await hasPalette()).toBe(false);

  release();
  await page.clock.resume();
  await expect(rows(page)).toHaveText([/Beacon/]);
  await expect.poll(hasPalette).toBe(true);
});
