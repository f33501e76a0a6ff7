import { expectAccessible } from "./axe";
import { expect, openAs, test } from "./fixtures";
import { choice, lookUp, main, openTab, step, userPassword } from "./helpdesk-screen";
import { button, field, mainAlert, row } from "./screen";

const incident = { threatScore: 9, user: "CORP\\passwordonly" };

test("a user finishes a grant on their phone, and the helpdesk watches", async ({
  page,
  start,
  browser,
}) => {
  const { upstream, url } = await start({
    as: "helpdesk",
    at: "/helpdesk/forgot-token?user=passwordonly",
    incidents: [incident],
  });
  await expect(mainAlert(page)).toContainText("only an admin can grant this access");
  await expect(button(page, "Make activation code")).toBeDisabled();

  await lookUp(page, "standard");
  await expect(main(page)).toContainText("Parapet knows of no open incident");
  await expect(choice(page, "Verified by a push")).toHaveCount(0);
  await field(page, "Hours (1 to 72)").fill("73");
  await button(page, "Make activation code").click();
  await expect(mainAlert(page)).toHaveText([
    "The hours must be at most 72.",
    "The reason is empty.",
    "The identity check is required.",
  ]);
  await field(page, "Reason or ticket").fill("HD-2210, phone left on a train");
  await choice(page, "Called back").check();
  await field(page, "Hours (1 to 72)").fill("8");
  await button(page, "Make activation code").click();
  const activationCode = await field(page, "Activation code").innerText();

  await openTab(page, "Ledger");
  await expect(main(page)).toContainText("can be ended early only in the vendor’s console");
  await row(page, "HD-2210").click();
  await page.getByRole("link", { name: "Resume" }).click();
  await expect(field(page, "Activation code")).toHaveText(activationCode);
  await page.reload();
  await field(page, "Verification code").fill(
    await upstream.verificationCode("standard", activationCode, 8),
  );
  await page.keyboard.press("Enter");
  const link = await field(page, "Link").innerText();
  await expect(step(page, "The user opens the link")).toContainText("Waiting");
  await expectAccessible(page);

  const stranger = await browser.newContext({ viewport: { width: 390, height: 760 } });
  const phone = await stranger.newPage();
  const requested: string[] = [];
  phone.on("request", (request) => requested.push(request.url()));
  await phone.goto(link);
  await expect(step(page, "The user opens the link")).toContainText("Done");
  await phone.reload();
  await expect(main(phone)).toContainText(
    "link for standard. Confirm your password, and for 8 hours",
  );
  await expect(phone.getByRole("link")).toHaveCount(0);

  const late = await browser.newPage();
  await late.clock.install();
  await late.goto(link);
  await expect(main(late)).toContainText("3 tries left");
  await late.clock.fastForward("15:00");
  await expect(main(late)).toContainText("This link no longer works");
  await late.close();

  await upstream.refuseMfa("201005019", 403);
  await field(phone, "Your usual password").fill(userPassword);
  await button(phone, "Confirm password").click();
  await expect(main(phone)).toContainText(/Your account is blocked.*3 tries left/);

  await field(phone, "Your usual password").fill("not my password");
  await button(phone, "Confirm password").click();
  await expect(main(phone)).toContainText("2 tries left");
  await expect(main(page)).toContainText("The last try failed.");
  await expectAccessible(phone);
  await field(phone, "Your usual password").fill(userPassword);
  await button(phone, "Confirm password").click();
  await expect(main(phone)).toContainText("You can sign in now");
  await expect(main(page)).toContainText("standard can sign in with their password alone");
  expect((await upstream.mfaUser("standard")).forgotTokenHours).toBe(8);

  await phone.reload();
  await expect(main(phone)).toContainText("This link no longer works");
  await expectAccessible(phone);
  const calls = requested.flatMap((url) => /\/api\/.*/.exec(url) ?? []);
  expect(new Set(calls)).toEqual(
    new Set(["/api/v1/forgot-token/open", "/api/v1/forgot-token/redeem"]),
  );
  await stranger.close();

  await button(page, "Begin another grant").click();
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText(
    "granted this user access",
  );
  await field(page, "Reason or ticket").fill("HD-2211");
  await choice(page, "Seen in person").check();
  await expect(button(page, "Make activation code")).toBeDisabled();
  await page.getByRole("checkbox", { name: "I have read the warnings" }).check();
  await expectAccessible(page);
  await button(page, "Make activation code").click();
  await button(page, "Cancel grant").click();
  await expect(main(page)).toContainText("No access was granted.");

  await openTab(page, "Ledger");
  await expect(row(page, "HD-2211")).toContainText("Cancelled");
  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 760 });
  await expect(row(page, "Cancelled").getByText("Cancelled")).toBeInViewport({ ratio: 1 });
  if (size) await page.setViewportSize(size);
  await row(page, "HD-2210").click();
  await expect(page.getByRole("region", { name: "Grant" })).toContainText(
    "Called back on a known number",
  );
  await expectAccessible(page);

  await openAs(page, "admin", `${url}/helpdesk/forgot-token?user=passwordonly`);
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("high or critical");
  await field(page, "Reason or ticket").fill("HD-2212");
  await choice(page, "Seen in person").check();
  await page.getByRole("checkbox", { name: "I have read the warnings" }).check();
  await button(page, "Make activation code").click();
  await expect(field(page, "Activation code")).toHaveText(/\d/);
});
