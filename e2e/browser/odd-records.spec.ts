import { expect, inPanel, test } from "./fixtures";
import { button, commentBox, panel, row, rows, timeline, title } from "./screen";

test("odd records are shown, and an unreadable one is reported", async ({ page, start }) => {
  const yesterday = new Date(Date.now() - 25 * 3_600_000).toISOString();
  const spaced = `${yesterday.slice(0, 10)} ${yesterday.slice(11, 19)}+00:00`;
  const omit = ["threatScore", "severity", "remediated", "entities", "rule", "timestamp"];
  await start({
    before: async (upstream) => {
      await upstream.addIncident({ summary: "Bare" }, { omit });
      await upstream.addIncident({ summary: "Nameless" }, { omit: ["id"] });
    },
    incidents: [{ id: "odd id/é%41", summary: "Strange", status: "escalated", timestamp: spaced }],
  });

  await expect(rows(page)).toHaveText([/Strange.*Unknown \(escalated\)——1 d/, /^UnknownBare—/]);
  await expect(page.getByRole("status").filter({ hasText: "may be incomplete" })).toContainText(
    "could not be read",
  );

  await row(page, "Bare").click();
  await expect(panel(page)).toContainText("remediation unknown");
  await expect(panel(page)).toContainText("Rule—");

  await row(page, "Strange").click();
  await expect(title(page)).toHaveText("Strange");
  await page.getByRole("link", { name: "Full page" }).click();
  await expect(page.getByRole("link", { name: "Queue" })).toBeVisible();
  await expect(button(page, "Status: Unknown (escalated)")).toBeVisible();
});

test("hostile text stays text, and cannot break the layout", async ({ page, start }) => {
  const markup = '<img src=x onerror="document.title=1"> <a href="/x">https://bad.example</a>';
  await start({
    at: inPanel("a"),
    incidents: [
      {
        id: "a",
        summary: markup,
        description: "W".repeat(20_000),
        threatDetails: { path: "C:\\invoice_\u202efdp.exe" },
      },
    ],
  });
  await commentBox(page).fill(markup);
  await button(page, "Add comment").click();

  await expect(timeline(page)).toContainText(markup);
  await expect(title(page)).toHaveText(markup);
  await expect(rows(page)).toContainText([markup]);
  await expect(page.locator("img, a[href='/x']")).toHaveCount(0);
  await expect(panel(page)).toContainText("C:\\invoice_[U+202E]fdp.exe");

  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Show all").click();
  const details = page.getByRole("group", { name: "Details" });
  expect(await details.evaluate((box) => box.scrollWidth)).toBe(390);
  await expect(button(page, "Close")).toBeInViewport({ ratio: 1 });
  await page.getByRole("textbox", { name: "Comment" }).fill("Seen");
  await expect(button(page, "Add comment")).toBeInViewport({ ratio: 1 });
});
