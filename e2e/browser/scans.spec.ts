import { expectAccessible } from "./axe";
import { actOnAll, choice, listed, named, openDevices, tickBox } from "./device-dialogs";
import { expect, inPanel, northmill, ref, test } from "./fixtures";
import { field, link, ransomware } from "./operations-screen";
import { button, dialog, toasts } from "./screen";

test("a selection is scanned with its options, and the receipt names what was left out", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevice(named("WS-1"));
      await upstream.addDevice(named("WS-AWAY"), { offline: true });
      await upstream.addDevice(named("WS-LEFT"));
      await upstream.setQuirks({ unprocessedDevices: ["WS-LEFT"] });
    },
  });
  await openDevices(page, parapet);
  await actOnAll(page, "Scan…");
  await expect(dialog(page)).toContainText("1 device. The scan waits up to 7 days for it.");

  await choice(page, "What to scan").selectOption("Specified items");
  await button(page, "Scan 3 devices").click();
  const items = field(page, "Files and folders (one a line)");
  await expect(items).toHaveAccessibleDescription("This needs at least one file or folder.");
  await expect(items).toBeFocused();
  await items.fill("C:\\Users\nD:\\");
  await dialog(page).getByText("Detection, exclusions, task name").click();
  await tickBox(page, "Scan compressed files").click();
  await field(page, "Excluded extensions (one a line)").fill("iso");
  await expectAccessible(page);
  await button(page, "Scan 3 devices").dblclick();

  await toasts(page).getByRole("link", { name: "Receipt" }).click();
  await expect(page.getByRole("main")).toContainText("1 device was left out: WS-LEFT");
  await expect(page.getByRole("main")).toContainText(
    "Compressed filesSkippedExcluded extensionsiso",
  );
  const scans = await parapet.upstream.scans();
  expect(scans).toMatchObject([
    {
      body: {
        specified_items_to_scan: ["C:\\Users", "D:\\"],
        scan_compressed_files: false,
        extensions_to_exclude: ["iso"],
      },
    },
  ]);
  await expect(link(page, /^Follow the task/)).toHaveAttribute(
    "href",
    `/tasks/${northmill}/scan/${scans[0]?.taskId}`,
  );
});

test("a scan from an incident shows on its device, and before the release", async ({
  page,
  start,
}) => {
  await page.clock.install();
  const parapet = await start({
    as: "admin",
    incidents: [ransomware],
    before: async (upstream) => {
      await upstream.addDevice(named("FIN-LT-014"));
      await upstream.setScanOutcome(ref("FIN-LT-014"), { detections: 2 });
    },
  });
  const devicePage = `/devices/${northmill}/FIN-LT-014`;
  await openDevices(page, parapet, devicePage);
  await button(page, "Isolate…").click();
  await field(page, "Reason").fill("Ransomware");
  await button(page, "Isolate 1 device").click();
  await expect(page.getByRole("region", { name: "Isolation" })).toContainText("Ransomware");
  await button(page, "Release…").click();
  await expect(listed(page)).toContainText("No scan from Parapet since its isolation");

  await page.goto(parapet.url + inPanel("a"));
  await button(page, "Scan…").click();
  await expect(dialog(page).getByRole("region", { name: "Targets" })).toContainText("FIN-LT-014");
  await expect(button(page, "Scan 1 device")).toBeDisabled();
  await tickBox(page, /^FIN-LT-014 is the device that I mean/).click();
  await button(page, "Scan 1 device").click();
  await expect(dialog(page)).toHaveCount(0);

  await page.goto(parapet.url + devicePage);
  const scans = page
    .getByRole("list", { name: "Timeline" })
    .getByRole("listitem")
    .filter({ hasText: "Scan from Parapet" });
  await expect(async () => {
    await page.clock.fastForward("00:15");
    await expect(scans).toContainText("2 detections", { timeout: 1_000 });
  }).toPass();
  await expect(scans.getByRole("link")).toHaveAttribute("href", /\/scan\/.+\/jobs\/.+/);
  await button(page, "Release…").click();
  await expect(listed(page)).toContainText("Scan since its isolation: 2 detections");
});
