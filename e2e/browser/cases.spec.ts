import type { Page } from "@playwright/test";
import { expect, northmill, ref, signIn, test } from "./fixtures";
import { button, commentBox, dialog, field, row, rows, tick, title } from "./screen";

// Low incidents link nothing, so only a person makes a case of them.
const incidents = [
  { id: "a", summary: "Alpha", threatScore: 3, entities: {} },
  { id: "b", summary: "Bravo", threatScore: 2, entities: {} },
  { id: "c", summary: "Charlie", threatScore: 1, entities: {} },
];

async function fromMenu(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("two people work on one case, and neither closes what they have not seen", async ({
  page,
  browser,
  start,
}) => {
  const { url, upstream } = await start({ incidents });
  const colleague = await browser.newPage();
  await signIn(colleague, url, "admin");

  await test.step("a selection becomes a case, which is renamed and taken", async () => {
    await tick(page, "Alpha").click();
    await tick(page, "Bravo").click();
    await fromMenu(page, "Case", "Make a case");
    await button(page, "Make a case of 2 incidents").click();
    await expect(page).toHaveURL(`${url}/cases/${northmill}/1`);
    await fromMenu(page, "More actions", "Rename");
    await field(page, "Title").fill("Invoice fraud");
    await button(page, "Rename").click();
    await expect(title(page).first()).toHaveText("Invoice fraud");
    await button(page, "Assign to me").click();
    await expect(page.getByRole("main")).toContainText("Assigned to analyst@corp.example");
    await commentBox(page).fill("Called the owner");
    await button(page, "Close…").click();
    await dialog(page).getByRole("radio", { name: "True positive" }).check();
    await field(page, "Comment (optional)").fill("Both are cleaned");
  });

  await test.step("a colleague finds it folded in the queue, and adds to it", async () => {
    await colleague.goto(`${url}/incidents`);
    await expect(row(colleague, "Bravo")).toContainText(/Case 1.*analyst/);
    await button(colleague, "Fold cases").click();
    await expect(rows(colleague)).toHaveText([/Charlie/]);
    await tick(colleague, "Charlie").click();
    await fromMenu(colleague, "Case", "Add to a case");
    await dialog(colleague).getByRole("radio", { name: "Invoice fraud" }).check();
    await button(colleague, "Add 1 incident to case 1").click();
    await colleague.getByRole("link", { name: /Case 1: Invoice fraud.*3 incidents/ }).click();
  });

  await test.step("the stale close shows what changed, and keeps what was typed", async () => {
    await button(page, "Close the case and 2 incidents").click();
    await expect(page.getByRole("list", { name: "What changed" })).toHaveText("Added: Charlie");
    await expect(field(page, "Comment (optional)")).toHaveValue("Both are cleaned");
    await button(page, "Close the case and 3 incidents").click();
    await expect(commentBox(page)).toHaveValue("");
  });

  await expect(colleague.getByRole("main")).toContainText("Closed as true positive");
  await expect(colleague.getByRole("main")).toContainText(/Called the owner\s+Both are cleaned/);
  const statuses = () => Promise.all(incidents.map(({ id }) => upstream.statusOf(ref(id))));
  await expect.poll(statuses).toEqual(["closed", "closed", "closed"]);
  await colleague.close();
});
