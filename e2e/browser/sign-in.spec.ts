import type { Page } from "@playwright/test";
import { mfaPassword } from "@/simulator/mfa/users";
import { testPassword } from "@/testing/console";
import { expectAccessible } from "./axe";
import { expect, inPanel, ref, openAs, signIn, test } from "./fixtures";
import { confirm, invite } from "./people-screen";
import { button, commentBox, field, mainAlert, searchBox } from "./screen";

async function fillIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
}

test("a stranger signs in, lands on the page asked for, and signs out", async ({ page, start }) => {
  const { url } = await start({ as: "nobody", at: "/incidents?q=lsass" });
  await expect(page.getByRole("list", { name: "Demo roles" })).toHaveCount(0);

  await fillIn(page, "analyst@corp.example", "not the password");
  await button(page, "Sign in").click();
  await expect(mainAlert(page)).toContainText(/password/i);
  await expect(page.getByLabel("Email")).toHaveValue("analyst@corp.example");

  await page.getByLabel("Password").fill(testPassword);
  await button(page, "Sign in").click();
  await expect(searchBox(page)).toHaveValue("lsass");
  await expect(page.getByText("Simulated data")).toHaveCount(0);

  await page.goto(`${url}/login?next=//localhost:1/elsewhere`);
  await expect(page).toHaveURL(`${url}/incidents`);

  await button(page, "analyst@corp.example").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${url}/login`);
  await page.goto(`${url}/incidents`);
  await expect(button(page, "Sign in")).toBeVisible();
});

test("the printed link creates the first admin, once", async ({ page, start }) => {
  const { url, output } = await start({ as: "nobody", people: false, at: "/" });
  await expect(page.getByText("There is no admin yet")).toBeVisible();
  await expect.poll(output).toContain("/setup#");
  const [link = ""] = /http\S+\/setup#\S+/.exec(output()) ?? [];

  await page.goto(link);
  await fillIn(page, "first@corp.example", "short");
  await button(page, "Create admin").click();
  await expect(mainAlert(page)).toContainText("needs at least 12 characters");
  await expectAccessible(page);
  await page.getByLabel("Password").fill(testPassword);
  await button(page, "Create admin").click();
  await expect(button(page, "first@corp.example")).toBeVisible();

  await page.context().clearCookies();
  await page.goto(link);
  await expect(page).toHaveURL(new RegExp(`^${url}/login`));
  await expect(page.getByText("There is no admin yet")).toHaveCount(0);
});

test("a sign-in that ends loses no draft, and passes none to another person", async ({
  page,
  context,
  start,
}) => {
  const { url, upstream } = await start({ incidents: [{ id: "a" }], at: inPanel("a") });
  const cover = page.getByRole("dialog", { name: "Sign in again" });
  const viewName = page.getByLabel("Name", { exact: true });
  await commentBox(page).fill("Half a thought");

  await test.step("a write is refused, and is not made behind the person's back", async () => {
    await page.route("**/comments", async (route) => {
      await context.clearCookies();
      await route.fulfill({ response: await route.fetch({ headers: { cookie: "" } }) });
    });
    await button(page, "Add comment").click();
    await expect(cover).toContainText("Your sign-in has ended");
    await page.unrouteAll();
    await page.keyboard.press("Escape");
    await expectAccessible(page);
    await cover.getByLabel("Password").fill("not the password");
    await page.keyboard.press("Enter");
    await expect(cover.getByRole("alert")).toContainText("password is wrong");
    await cover.getByLabel("Password").fill(testPassword);
    await page.keyboard.press("Enter");
    await expect(mainAlert(page)).toContainText("Your sign-in had ended, so nothing was done");
    await expect(commentBox(page)).toHaveValue("Half a thought");
    expect(await upstream.commentsOf(ref("a"))).toEqual([]);
  });

  await test.step("a half-filled dialog is there again, with the caret in it", async () => {
    await button(page, /^View/).click();
    await page.getByRole("menuitem", { name: /^Save/ }).click();
    await viewName.fill("Night sh");
    await context.clearCookies();
    await cover.getByLabel("Password").fill(testPassword);
    await page.keyboard.press("Enter");
    await expect(viewName).toBeFocused();
    await page.keyboard.type("ift");
    await expect(viewName).toHaveValue("Night shift");
  });

  await test.step("someone else gets a fresh page, even before this tab has noticed", async () => {
    await signIn(page, url, "responder");
    await (await context.newPage()).goto(`${url}/settings`);
    await expect(button(page, "responder@corp.example")).toBeVisible();
    await expect(commentBox(page)).toHaveValue("");
    await expect(viewName).toHaveCount(0);
  });
});

test("a sign-in that ends is renewed in place with the second step", async ({ page, start }) => {
  const parapet = await start({ as: "nobody", at: "/login" });
  await parapet.enrol("standard@corp.example", "admin");
  await openAs(page, "standard", `${parapet.url}/settings/security`);
  await button(page, "Switch on the second step").click();
  await confirm(page, "Switch on");
  await expect(button(page, "Switch off the second step")).toBeVisible();
  await page.getByRole("link", { name: "People" }).click();
  await invite(page, "half@corp", "Viewer");

  await page.context().clearCookies();
  await field(page, "Password").fill(testPassword);
  await button(page, "Sign in").click();
  await field(page, "Password of the MFA service").fill(mfaPassword);
  await button(page, "Send a push").click();
  await expect(page.getByRole("list", { name: "Push" })).toBeVisible();
  await parapet.upstream.answerPush("standard", "approve");
  await expect(button(page, "Create invitation")).toBeVisible();
  await expect(field(page, "Email")).toHaveValue("half@corp");
});
