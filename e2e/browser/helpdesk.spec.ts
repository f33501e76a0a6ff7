import type { Page } from "@playwright/test";
import jsQR from "jsqr";
import { mfaCalls, referenceOn } from "@/testing/mfa";
import { expectAccessible } from "./axe";
import { expect, test } from "./fixtures";
import { choice, lookUp, main, openTab, step, userPassword } from "./helpdesk-screen";
import { button, field, mainAlert } from "./screen";

/** Reads the QR code from the screen's pixels, as a phone would. */
async function scan(page: Page, colorScheme: "light" | "dark") {
  await page.emulateMedia({ colorScheme });
  const png = await page.getByRole("img", { name: "QR code to scan" }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d")!;
    canvas.drawImage(image, 0, 0);
    return { pixels: canvas.getImageData(0, 0, width, height).data, width, height };
  }, png.toString("base64"));
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data ?? "";
}

test("a look-up gives each reason, and a code and a QR code prove the login", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ as: "helpdesk", at: "/" });
  const everywhere = page.getByRole("group", { name: "True everywhere" });
  const here = page.getByRole("group", { name: "True only of Parapet’s MFA resource" });

  await lookUp(page, "a-mistyped-password");
  await expect(main(page)).toContainText("No such user");
  await expect(page).toHaveURL(/\/helpdesk$/);

  await lookUp(page, "CORP\\blocked");
  await expect(everywhere).toContainText("unblock them in the vendor’s console");
  await expect(mainAlert(page)).toHaveText("This user cannot sign in");
  await expect(page).toHaveURL(/\/helpdesk\?user=blocked$/);
  await expectAccessible(page);

  await lookUp(page, "officeonly");
  await expect(here).toContainText("No policy lets this user");
  await field(page, "Their IPv4 address (optional)").fill("203.0.113");
  await button(page, "Look up").click();
  await expect(mainAlert(page).first()).toHaveText("The address must be an IPv4 address.");
  await field(page, "Their IPv4 address (optional)").fill("203.0.113.7");
  await button(page, "Look up").click();
  await expect(main(page)).toContainText("This user can sign in");

  await upstream.fixOtp("officeonly", "012345");
  await openTab(page, "Test login");
  await expect(page.getByRole("radio")).toHaveCount(3);
  expect(await mfaCalls(upstream, "authenticationpolicy")).toHaveLength(4);
  const tryCode = async (code: string) => {
    await field(page, "The user’s password").fill(userPassword);
    await field(page, "Six-digit code").fill(code);
    await button(page, "Test code").click();
  };
  await tryCode("12345");
  await expect(mainAlert(page)).toHaveText("The code must be six digits.");
  await tryCode("999999");
  await expect(mainAlert(page)).toContainText("The user’s problem · Code 201.005.001");
  await expect(field(page, "The user’s password")).toHaveValue("");
  expect((await upstream.mfaUser("officeonly")).wrongCodes).toBe(1);
  await expectAccessible(page);
  await tryCode("012 345");
  await expect(main(page)).toContainText("The login works");

  await choice(page, "QR code").check();
  await field(page, "The user’s password").fill(userPassword);
  await button(page, "Show QR code").click();
  const command = await scan(page, "dark");
  expect(command).toHaveLength(325);
  expect(await scan(page, "light")).toBe(command);
  await expectAccessible(page);
  await field(page, "Six-digit answer").fill(await upstream.scanQr(command));
  await button(page, "Check answer").click();
  await expect(main(page)).toContainText("The login works");

  await openTab(page, "Look up");
  await expect(
    page.getByRole("region", { name: "Earlier tests" }).getByRole("listitem"),
  ).toHaveText([
    /^QR code.*Passed/,
    /^One-time code.*Passed/,
    /^One-time code.*201\.005\.001.*Refused/,
  ]);

  await lookUp(page, "passwordonly");
  await expect(page.getByRole("heading", { name: "passwordonly" })).toBeVisible();
  await openTab(page, "Test login");
  await expect(field(page, "Six-digit code")).toHaveCount(0);
  await field(page, "The user’s password").fill(userPassword);
  await button(page, "Test password").click();
  await expect(main(page)).toContainText("The login works");
});

