import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, northmill, test } from "./fixtures";
import { link } from "./operations-screen";
import {
  button,
  chooseFile,
  dialog,
  exported,
  row,
  rows,
  searchFor,
  tabOf,
  tickAll,
  title,
} from "./screen";

const cve = "CVE-2026-900001";

test("one search finds who lacks a fix or runs a version, and each count opens its rows", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    before: async (upstream) => {
      const laptop = await upstream.addDevice({ host_name: "FIN-LT-014" });
      const desktop = await upstream.addDevice({ host_name: "HR-WS-002" });
      const kiosk = await upstream.addDevice({ host_name: "KIOSK-7" });
      const fix = { patch_name: "Browser 120", patch_criticality: 201, patch_cve_ids: [cve] };
      await upstream.addPatch(laptop, fix);
      await upstream.addPatch(desktop, { ...fix, patch_installation_availability: 4 });
      await upstream.addPatch(laptop, { patch_name: "Reader 2" });
      await upstream.addPatch(kiosk, { patch_name: "Reader 2" });
      await upstream.addSoftware(laptop, { name: "Browser", version: "119.0.1" });
      await upstream.addSoftware(desktop, { name: "Browser", version: "119.0.1" });
      await upstream.addSoftware(kiosk, { name: "Browser", version: "120.0.4" });
    },
  });
  await openWhenRead(page, parapet, "/patches");
  await searchFor(page, "patches", cve);
  await expect(rows(page)).toHaveText([/Critical.*Browser 120/]);
  await row(page, "Browser 120").getByText("Browser 120").click();
  await expect(section(page, "Devices that lack it").getByRole("link")).toHaveText([
    /FIN-LT-014.*Ready to install/,
    /HR-WS-002.*Waiting for a restart/,
  ]);
  await expect(section(page, "Download")).toContainText("https://downloads.patches.example/");
  await expect(page.locator("a[href*='patches.example']")).toHaveCount(0);
  await expectAccessible(page);

  await tabOf(page, "Patches", "By CVE 1").click();
  await expect(rows(page)).toHaveText([/Not known/]);
  await link(page, "Open its settings").click();
  const upload = (list: object) => chooseFile(page, "list.json", JSON.stringify(list));
  const vulnerabilities = [{ cveID: cve, knownRansomwareCampaignUse: "Known" }];
  await upload({ dateReleased: "2026-03-02", vulnerabilities });
  await expect(page.getByText("Read 1 exploited flaw")).toBeVisible();
  await upload({ dateReleased: "2026-03-01", vulnerabilities });
  await expect(page.getByText("The file is older than the list in use.")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Replace the list with this file").click();
  await expect(page.getByText("1 Mar 2026")).toBeVisible();
  await link(page, "See the exploited CVEs").click();
  await expect(rows(page)).toHaveText([/Ransomware/]);
  await expect(page.getByText("CISA’s list of 1 Mar 2026")).toBeVisible();
  await rows(page).getByText(cve).click();
  await expect(section(page, "Patches that fix it")).toContainText("Browser 120");
  await expectAccessible(page);
  await rows(page).getByRole("link", { name: "2" }).click();
  await expect(rows(page)).toHaveText([/FIN-LT-014/, /HR-WS-002/]);
  expect(await exported(page)).toMatchObject([{ patches: "2" }, { patches: "1" }]);
  await tickAll(page).click();
  await button(page, "Reboot…").click();
  await expect(dialog(page).getByRole("button", { name: "Reboot 2 devices" })).toBeVisible();
  await page.keyboard.press("Escape");

  await row(page, "FIN-LT-014").getByRole("link", { name: "2" }).click();
  await expect(rows(page)).toHaveText([/Browser 120.*FIN-LT-014/, /Reader 2.*FIN-LT-014/]);
  // A patch has no device field, so that search stays behind.
  await tabOf(page, "Patches", "By patch").click();
  await expect(page).toHaveURL(`${parapet.url}/patches?account=${northmill}`);

  await link(page, "Software").click();
  await searchFor(page, "program versions", "browser 119.0");
  await expect(tabOf(page, "Software", "Installations 2")).toBeVisible();
  await rows(page).getByText("119.0.1").click();
  await expect(section(page, "Other versions").getByRole("link")).toHaveText([
    /120\.0\.4.*1 device/,
  ]);
  await expectAccessible(page);
  await link(page, "2 devices").click();
  await expect(rows(page)).toHaveText([/FIN-LT-014/, /HR-WS-002/]);

  await row(page, "HR-WS-002").click();
  await link(page, "HR-WS-002").click();
  await tabOf(page, "Device", "Software 1").click();
  await expect(rows(page)).toHaveText([/Browser.*119\.0\.1/]);
  await tabOf(page, "Device", "Patches 1").click();
  await expect(rows(page)).toHaveText([/Browser 120.*Waiting for a restart/]);
});

test("a product with no licence never reads as nothing missing", async ({ page, start }) => {
  const parapet = await start({
    at: "/patches/by-device",
    before: async (upstream) => {
      await upstream.addDevice({ device_id: "pc", host_name: "FIN-LT-014" });
      await upstream.setQuirks({ unlicensed: ["patches"] });
    },
  });
  await expect(title(page)).toHaveText("No access to patches");

  await page.goto(`${parapet.url}/devices?open=${northmill}/pc`);
  await expect(tabOf(page, "Its lists", "Software 0")).toBeVisible();
  await tabOf(page, "Its lists", "Patches —").click();
  await expect(title(page)).toHaveText("No access to patches");
  await tabOf(page, "Device", "Software").click();
  await expect(title(page)).toHaveText("No software is listed");
});

test.describe("west of UTC", () => {
  test.use({ timezoneId: "America/Los_Angeles" });

  test("an install date is its own day, and a device says that it is not being patched", async ({
    page,
    start,
  }) => {
    const parapet = await start({
      before: async (upstream) => {
        const device = await upstream.addDevice({ device_id: "pc", patch_management_status: 2 });
        await upstream.addSoftware(device, { installation_date: "2026-03-01T00:00:00" });
        await upstream.addPatch(device);
      },
    });
    await openWhenRead(page, parapet, `/devices/${northmill}/pc/software`);
    await expect(rows(page)).toHaveText([/1 Mar 2026/]);

    await page.goto(`${parapet.url}/devices/${northmill}/pc/patches`);
    await expect(rows(page)).toHaveText([/Patching: Disabled/]);
  });
});
