import type { Route } from "@playwright/test";
import { mfaPassword } from "@/simulator/mfa/users";
import { apiClient } from "@/testing/api-client";
import { testPassword } from "@/testing/console";
import { expectAccessible } from "./axe";
import { expect, signIn, test } from "./fixtures";
import { confirm, invite, takeSecret } from "./people-screen";
import { button, dialog, field, mainAlert, toasts } from "./screen";

const password = "a password of their own";

test("an invited person joins, makes the console their own, and scripts it", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "admin", at: "/settings/people", secondAccount: true });
  await invite(page, "not an address", "Viewer");
  await field(page, "Limit to some accounts").check();
  await dialog(page).getByLabel(parapet.accounts[1].name).check();
  await confirm(page, "Create invitation");
  await expect(dialog(page)).toContainText("This is not an e-mail address.");
  await expectAccessible(page);
  await field(page, "Email").fill("new@corp.example");
  await confirm(page, "Create invitation");
  await expect(field(page, "Link")).toBeVisible();
  await expectAccessible(page);
  const link = await takeSecret(page, "Link");
  await expect(page.getByRole("row", { name: /new@corp/ })).toContainText("Invited");

  await button(page, "Actions for admin@corp.example").click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await confirm(page, "Disable");
  await expect(dialog(page)).toContainText("That would leave no admins");
  await confirm(page, "Cancel");
  await expectAccessible(page);

  await page.goto(link);
  await field(page, "Password").fill(password);
  await expectAccessible(page);
  await button(page, "Set password").click();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("navigation", { name: "Settings" })).not.toContainText("People");

  await button(page, "New token").click();
  await field(page, "Name").fill("Nightly report");
  await expectAccessible(page);
  await confirm(page, "Create token");
  const script = apiClient(parapet, await takeSecret(page, "Token"));
  expect((await script("/me")).json).toMatchObject({
    role: "viewer",
    accounts: [{ id: parapet.accounts[1].accountId }],
  });
  await expectAccessible(page);

  const saving = new Promise<Route>(
    (held) => void page.route("**/me/preferences", held, { times: 1 }),
  );
  await field(page, "Theme").selectOption("Light");
  const unanswered = await saving;
  await expect(field(page, "Theme")).toHaveValue("light");
  await unanswered.abort();
  await expect(toasts(page)).toContainText("Your choice was not saved");
  await expect(field(page, "Theme")).toHaveValue("system");

  await field(page, "Time zone").selectOption("Asia/Tokyo");
  await field(page, "Theme").selectOption("Dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 17, 21)");
  await expect(page.locator("time").first()).toHaveAttribute("title", /GMT\+9|JST/);
  expect(await (await page.request.get(page.url())).text()).toContain('data-theme="dark"');

  await button(page, "Change password").click();
  await field(page, "Current password").fill(password);
  await field(page, "New password").fill("short");
  await confirm(page, "Change password");
  await expect(field(page, "New password")).toBeFocused();
  await expect(field(page, "New password")).toHaveAccessibleDescription(
    /^The password needs at least/,
  );
  await field(page, "New password").fill(testPassword);
  await expect(field(page, "New password")).toHaveAttribute("type", "password");
  await button(page, "Show password").click();
  await expect(field(page, "New password")).toHaveAttribute("type", "text");
  await expectAccessible(page);
  await confirm(page, "Change password");
  await expect(toasts(page)).toContainText("Your password is changed");

  await button(page, "Revoke Nightly report").click();
  await expectAccessible(page);
  await confirm(page, "Revoke token");
  await expect(page.getByText("You have no tokens.")).toBeVisible();
  expect((await script("/me")).status).toBe(401);

  await page.goto(link);
  await expect(mainAlert(page)).toContainText("This link has been used");
});

test("under the two-person rule a new admin takes two admins, and then a second step", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "admin", at: "/settings/security" });
  await parapet.enrol("second@corp.example", "admin");
  await page.reload();
  await button(page, "Switch on the second step").click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  const asFirst = await page.context().cookies();
  await signIn(page, parapet.url, "second");
  const asSecond = await page.context().cookies();
  await page.context().addCookies(asFirst);

  for (const what of ["the second step", "the two-person rule"]) {
    await button(page, `Switch on ${what}`).click();
    await confirm(page, "Switch on");
    await expect(button(page, `Switch off ${what}`)).toBeVisible();
  }
  await page.getByRole("link", { name: "People" }).click();
  await invite(page, "standard@corp.example", "Admin");
  await confirm(page, "Ask a second admin");
  const link = await takeSecret(page, "Link");
  await expect(button(page, "Approve")).toBeDisabled();

  await page.context().addCookies(asSecond);
  await page.goto(`${parapet.url}/settings/security`);
  await expect(page.getByRole("main")).toContainText("Invite standard@corp.example as Admin");
  await expectAccessible(page);
  await button(page, "Approve").click();
  await expectAccessible(page);
  await confirm(page, "Approve");
  const code = await takeSecret(page, "Code");

  await page.context().clearCookies();
  await page.goto(link);
  await field(page, "Password").fill(password);
  await field(page, "Code").fill(code);
  await button(page, "Set password").click();
  await field(page, "Password of the MFA service").fill(mfaPassword);
  await field(page, "Method").selectOption("QR code");
  await button(page, "Show a QR code").click();
  await expect(page.getByRole("img", { name: "QR code to scan" })).toBeVisible();
  await expectAccessible(page);

  await button(page, "Try again, or another way").click();
  await field(page, "Method").selectOption("Push");
  await button(page, "Send a push").click();
  await expect(page.getByRole("list", { name: "Push" })).toBeVisible();
  expect((await page.request.get(`${parapet.url}/api/v1/me`)).status()).toBe(401);
  await parapet.upstream.answerPush("standard", "approve");
  await expect(button(page, "standard@corp.example")).toBeVisible();
});
