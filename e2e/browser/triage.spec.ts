import { expect, inPanel, northmill, ref, test } from "./fixtures";
import { button, closeAs, commentBox, panel, row, timeline, title, toasts } from "./screen";

const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";
const ransomware = {
  id: "a",
  summary: "Ransomware",
  threatScore: 10,
  description: "A program rewrote 1,840 documents.",
  rule: "Ransom/Cryptor",
  occurrences: 3,
  threatDetails: { md5 },
  entities: {
    "device-1": {
      type: "endpoint",
      name: "FIN-LT-014",
      actionPerformed: { command: "blockProcess", parameters: {} },
    },
  },
};
const beacon = { id: "b", summary: "Beacon", threatScore: 7 };

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("an incident shows all that is known, and opening it writes nothing", async ({
  page,
  start,
}) => {
  const { upstream, url } = await start({
    incidents: [ransomware],
    before: async (upstream) => {
      await upstream.addComment(ref("a"), "Called Finance", "night.shift");
      await upstream.addAction({ incidentId: "a", command: "isolate", status: "inProgress" });
    },
  });
  await row(page, "Ransomware").click();

  for (const fact of [
    "A program rewrote 1,840 documents.",
    "RuleRansom/Cryptor",
    "3 occurrences",
    "At the sourceProcess blocked",
    `MD5${md5}`,
  ]) {
    await expect(panel(page)).toContainText(fact);
  }
  await expect(timeline(page).getByRole("listitem")).toContainText([
    "Detected on FIN-LT-014",
    "night.shift Called Finance",
    /Isolate.*In progress/,
  ]);

  await button(page, "Copy MD5").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(md5);
  await button(page, "Raw record").click();
  await expect(page.getByRole("dialog")).toContainText('"threatScore": 10');
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Full page" }).click();
  await expect(page).toHaveURL(`${url}/incidents/${northmill}/a`);
  await expect(timeline(page)).toContainText("Called Finance");

  const calls = await upstream.calls();
  expect(calls.filter(({ method, path }) => method !== "GET" && path !== "/oauth/token")).toEqual(
    [],
  );
  expect(await upstream.statusOf(ref("a"))).toBe("new");

  await page.goto(`${url}/incidents/${northmill}/missing`);
  await expect(title(page)).toHaveText("There is no such incident");
});

test("an open incident follows the upstream without polling it", async ({ page, start }) => {
  const { upstream } = await start({ incidents: [ransomware, beacon] });
  const liveRead = page.waitForResponse(/incidents\/a$/);
  await row(page, "Ransomware").click();
  await liveRead;
  await upstream.clearCalls();

  await upstream.changeIncident(ref("b"), { summary: "Beacon, renamed" });
  await expect(row(page, "Beacon, renamed")).toBeVisible();
  await upstream.addComment(ref("a"), "From the other console");
  await expect(timeline(page)).toContainText("From the other console");

  const reads = (await upstream.calls()).filter(({ path }) => path.endsWith("/incidents/a"));
  expect(reads).toHaveLength(1);
});

test("the status changes alone or with a comment, which names its author", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ incidents: [ransomware], at: inPanel("a") });

  await button(page, "Status: New").click();
  await page.getByRole("menuitemradio", { name: "Viewed" }).click();
  await expect(timeline(page)).toContainText("analyst@corp.example set the status to Viewed");
  await expect(row(page, "Ransomware")).toContainText("Viewed");

  await commentBox(page).fill("A test by the red team");
  await page.getByRole("combobox", { name: "Status to set" }).selectOption("Close as benign");
  await button(page, "Add comment").click();
  await expect(timeline(page)).toContainText(/set the status to Closed.*A test by the red team/);
  await expect(panel(page)).toContainText("Closed as benign");
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
  expect((await upstream.commentsOf(ref("a"))).at(-1)?.comment).toContain("analyst@corp.example");

  await button(page, "Status: Closed").click();
  await page.getByRole("menuitemradio", { name: "Viewed" }).click();
  await expect(button(page, "Status: Viewed")).toBeEnabled();
  await commentBox(page).fill("The red team denies it");
  await button(page, "Close").click();
  await expect(page.getByRole("dialog")).toContainText("With your comment: The red team denies it");
  await button(page, /^True positive/).click();
  await expect
    .poll(async () => (await upstream.commentsOf(ref("a"))).at(-1)?.comment)
    .toContain("The red team denies it");
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
});

