import type { Locator, Page } from "@playwright/test";
import type { Device } from "@/lib/model/devices/device";
import { expectAccessible } from "./axe";
import { listed } from "./device-dialogs";
import { expect, test } from "./fixtures";
import { field } from "./operations-screen";
import { button, dialog, panel, row, rows, searchBox, timeline, title, toasts } from "./screen";

async function tabTo(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 40; presses += 1) {
    if (await control.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
}

/** Searches, and goes to the first row. */
async function search(page: Page, q: string, first: string) {
  await page.keyboard.press("/");
  await expect(searchBox(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(q);
  await page.keyboard.press("Enter");
  await expect(rows(page).first()).toContainText(first);
  await page.keyboard.press("Escape");
  await page.keyboard.press("j");
  await expect(rows(page).first()).toBeFocused();
}

test("an analyst triages twenty incidents, contains the ransomware and hands it over, by keyboard", async ({
  page,
  context,
  browser,
  ownDemo: url,
}) => {
  test.setTimeout(300_000);
  const { keyboard } = page;
  const api = async (path: string) => (await page.request.get(`${url}/api/v1${path}`)).json();
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(url);
  await tabTo(page, button(page, /^Analyst/));
  await keyboard.press("Enter");
  await expect(rows(page).first()).toContainText("Critical 10");
  for (const list of ["/incidents", "/devices", "/events"])
    await expect
      .poll(() => api(`${list}?limit=1`), { timeout: 200_000 })
      .toMatchObject({ incomplete: [] });

  await test.step("triage twenty", async () => {
    const began = new Date().toISOString();
    await search(page, "-status:closed severity:low", "Low");
    await keyboard.press("Enter");
    for (let position = 1; position <= 20; position += 1) {
      await expect(panel(page)).toContainText(new RegExp(`(?<!\\d)${position} of \\d`));
      await expect(button(page, "Close")).toBeVisible();
      await keyboard.type(position % 2 ? "ae2" : "ae3");
    }
    await expect(panel(page)).toContainText("21 of ");
    await keyboard.press("Escape");

    const triaged = () => api(`/incidents?q=assignee:me closedAfter:${began}`);
    await expect.poll(triaged).toMatchObject({ total: 20 });
    const dispositions = [];
    for (const { account, id } of (await triaged()).items) {
      // Read from the upstream, and not from the mirror.
      const { status, stale, comments } = await api(`/accounts/${account}/incidents/${id}`);
      expect({ status, stale }).toEqual({ status: "closed", stale: false });
      dispositions.push(comments.at(-1).disposition);
    }
    expect(dispositions.sort()).toEqual([
      ...Array(10).fill("benign"),
      ...Array(10).fill("falsePositive"),
    ]);
  });

  await test.step("contain the ransomware", async () => {
    await search(page, "mass file encryption", "Ransomware");
    await keyboard.press("i");
    for (const name of ["Widen to the 3 other devices", "Stop process", "Delete file"]) {
      await tabTo(page, dialog(page).getByLabel(name));
      await keyboard.press("Space");
    }
    await expect(listed(page)).toHaveText([
      /FIN-LT-014.*This incident/,
      /SRV-FILE-02.*Hash in 1 incident, 1 event.*Server/,
      /FIN-LT-022.*Offline/,
      /FIN-WS-008/,
    ]);
    await expect(dialog(page)).toContainText(
      "The rest will wait for an admin. Isolate and scan 1 device. It isolates a server.",
    );
    await tabTo(page, field(page, "Reason"));
    await keyboard.insertText("Ransomware is spreading in Finance");
    await keyboard.press("Enter");
    await expect(
      button(page, "Isolate and scan 3 devices, run 2 actions now, request the rest"),
    ).toBeDisabled();
    await expectAccessible(page);
    await keyboard.press("Tab");
    await keyboard.press("Tab");
    await keyboard.type("4\n");
    await expect(toasts(page)).toContainText("Nothing is sent yet.");
    await expect(row(page, "Ransomware: mass file encryption")).toBeFocused();
    await keyboard.press("Enter");
    await expect(timeline(page)).toContainText("Containment Waiting for approval");
    await expect(row(page, "Ransomware: mass file encryption")).toContainText("Isolated");
  });

  await test.step("an admin approves", async () => {
    const cutOff = async () => {
      const { items } = await api("/devices?q=host:FIN-*,SRV-FILE-02 isolation:isolated,isolating");
      return items.flatMap(({ hostName, isolation, isolationRecord }: Device) =>
        isolationRecord ? `${hostName} ${isolation}` : [],
      );
    };
    expect((await cutOff()).sort()).toEqual([
      "FIN-LT-014 isolated",
      "FIN-LT-022 isolating",
      "FIN-WS-008 isolated",
    ]);
    const admin = await browser.newPage();
    await admin.goto(url);
    await button(admin, /^Admin/).click();
    await admin.getByRole("link", { name: /^Operations/ }).click();
    await row(admin, "Isolate and scan 1 device").click();
    await button(admin, "Approve…").click();
    await expect(listed(admin, "Steps")).toHaveText([
      /^Isolate 1 device.*SRV-FILE-02: This is a server/,
      /^Scan 1 device/,
    ]);
    await button(admin, "Approve and send").click();
    await expect(dialog(admin)).toBeHidden();
    await admin.close();

    await expect(steps).toHaveText([
      /^Isolate 3 devices Not yet confirmed\s*Sent: FIN-LT-022Confirmed: /,
      /^Stop process on FIN-LT-014 Done/,
      /^Delete file on FIN-LT-014 Done/,
      /^Scan 3 devices Started/,
      /^Isolate 1 device Done/,
      /^Scan 1 device Started/,
    ]);
    await expect(timeline(page).getByText("Ransomware is spreading in Finance")).toHaveCount(2);
    expect((await cutOff()).sort()).toEqual([
      "FIN-LT-014 isolated",
      "FIN-LT-022 isolating",
      "FIN-WS-008 isolated",
      "SRV-FILE-02 isolated",
    ]);
  });

  await test.step("hand it over", async () => {
    await expect(title(page).first()).toHaveText("Ransomware: mass file encryption");
    await keyboard.press("c");
    await keyboard.insertText("FIN-LT-022 is offline. Check that it is isolated when it is back.");
    await keyboard.press("Control+Enter");
    await expect(timeline(page)).toContainText("Check that it is isolated");
    await keyboard.press("Escape");
    await tabTo(page, button(page, "More actions"));
    await keyboard.press("Enter");
    await expect(page.getByRole("menuitem", { name: "New action…" })).toBeFocused();
    await keyboard.type("Cop");
    await expect(page.getByRole("menuitem", { name: "Copy as Markdown" })).toBeFocused();
    await keyboard.press("Enter");
    await expect(toasts(page)).toContainText("Copied: incident report");

    const report = await page.evaluate(() => navigator.clipboard.readText());
    for (const part of [
      "Ransomware: mass file encryption",
      "Isolate 3 devices",
      "Delete file on FIN-LT-014",
      "admin@corp.example",
      "Check that it is isolated when it is back",
    ])
      expect(report).toContain(part);
  });
});
