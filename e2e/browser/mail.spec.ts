import { expectAccessible } from "./axe";
import { enterAs } from "./demo-screen";
import { expect, test } from "./fixtures";
import { button, dialog, followToNewTab } from "./screen";

test("the demo's mailbox gets a test, an invitation and a request, and their links work on a phone", async ({
  page,
  context,
  demoUrl,
}) => {
  await page.goto(`${demoUrl}/settings/notifications`);
  await enterAs(page, "Admin");
  const card = page.getByRole("region", { name: "On call" });
  const recipients = dialog(page).getByLabel("Recipients");

  await button(page, "Edit").click();
  await recipients.fill("on-call@demo.example, desk");
  await button(page, "Save destination").click();
  await expect(recipients).toHaveAccessibleDescription("Entry 2 is not an e-mail address.");
  await expectAccessible(page);
  await recipients.fill("on-call@demo.example, desk@demo.example");
  await button(page, "Save destination").click();
  await expect(card).toContainText("E-mail to on-call@demo.example, desk@demo.example");
  await button(page, "Send a test").click();

  const mailbox = await followToNewTab(page.getByRole("link", { name: "simulated mailbox" }));
  const mail = (name: string) => mailbox.getByRole("region", { name });
  await expect(mail("A test from Parapet")).toContainText("desk@demo.example");

  await page.goto(`${demoUrl}/settings/people`);
  await button(page, /^Invite/).click();
  await dialog(page).getByLabel("Email").fill("new@demo.example");
  await dialog(page).getByLabel("Send them the invitation by e-mail").check();
  await button(page, "Create invitation").click();
  await expect(dialog(page)).toContainText("This link was sent to them by e-mail.");
  const invitation = await mail("Your invitation to Parapet").getByRole("link").innerText();
  const request = await mail("Waiting for approval").getByRole("link").innerText();
  await expectAccessible(mailbox);

  await context.clearCookies();
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(invitation);
  await expect(button(page, "Set password")).toBeVisible();
  await page.goto(request);
  await enterAs(page, "Admin");
  await expect(button(page, /^Approve/)).toBeInViewport();
});
