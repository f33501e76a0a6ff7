import { readFileSync } from "node:fs";
import { apiClient } from "@/testing/api-client";
import { png } from "@/testing/logos";
import { pdfText } from "@/testing/pdf";
import { expect, test } from "./fixtures";
import { button, chooseFile, field, mainAlert, toasts } from "./screen";

test("an admin sets the name and logo, and a case's PDF has them", async ({ page, start }) => {
  const parapet = await start({ as: "admin", at: "/settings/branding" });
  const admin = apiClient(parapet, parapet.tokens.admin);
  const choose = (bytes: Uint8Array) => chooseFile(page, "logo.png", bytes);
  const preview = page.getByRole("figure", { name: "Preview" });

  await field(page, "Provider’s name").fill("Keystone Security");
  await button(page, "Save name").click();
  await expect(toasts(page)).toContainText("Name saved");
  await choose(Buffer.from("GIF89a"));
  await expect(mainAlert(page)).toHaveText("The logo is not a PNG or JPEG image.");
  await choose(png(120, 30));
  await expect(preview.getByRole("img")).toHaveJSProperty("naturalWidth", 120);
  await expect(preview).toContainText("Keystone Security");
  expect(
    (await admin("/branding/logo", { body: Buffer.alloc(1024 * 1024 + 1) })).json,
  ).toMatchObject({ status: 413, detail: "The body is past the limit of 1 MB." });

  const { account, id } = await parapet.upstream.addIncident({ summary: "Beacon to 中" });
  await expect.poll(async () => (await admin("/incidents?q=Beacon")).json.total).toBe(1);
  const made = await admin(`/accounts/${account}/cases`, { body: { incidents: [id] } });
  await page.goto(`${parapet.url}/cases/${account}/${made.json.id}`);
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Write-up…" }).click();
  const downloading = page.waitForEvent("download");
  await button(page, "Download PDF").click();
  const file = readFileSync(await (await downloading).path());

  expect(await pdfText(file)).toMatch(/^Keystone Security Case write-up.*Beacon to \[U\+4E2D\]/);
  expect(file.toString("latin1")).toMatch(/\/Width 120\s*\/Height 30/);
  await expect(page.getByText("The PDF’s fonts lack some characters")).toBeVisible();
});
