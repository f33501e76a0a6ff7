import { expect, inPanel, ref, test } from "./fixtures";
import { button, closeAs, commentBox, mainAlert, panel, row, timeline, toasts } from "./screen";

const incidents = [{ id: "a", summary: "Ransomware" }];

for (const [fault, state] of [
  ["down", "down"],
  ["hang", "too slow"],
  ["html", "answering HTML"],
] as const) {
  test(`with the vendor ${state}, the queue opens and a write keeps its text`, async ({
    page,
    start,
  }) => {
    const env = { PARAPET_UPSTREAM_TIMEOUT_MS: "1000" };
    const { upstream } = await start({ incidents, env });
    await upstream.setFault(fault);

    await page.reload();
    await row(page, "Ransomware").click();
    await commentBox(page).fill("Do not lose this");
    await button(page, "Add comment").click();

    await expect(mainAlert(page)).toContainText(/Nothing was changed\. Your text is kept/);
    await expect(commentBox(page)).toHaveValue("Do not lose this");
    await expect(panel(page)).toContainText("This is a saved copy");
    await expect(panel(page)).toContainText("There may be comments and actions");
    await expect(page.getByText("This list may be incomplete")).toBeVisible();
    await expect(page.getByText(/updated \d+ s ago/)).toBeVisible();

    await upstream.clearFaults();
    await upstream.expireTokens();
    await button(page, "Add comment").click();
    await expect(timeline(page)).toContainText("Do not lose this");
    await expect(panel(page)).not.toContainText("This is a saved copy");
  });
}

test("a close that is refused says so, and names the incident", async ({ page, start }) => {
  const { upstream } = await start({ incidents, at: inPanel("a") });
  await upstream.setFault("error", { method: "PATCH", status: 403 });

  await closeAs(page, "Benign");

  await expect(toasts(page)).toContainText("Could not set to Closed: Ransomware");
  await expect(row(page, "Ransomware")).toContainText("New");
  expect(await upstream.statusOf(ref("a"))).toBe("new");
});

test("an upstream that was never read is not taken for an empty one", async ({ page, start }) => {
  await start({ as: "admin", before: (upstream) => upstream.setFault("down") });
  await expect(page.getByRole("heading", { name: "have not been read yet" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Incidents —" })).toBeVisible();
  await page.getByRole("link", { name: "See the status" }).click();
  await expect(page.getByRole("main")).toContainText(/Failing.*The connection to the vendor/);
});

test("when Parapet itself is gone the page says so, and then recovers", async ({ page, start }) => {
  const { restart } = await start({ incidents });
  const warning = page.getByRole("contentinfo").getByRole("alert");
  await expect(row(page, "Ransomware")).toBeVisible();

  await restart("SIGKILL", async () => {
    await expect(warning).toContainText("Parapet cannot be reached");
    await expect(row(page, "Ransomware")).toBeVisible();
  });

  await expect(warning).toHaveCount(0);
});

test("a list that cannot be loaded says why, and offers a way on", async ({ page, start }) => {
  await start({ incidents, at: "/incidents?sort=nonsense" });
  await expect(page.getByRole("heading", { name: "Could not load incidents" })).toBeVisible();
  await button(page, "Reset the list").click();
  await expect(row(page, "Ransomware")).toBeVisible();
});
