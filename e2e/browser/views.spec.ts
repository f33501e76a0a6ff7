import { expect, openAs, test } from "./fixtures";
import { button, choose, rows, search, searchBox, toasts } from "./screen";

const incidents = [
  { summary: "Ransomware", threatScore: 10, rule: "Cryptor" },
  { summary: "Adware", threatScore: 2, rule: "PUP" },
];

test("a view is saved, shared, brought back and deleted", async ({ page, start }) => {
  const { url } = await start({ incidents });
  const choices = page.getByRole("menuitemradio");
  async function save(name: string, { shared = false } = {}) {
    await button(page, "Views").click();
    await page.getByRole("menuitem", { name: "Save this view" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await page.getByRole("checkbox", { name: "Share with the team" }).setChecked(shared);
    await button(page, "Save view").click();
    await expect(button(page, `View: ${name}`)).toBeFocused();
  }

  await search(page, "severity:low");
  await save("Noise");
  await search(page, "severity:critical");
  await choose(page, "Group", "Rule");
  await save("Worst rules", { shared: true });

  await choose(page, /^View:/, "Open, worst first");
  await expect(rows(page)).toHaveText([/Ransomware/, /Adware/]);
  await choose(page, /^View:/, "Noise");
  await expect(rows(page)).toHaveText([/Adware/]);

  await button(page, "View: Noise").click();
  await page.getByRole("menuitem", { name: "Delete “Noise”" }).click();
  await expect(button(page, "Views")).toBeVisible();
  await toasts(page).getByRole("button", { name: "Undo" }).click();
  await expect(button(page, "View: Noise")).toBeVisible();

  await test.step("a viewer has the team's, and can neither delete, share nor select", async () => {
    await openAs(page, "viewer", `${url}/incidents`);
    await choose(page, /^View:/, "Worst rules");
    await expect(searchBox(page)).toHaveValue("severity:critical");
    await expect(rows(page)).toHaveText([/^Cryptor/]);

    await button(page, "View: Worst rules").click();
    await expect(choices).toHaveText([
      "Open, worst first",
      "Mine",
      "Unassigned",
      "Overdue",
      "Worst rules",
    ]);
    await expect(page.getByRole("menuitem")).toHaveText(["Save this view…"]);
    await page.getByRole("menuitem").click();
    await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
    await expect(page.getByRole("checkbox", { includeHidden: true })).toHaveCount(0);
  });
});
