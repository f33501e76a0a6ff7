import { testPassword } from "@/testing/console";
import { expect, harbour, ref, test } from "./fixtures";
import { button, dialog, row, rows, search, selectionBar, toasts } from "./screen";
import { hold, lateScripts } from "./slow-link";

const incidents = ["Alpha", "Bravo", "Charlie"].map((summary, index) => ({
  id: summary,
  summary,
  threatScore: 10 - index,
}));

test("what is typed before any script has run is kept", async ({ page, start }) => {
  const { url } = await start({ incidents, as: "nobody", at: "/api/health" });
  async function typeEarly(path: string, type: () => Promise<void>) {
    const release = await hold(page, "**/*.js");
    await page.goto(url + path, { waitUntil: "commit" });
    await type();
    release();
  }

  await typeEarly("/login?next=/incidents", async () => {
    await page.getByLabel("Email").fill("admin@corp.example");
    await page.getByLabel("Password").fill(testPassword);
  });
  await button(page, "Sign in").click();
  await expect(rows(page)).toHaveCount(3);

  await typeEarly("/incidents", () => search(page, "Bravo"));
  await expect(rows(page)).toHaveText([/Bravo/]);

  const user = page.getByRole("textbox", { name: "User" });
  await typeEarly("/helpdesk", async () => {
    await user.fill("nobody-here");
    await page.keyboard.press("Enter");
  });
  await button(page, "Look up").click();
  await expect(page.getByRole("main")).toContainText("No such user");
  await expect(user).toHaveValue("nobody-here");

  const why = page.getByRole("textbox", { name: "Why" });
  const limited = page.getByLabel("Limit to some accounts");
  await typeEarly("/rules/new", async () => {
    await why.fill("A known scanner");
    await expect(page.getByRole("button", { disabled: false })).toHaveCount(0);
    await expect(limited).toBeDisabled();
    await expect(page.getByLabel("Up to severity")).toBeDisabled();
  });
  await limited.check();
  await expect(why).toHaveValue("A known scanner");
});

test("no key is lost, or acts behind a dialog, while the later scripts are on their way", async ({
  page,
  start,
}) => {
  const { upstream, url } = await start({ incidents, at: "/api/health" });
  const { keyboard } = page;
  const release = await hold(page, await lateScripts(page, `${url}/incidents`));
  await page.goto(`${url}/incidents`);
  await expect(rows(page)).toHaveCount(3);

  await test.step("a selection is closed", async () => {
    await keyboard.type("jxjx");
    await expect(selectionBar(page)).toContainText("2 selected");
    await keyboard.type("e2\n");
    await expect(toasts(page)).toContainText("Close 2 incidents as false positive");
    await expect(toasts(page)).toContainText("2 confirmed");
    await keyboard.press("j");
    await expect(row(page, "Charlie")).toBeFocused();
  });

  await test.step("the keys are listed", async () => {
    await keyboard.type("?k");
    await expect(dialog(page)).toContainText("Close, and go to the next");
    await keyboard.press("Escape");
    await expect(row(page, "Charlie")).toBeFocused();
  });

  await test.step("a containment waits in its dialog", async () => {
    await keyboard.type("ie2k");
    await expect(dialog(page).getByRole("status")).toHaveText("Reading what this would affect…");
    release();
    await expect(dialog(page)).not.toContainText("Reading what this would affect…");
    await keyboard.press("Escape");
    await expect(row(page, "Charlie")).toBeFocused();
    expect(await upstream.statusOf(ref("Charlie"))).toBe("new");
  });
});

test("an account is chosen by name before the list of accounts has loaded", async ({
  page,
  start,
}) => {
  const { url } = await start({ incidents, secondAccount: true, at: "/api/health" });
  await hold(page, await lateScripts(page, `${url}/incidents`));
  await page.goto(`${url}/incidents`);
  await expect(rows(page)).toHaveCount(3);

  await button(page, /^Account:/).press("Enter");
  await page.keyboard.type("harb!\n");
  await expect(dialog(page).getByRole("textbox")).toHaveValue("harb!");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(`account=${harbour}`));
  await expect(button(page, /^Account: Harbour/)).toBeFocused();

  await test.step("Enter alone stays in that account", async () => {
    await page.keyboard.type("\n\n");
    await expect(dialog(page)).toBeHidden();
    await expect(button(page, /^Account: Harbour/)).toBeFocused();
  });
});
