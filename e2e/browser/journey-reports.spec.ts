import { startMailServer } from "@/testing/mail-server";
import { pdfText } from "@/testing/pdf";
import { expectAccessible } from "./axe";
import { expect, northmill, signIn, test } from "./fixtures";
import { button, dialog, row, selectionBar, tickAll } from "./screen";

test("an analyst makes last month's reports, reads one and sends it", async ({
  page,
  browser,
  start,
}) => {
  const smtp = await startMailServer();
  const { url, tokens } = await start({ at: "/reports", secondAccount: true, env: smtp.env });
  await page.request.patch(`${url}/api/v1/accounts/${northmill}/profile`, {
    headers: { Authorization: `Bearer ${tokens.admin}` },
    data: { contacts: [{ name: "IT", email: "it@north.example", receivesReports: true }] },
  });
  const panel = page.getByRole("region", { name: "Report", exact: true });
  await expect(page.getByText("No reports yet")).toBeVisible();

  await button(page, "Make reports…").click();
  await expectAccessible(page);
  await button(page, "Make 2 reports").click();
  await expect(row(page, "Ready to send")).toHaveCount(2);

  await tickAll(page).click();
  await selectionBar(page).getByRole("button", { name: "Send…" }).click();
  await expect(page.getByRole("list", { name: "Left out" })).toContainText("has no contact");
  await expect(page.getByRole("list", { name: "Will be sent" })).toContainText("it@north.example");
  await expectAccessible(page);
  await button(page, "Cancel").click();
  await button(page, "Clear the selection").click();

  await row(page, "Northmill").click();
  await expect(panel).toContainText("Key figures");
  await expectAccessible(page);
  const saving = page.waitForEvent("download");
  await button(page, "Download").click();
  expect((await saving).suggestedFilename()).toMatch(/^security-report-northmill-\d{4}-\d\d\.pdf$/);
  const link = await panel.getByRole("link", { name: "Read the PDF" }).getAttribute("href");
  const pdf = await page.request.get(url + link);
  expect(await pdfText(new Uint8Array(await pdf.body()))).toMatch(
    /Security report Northmill.*What happened.*What was done.*What to do next/,
  );
  expect(pdf.headers()).toMatchObject({
    "content-type": "application/pdf",
    "content-disposition": expect.stringMatching(/^inline/),
  });

  // A colleague is about to send it too.
  const colleague = await browser.newPage();
  await signIn(colleague, url, "admin");
  await colleague.goto(page.url());
  await button(colleague, "Send…").click();

  await button(page, "Send…").click();
  await expect(dialog(page)).toContainText("To it@north.example");
  await button(page, "Send to 1 contact").click();

  await expect(panel).toContainText("Sent to");
  await expect(row(page, "Northmill")).toContainText("Sent");
  await button(colleague, "Send to 1 contact").click();
  await expect(dialog(colleague)).toContainText("sent already, by analyst@corp.example");
  await colleague.close();
  expect(smtp.seen.map(({ recipients }) => recipients)).toEqual([["it@north.example"]]);
  await smtp.close();
});
