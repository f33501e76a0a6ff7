import type { Page } from "@playwright/test";
import { enterAs, untilAllIsRead } from "./demo-screen";
import { expect, test } from "./fixtures";
import { choice, lookUp, main, openTab, step } from "./helpdesk-screen";
import { button, field, followToNewTab, mainAlert, row } from "./screen";

test.use({ actionTimeout: 20_000 });

/** Follows the demo's hint to one of the simulator's pages, which opens in a tab of its own. */
function openSimulated(page: Page, name: "phone" | "vendor’s console") {
  const user = page.getByRole("region", { name: "User", exact: true });
  return followToNewTab(user.getByRole("link", { name: `simulated ${name}` }));
}

test("a day at the helpdesk in the demo", async ({ page, browser, demoUrl }) => {
  test.setTimeout(300_000);
  await page.goto(demoUrl);
  await enterAs(page, "Helpdesk");
  // Until then a grant warns that it could not check the incidents.
  await untilAllIsRead(page);
  await main(page).getByRole("button", { name: "Northmill" }).click();

  await test.step("find why a user is locked out", async () => {
    await button(page, "blocked Blocked").click();
    await expect(mainAlert(page)).toHaveText("This user cannot sign in");
    await expect(page.getByRole("group", { name: "True everywhere" })).toContainText(
      /The user is blocked.*unblock them in the vendor’s console/,
    );
    const vendor = await openSimulated(page, "vendor’s console");
    await button(vendor, "Unblock blocked").click();
    await expect(button(vendor, "Unblock blocked")).toHaveCount(0);
    await vendor.close();
    await button(page, "Look up again").click();
    await expect(main(page)).toContainText("This user can sign in");
  });

  await lookUp(page, "standard@corp.example");
  await expect(page.getByRole("heading", { name: "standard" })).toBeVisible();
  await page.getByRole("link", { name: "test the login" }).click();
  const phone = await openSimulated(page, "phone");
  const password = await phone.getByRole("code").first().innerText();

  await test.step("test by QR code", async () => {
    await choice(page, "QR code").check();
    await field(page, "The user’s password").fill(password);
    await button(page, "Show QR code").click();
    await expect(page.getByRole("img", { name: "QR code to scan" })).toBeVisible();
    await button(phone, "Scan").click();
    await field(page, "Six-digit answer").fill(await field(phone, "QR answer").innerText());
    await button(page, "Check answer").click();
    await expect(main(page)).toContainText("The login works");
  });

  await test.step("test by push", async () => {
    await choice(page, "Push").check();
    await field(page, "The user’s password").fill(password);
    await button(page, "Send push").click();
    await expect(step(page, "Approved on the phone")).toContainText("Waiting");
    await button(phone, "Approve").click();
    await expect(main(page)).toContainText("The login works");
    await phone.close();
  });

  await test.step("grant forgot-token access by link", async () => {
    await openTab(page, "Forgot token");
    await field(page, "Reason or ticket").fill("HD-2210, phone left on a train");
    await choice(page, "Called back").check();
    await button(page, "Make activation code").click();
    const activationCode = await field(page, "Activation code").innerText();
    const vendor = await openSimulated(page, "vendor’s console");
    await field(vendor, "Activation code").fill(activationCode);
    await button(vendor, "Generate").click();
    const verificationCode = await field(vendor, "Verification code").innerText();
    await field(page, "Verification code").fill(verificationCode);
    await button(page, "Make link").click();

    const user = await browser.newPage({ viewport: { width: 390, height: 760 } });
    await user.goto(await field(page, "Link").innerText());
    await field(user, "Your usual password").fill(password);
    await button(user, "Confirm password").click();
    await expect(main(user)).toContainText("You can sign in now");
    await user.close();
    await expect(main(page)).toContainText("standard can sign in with their password alone");

    await openTab(page, "Look up");
    await expect(main(page)).toContainText("The user is in forgot-token mode");
    await expect(
      page.getByRole("region", { name: "Earlier tests" }).getByRole("listitem"),
    ).toHaveText([/^Push.*Passed/, /^QR code.*Passed/]);
    await openTab(page, "Ledger");
    await expect(row(page, "HD-2210")).toContainText("standard");
  });
});
