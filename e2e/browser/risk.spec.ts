import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, openAs, test } from "./fixtures";
import { link } from "./operations-screen";
import { button, choose, dialog, row, rows, toasts } from "./screen";

test("a level or a factor opens its devices, and saving a setting leaves the others alone", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    before: async (upstream) => {
      await upstream.changeRiskSetting(60, { severity: 40 });
      await upstream.changeRiskSetting(140, { severity: 20 });
      await upstream.changeRiskSetting(180, { supported: false });
      await upstream.setFactors(await upstream.addDevice({ host_name: "SRV", type: 3 }), [60, 140]);
      await upstream.setFactors(await upstream.addDevice({ host_name: "DESK" }), [140]);
      await upstream.addPatch(await upstream.addDevice({ host_name: "FINE" }), {
        patch_name: "Reader 2",
        patch_criticality: 202,
        patch_cve_ids: ["CVE-2099-1001"],
      });
    },
  });
  const { upstream } = parapet;
  const exclusions = "Folder, file and extension exclusions";

  await test.step("the figures", async () => {
    await openWhenRead(page, parapet, "/risk");
    await expect(section(page, "Devices to fix first").getByRole("rowheader")).toHaveText([
      "SRV",
      "DESK",
    ]);
    const trend = section(page, "Devices at risk, by day");
    await button(page, "7 days").click();
    await expect(trend.getByRole("rowheader"), "today, and seven days before").toHaveCount(8);
    await expect(trend.locator(".recharts-line")).toHaveCount(3);

    await link(page, `${exclusions}: 2`).click();
    await expect(rows(page)).toHaveText([/DESK.*Medium/, /SRV.*Critical/]);
    await page.getByRole("columnheader", { name: "Risk" }).getByRole("button").click();
    await expect(rows(page)).toHaveText([/SRV/, /DESK/]);
    await row(page, "SRV").click();
    await expect(section(page, "Risk").getByRole("listitem")).toHaveText([
      /^Anti-tamper protection disabled Critical.*Assign a configuration that has it on\.$/,
      /^Folder, file and extension exclusions Medium/,
    ]);

    await link(page, "Risk").click();
    await link(page, "No risk 1").click();
    await expect(rows(page)).toHaveText([/FINE/]);
    await page.goBack();
    await choose(page, "All types", "Server");
    await expect(link(page, "Medium 0")).toBeVisible();
    await expect(trend).toContainText("The trend is for all devices");
    await expect(section(page, "Devices by risk level")).not.toContainText(" on ");
    await link(page, `${exclusions}: 1`).click();
    await expect(rows(page)).toHaveText([/SRV/]);
  });

  await test.step("a risk is accepted, and comes back", async () => {
    await page.goto(`${parapet.url}/risk/fixes`);
    await expect(rows(page)).toHaveText([
      /Turn on anti-tamper protection.*Critical, on 1 device \(1 server\)/,
      /Install Reader 2.*High, on 1 device\. Whether it is exploited is not known/,
      /Narrow the folder.*Medium, on 2 devices/,
    ]);
    await row(page, "Reader 2").getByText("Install Reader 2").click();
    await button(page, "Accept the risk…").click();
    await dialog(page).getByLabel("Reason").fill("Replaced in spring");
    await button(page, "Accept the risk").click();
    await expect(dialog(page).getByRole("alert")).toHaveText("The end is required.");
    await expectAccessible(page);
    await dialog(page).getByLabel("Until").fill("2099-03-31");
    await button(page, "Accept the risk").click();
    await expect(page.getByText("This is no longer on the list")).toBeVisible();

    await link(page, "Accepted risks").click();
    await expect(rows(page)).toHaveText([/Reader 2.*Replaced in spring.*admin@.*31 Mar 2099/]);
    await rows(page).click();
    await link(page, "See its devices").click();
    await expect(rows(page)).toHaveText([/FINE/]);
    await page.getByRole("link", { name: "By patch" }).click();
    await expect(rows(page)).toHaveText([/Accepted.*Reader 2|Reader 2.*Accepted/]);

    await page.goto(`${parapet.url}/risk/accepted`);
    await rows(page).click();
    await button(page, "End now").click();
    await expect(page.getByText("This risk is no longer accepted")).toBeVisible();
    await expectAccessible(page);
    await link(page, "Fix first").click();
    await row(page, "Reader 2").getByText("Install Reader 2").click();
    await link(page, "Open 1 device").click();
    await expect(rows(page)).toHaveText([/FINE/]);
  });

  const factor = (name: string) => page.getByRole("group", { name, exact: true });
  const days = page.getByLabel("Days allowed to install a patch");

  await test.step("the settings", async () => {
    await link(page, "Risk").click();
    await link(page, "Risk settings").click();
    await expect(page.getByRole("checkbox")).toHaveCount(18);
    const unsupported = factor("Network attack protection off or in Audit mode");
    await expect(unsupported).toContainText("product does not have it");
    await expect(unsupported.getByRole("checkbox")).toBeDisabled();

    await factor(exclusions).getByLabel("Severity").selectOption("High");
    await days.fill("soon");
    await button(page, "Save…").click();
    await expect(days).toBeFocused();
    await expect(days).toHaveAccessibleDescription("It must be a whole number of days.");
    await expectAccessible(page);
    await days.fill("14");

    await upstream.changeRiskSetting(120, { enable: false });
    await upstream.setQuirks({ refuseRiskUpdate: true });
    await button(page, "Save…").click();
    await expect(dialog(page).getByRole("row")).toHaveText([
      "SettingBeforeAfter",
      `${exclusions} SeverityMediumHigh`,
      "Critical patches pending Days allowed to install a patch30 days14 days",
    ]);
    await button(page, "Save 2 changes").click();
    await expect(dialog(page).getByRole("alert")).toBeVisible();
    await expectAccessible(page);
    await button(page, "Back").click();
    await expect(days).toHaveValue("14");
    await expect(page.getByLabel("Anti-phishing disabled").getByRole("checkbox")).not.toBeChecked();

    await upstream.setQuirks({ refuseRiskUpdate: false });
    await button(page, "Save…").click();
    await expect(dialog(page)).toBeVisible();
    await upstream.changeRiskSetting(140, { enable: false });
    await button(page, "Save 2 changes").click();
    await expect(toasts(page)).toContainText("saved");
    await expect(page.getByText("No unsaved change")).toBeVisible();
    expect(await upstream.riskSettings()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ factor: 120, enable: false }),
        expect.objectContaining({ factor: 140, enable: false, severity: 30 }),
        expect.objectContaining({ factor: 160, enable: true, threshold: 14 }),
      ]),
    );

    await openAs(page, "analyst", page.url());
    await expect(days).toHaveValue("14");
    await expect(days).toBeDisabled();
    await expect(button(page, "Save…")).toBeHidden();
  });
});