test("a comment does not reopen an incident that was closed elsewhere", async ({ page, start }) => {
  const { upstream } = await start({ incidents: [ransomware], at: inPanel("a") });
  await commentBox(page).fill("Spoke to the owner");
  await upstream.setStatus(ref("a"), "closed");

  await button(page, "Add comment").click();

  await expect(timeline(page)).toContainText("Spoke to the owner");
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
});

test("a draft survives a reload and a look elsewhere, and is sent once", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ incidents: [ransomware, beacon], at: inPanel("a") });
  await commentBox(page).fill("Half a thought");

  await row(page, "Beacon").click();
  await expect(title(page)).toHaveText("Beacon");
  await expect(commentBox(page)).toHaveValue("");
  await row(page, "Ransomware").click();
  await expect(page).toHaveURL(/\/a$/);
  await page.reload();
  await expect(commentBox(page)).toHaveValue("Half a thought");

  await upstream.setFault("slow", { method: "PATCH", delayMs: 60_000 });
  await button(page, "Add comment").dblclick();
  await commentBox(page).press("Control+Enter");
  await closeAs(page, "Benign");
  await expect(title(page)).toHaveText("Beacon");
  await upstream.clearFaults();

  await expect(toasts(page)).toContainText("Closed as benign");
  const sent = await upstream.commentsOf(ref("a"));
  expect(sent.filter(({ comment }) => comment.includes("Half a thought"))).toHaveLength(1);
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
  await row(page, "Ransomware").click();
  await expect(timeline(page)).toContainText("Half a thought");
  await expect(commentBox(page)).toHaveValue("");

  await button(page, "Undo").click();
  await expect(button(page, "Status: New")).toBeVisible();
});

test("a comment that is sent again after a reload is posted once", async ({ page, start }) => {
  const { upstream } = await start({ incidents: [ransomware], at: inPanel("a") });
  await upstream.setFault("slow", { method: "PATCH", delayMs: 60_000 });
  await commentBox(page).fill("Called the owner");
  await button(page, "Add comment").click();
  await expect
    .poll(async () => (await upstream.calls()).map(({ method }) => method))
    .toContain("PATCH");

  await page.reload();
  await expect(panel(page)).toContainText("This comment may have been sent already.");
  await expect(panel(page)).not.toContainText("cannot be reached");
  await button(page, "Add comment").click();
  await upstream.clearFaults();

  await expect(commentBox(page)).toHaveValue("");
  expect(await upstream.commentsOf(ref("a"))).toHaveLength(1);

  await button(page, "Status: New").click();
  await page.getByRole("menuitemradio", { name: "Viewed" }).click();
  await expect(toasts(page)).toContainText("Set to Viewed");
  const path = `/api/v1/accounts/${ref("a").account}/incidents/a`;
  await upstream.setStatus(ref("a"), "closed");
  await page.request.get(new URL(path, page.url()).href);
  await page.keyboard.press("z");
  await expect(toasts(page)).toContainText(/Could not undo.*changed at the vendor/);
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
});

test("a viewer is told why they cannot act", async ({ page, start }) => {
  const { upstream } = await start({ as: "viewer", incidents: [ransomware], at: inPanel("a") });
  const reason = "Your role can read incidents, but not change or comment on them.";
  await expect(panel(page)).toContainText(reason);
  await expect(commentBox(page)).toHaveCount(0);

  await expect(button(page, "Close")).toBeDisabled();
  await button(page, "Close").focus();
  await expect(page.getByRole("tooltip")).toHaveText(reason);
  await page.keyboard.press("e");
  await expect(toasts(page)).toContainText(reason);
  expect(await upstream.statusOf(ref("a"))).toBe("new");
});
