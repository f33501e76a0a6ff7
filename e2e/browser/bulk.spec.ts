import type { SimulatorControl } from "@/simulator/control/client";
import { expect, harbour, inPanel, ref, test } from "./fixtures";
import {
  button,
  choose,
  dialog,
  row,
  rows,
  search,
  searchBox,
  selectionBar,
  tick,
  tickAll,
  toasts,
  fromIncidentMenu,
} from "./screen";
import { hold } from "./slow-link";

const incidents = ["Alpha", "Bravo", "Charlie", "Delta"].map((summary, index) => ({
  id: summary,
  summary,
  threatScore: 10 - index,
}));

async function stillOpen(upstream: SimulatorControl) {
  const all = await upstream.incidents();
  return all
    .filter(({ status }) => status !== "closed")
    .map(({ id }) => id)
    .sort();
}

test("rows are selected by pointer and key, through a refresh, and no row moves", async ({
  page,
  start,
}) => {
  const abroad = { summary: "Echo", threatScore: 1, account: harbour };
  await start({ secondAccount: true, incidents: [...incidents, abroad] });
  const selected = page.getByRole("row", { selected: true });
  const place = await row(page, "Delta").boundingBox();

  await tick(page, "Alpha").click();
  await tick(page, "Charlie").click({ modifiers: ["Shift"] });
  await page.keyboard.type("kx");
  await expect(selected).toHaveText([/Alpha/, /Charlie/]);
  expect(await row(page, "Delta").boundingBox()).toEqual(place);

  const reread = page.waitForResponse(/limit=500/);
  await page.keyboard.press("r");
  await reread;
  await expect(selectionBar(page)).toContainText("2 selected");

  await tickAll(page).click();
  await page.keyboard.press("a");
  await expect(dialog(page).getByRole("listitem")).toHaveText([
    /^Northmill.* 4 incidents/,
    /^Harbour.* 1 incident/,
  ]);
  await page.keyboard.press("Escape");
  await expect(selected).toHaveCount(5);

  await choose(page, /^Account:/, "Harbour");
  await expect(rows(page)).toHaveText([/Echo/]);
  await expect(selectionBar(page)).toBeHidden();
  await tick(page, "Echo").click();
  await page.route(/q=alpha/, () => undefined);
  await search(page, "alpha");
  await expect(selectionBar(page)).toBeHidden();

  await test.step("a row of the search before is not taken into the next one's selection", async () => {
    await tick(page, "Echo").click();
    await expect(tick(page, "Echo")).not.toBeChecked();
  });
});

test("all that matched, less the unticked and the changed, is what is closed though more arrive", async ({
  page,
  start,
}) => {
  const { upstream } = await start({
    incidents,
    before: async (upstream) => void (await upstream.addIncidents(116, { threatScore: 2 })),
  });
  await tickAll(page).click();
  await expect(selectionBar(page)).toContainText("100 selected");
  await button(page, "Select all 120 matching").click();
  await expect(selectionBar(page)).toContainText("120 selected");
  await tick(page, "Bravo").click();

  await upstream.setStatus(ref("Charlie"), "viewed");
  await upstream.addIncident({ id: "Late", summary: "Late", threatScore: 10 });
  await button(page, "1 new · show").click();
  await expect(tick(page, "Late")).not.toBeChecked();

  await button(page, "Close…").click();
  await page.getByRole("radio", { name: "Benign" }).check();
  await page.getByRole("textbox", { name: "Comment" }).fill("The scanner");
  const confirm = button(page, "Close 119 incidents as benign");
  await page.getByRole("textbox", { name: "Type 119 to confirm" }).fill("120");
  await expect(confirm).toBeDisabled();
  await page.getByRole("textbox", { name: "Type 119 to confirm" }).fill("119");
  const release = await hold(page, "**/v1/operations");
  await confirm.click();
  await test.step("it cannot be closed while it sends", async () => {
    await expect(button(page, "Cancel")).toBeDisabled();
    await expect(button(page, "Dismiss")).toBeDisabled();
    await page.keyboard.press("Escape");
    await page.mouse.click(2, 2);
    await expect(dialog(page)).toContainText("Close 119 incidents");
  });
  release();

  await expect(toasts(page)).toContainText("118 confirmed");
  await expect(toasts(page)).toContainText("1 not sent");
  expect(await stillOpen(upstream)).toEqual(["Bravo", "Charlie", "Late"]);
  expect(await upstream.commentsOf(ref("Alpha"))).toMatchObject([
    { comment: expect.stringMatching(/^The scanner.*benign/is) },
  ]);
});

test("120 false positives are closed from one of them", async ({ page, start }) => {
  const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";
  const noise = { summary: "Updater", rule: "PUP generic", threatDetails: { md5 } };
  const { upstream } = await start({
    secondAccount: true,
    at: inPanel("a"),
    incidents: [
      { ...noise, id: "a" },
      { ...noise, id: "other-file", threatDetails: { md5: "0".repeat(32) } },
      { ...noise, id: "other-rule", rule: "Ransom" },
      { ...noise, id: "other-account", account: harbour },
    ],
    before: async (upstream) => void (await upstream.addIncidents(119, noise)),
  });

  await fromIncidentMenu(page, "Close all like this…");
  await expect(searchBox(page)).toHaveValue(`-status:closed rule:"PUP generic" hash:${md5}`);
  await expect(selectionBar(page)).toContainText("120 selected");
  await page.keyboard.type("e2120\n");

  await expect(toasts(page)).toContainText("Close 120 incidents as false positive");
  await expect(toasts(page)).toContainText("120 confirmed");
  expect((await stillOpen(upstream)).filter((id) => id !== "other-account")).toEqual([
    "other-file",
    "other-rule",
  ]);
  expect(await upstream.statusOf({ account: harbour, id: "other-account" })).toBe("new");
  await expect(page).not.toHaveURL(/select=/);
});

test("a changed count is told, a failure keeps the dialog, and a double click acts once", async ({
  page,
  start,
}) => {
  const { upstream, url } = await start({ incidents });
  await tick(page, "Alpha").click();
  await expect(button(page, "Select all 4 matching")).toBeVisible();
  await page.route(/format=ids/, async (route) => {
    await upstream.addIncident({ summary: "Late" });
    await expect(button(page, "1 new · show")).toBeVisible();
    await route.continue();
  });
  await button(page, "Select all 4 matching").click();
  await expect(selectionBar(page)).toContainText("5 matched when you selected, not 4.");

  await button(page, "Set status").click();
  await page.getByRole("menuitem", { name: "Viewed" }).click();
  await page.getByRole("textbox", { name: "Comment" }).fill("Seen");
  await page.route("**/api/v1/operations", (route) => route.abort(), { times: 1 });
  await button(page, "Set 5 incidents to Viewed").click();
  await expect(dialog(page).getByRole("alert")).toContainText("cannot be reached");
  await button(page, "Set 5 incidents to Viewed").dblclick();

  await expect(toasts(page)).toContainText("5 confirmed");
  expect(await upstream.commentsOf(ref("Alpha"))).toMatchObject([
    { comment: expect.stringMatching(/^Seen/) },
  ]);
  expect(await (await page.request.get(`${url}/api/v1/operations`)).json()).toMatchObject({
    total: 1,
  });
});
