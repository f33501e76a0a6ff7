import { expectAccessible } from "./axe";
import { expect, northmill, test } from "./fixtures";

const at = (minute: number) => new Date(Date.now() - (60 - minute) * 60_000).toISOString();
const on = (name: string) => ({ [name]: { type: "endpoint", name } });
const threatDetails = { md5: "0cc175b9c0f1b6a831c399e269772661" };
const incidents = [
  {
    id: "a",
    summary: "Beacon \u202efdp.exe",
    timestamp: at(0),
    entities: on("FIRST"),
    threatDetails: { ...threatDetails, dstAddr: "203.0.113.57" },
  },
  ...Array.from({ length: 9 }, (_, n) => ({
    id: `copy-${n}`,
    summary: "Worm stopped",
    timestamp: at(30),
    entities: on(`COPY-${n}`),
    threatDetails,
  })),
].map((one) => ({ ...one, threatScore: 8, user: null, threatMetadata: [] }));

test("how a case spread can be read and followed from the keyboard", async ({ page, start }) => {
  const { url } = await start({ incidents, at: "/cases" });
  await expect(page.getByRole("main")).toContainText("and 9 more devices");
  await page.goto(`${url}/cases/${northmill}/1`);
  const card = page.getByRole("region", { name: "How it spread" });
  const first = card.getByRole("link", { name: "Incident 1: High, Beacon [U+202E]fdp.exe" });
  const picture = card.getByRole("group", { name: /^Lanes/ });

  await expect(picture).toContainText("outbound");
  await expect(card.getByRole("row", { name: /^203\.0\.113\.57/ })).toContainText("Not blocked");
  await expect(card.getByRole("row", { name: /^FIRST/ })).toContainText("seen first");
  await expect(picture.locator("[tabindex='0']")).toHaveCount(1);
  await expectAccessible(page);

  await first.focus();
  await expect(page.getByRole("tooltip")).toContainText("Same file hash");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "9 incidents" }).getByRole("link")).toHaveCount(9);
  await page.keyboard.press("Escape");
  await expect(card.getByRole("button", { name: /^2–10/ })).toBeFocused();

  await page.keyboard.press("ArrowLeft");
  await expect(card.getByRole("button", { name: "9 other devices" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(card.getByRole("link", { name: /^Incident \d+:/ })).toHaveCount(10);
  await page.keyboard.press("ArrowLeft");
  await expect(first).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${url}/incidents/${northmill}/a`);
});