test("a push is sent once, outlasts a failed poll, and is polled only while it is awaited", async ({
  page,
  start,
}) => {
  await page.clock.install();
  const { upstream } = await start({ as: "helpdesk", at: "/helpdesk/test?user=passwordless" });
  let polls = 0;
  page.on("request", (request) => {
    if (request.method() === "GET" && request.url().includes("/transactions/")) polls += 1;
  });
  const expectNoMorePolls = async () => {
    const before = polls;
    await page.clock.runFor(3_000);
    // Requests are reported in order, so any poll comes before this one.
    await page.evaluate(() => fetch("/api/health"));
    expect(polls).toBe(before);
  };

  await choice(page, "Push").check();
  await expect(field(page, "The user’s password")).toHaveCount(0);
  await button(page, "Send push").dblclick();
  await expect(step(page, "Reached the phone")).toContainText("Done");
  await page.route("**/transactions/*", (route) => route.abort());
  await expect(main(page)).toContainText("The last check got no answer");
  await expect(step(page, "Approved on the phone")).toContainText("Waiting");
  await expectAccessible(page);
  await upstream.answerPush("passwordless", "approve");
  await page.unrouteAll();
  await expect(main(page)).toContainText("The login works");
  expect(await upstream.pushes("passwordless")).toHaveLength(1);
  await expectNoMorePolls();

  const sendAgain = async () => {
    await button(page, "Test again").click();
    await button(page, "Send push").click();
    await expect(page.getByRole("timer")).toBeVisible();
  };
  await sendAgain();
  await button(page, "Cancel").click();
  await expect(main(page)).toContainText("Cancelled before an answer came.");

  await sendAgain();
  await page.clock.fastForward("02:01");
  await expect(mainAlert(page)).toContainText("has stopped waiting");
  await expectNoMorePolls();

  await lookUp(page, "finance07");
  await expect(page.getByRole("heading", { name: "finance07" })).toBeVisible();
  await choice(page, "Push").check();
  await button(page, "Send push").click();
  await expect(page.getByRole("timer")).toBeVisible();
  await upstream.answerPush("finance07", "deny");
  await expect(mainAlert(page)).toContainText("The push was denied on the phone.");

  await sendAgain();
  await openTab(page, "Ledger");
  await expectNoMorePolls();
});

test("a caller is verified only by reference and approval, and then granted access", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ as: "helpdesk", at: "/helpdesk/caller", secondAccount: true });
  await page.getByRole("button", { name: /^Northmill|^ACC-1048213/ }).click();
  await lookUp(page, "standard");
  await expect(main(page)).toContainText("needs a policy that allows a push without a password");

  await lookUp(page, "passwordless@corp.example");
  await button(page, "Send push").click();
  await expect(step(page, "Approved on the phone")).toContainText("Waiting");
  await upstream.answerPush("passwordless", "approve");
  await expect(step(page, "Approved on the phone")).toContainText("Done");
  await field(page, "Reference that the caller reads out").fill("ZZZ-ZZZ");
  await button(page, "Check reference").click();
  await expect(mainAlert(page)).toHaveText(
    "The reference is not the one on the phone; 2 tries left.",
  );
  await expect(main(page).getByText("The caller is verified", { exact: true })).toHaveCount(0);
  await expectAccessible(page);
  await field(page, "Reference that the caller reads out").fill(
    await referenceOn(upstream, "passwordless"),
  );
  await button(page, "Check reference").click();
  await expect(main(page).getByText("The caller is verified", { exact: true })).toBeVisible();

  await page.getByRole("link", { name: "Grant forgot-token access" }).click();
  await expect(choice(page, "Verified by a push")).toBeChecked();
  await field(page, "Reason or ticket").fill("HD-1041");
  await button(page, "Make activation code").click();
  const activationCode = await field(page, "Activation code").innerText();
  const code = await upstream.verificationCode("passwordless", activationCode, 4);
  await choice(page, "Here").check();
  const grantWith = async (password: string) => {
    await field(page, "Verification code").fill(code);
    await field(page, "The user’s password").fill(password);
    await button(page, "Grant 4 hours").click();
  };
  await grantWith("not their password");
  await expect(mainAlert(page)).toContainText("Not granted: 2 tries left");
  await expectAccessible(page);
  await grantWith(userPassword);
  await expect(main(page)).toContainText("passwordless can sign in with their password alone");

  await openTab(page, "Look up");
  await expect(main(page)).toContainText("The user is in forgot-token mode");
});
