import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, inPanel, northmill, ref, test } from "./fixtures";
import { details, link } from "./operations-screen";
import { button, dialog, title } from "./screen";

const laptop = { device_id: "pc", host_name: "FIN-LT-014", logged_on_users_list: ["CORP\\mirela"] };

test("an incident leads to its device, which fits a phone and leads back", async ({
  page,
  start,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const protection = {
    reinstall_agent_error: JSON.stringify({ error: 900_112, code: 112, step: 4 }),
  };
  const parapet = await start({
    incidents: [
      {
        id: "a",
        summary: "Ransomware",
        entities: { other: { type: "endpoint", name: "FIN-LT-014" } },
      },
    ],
    before: (upstream) => upstream.addDevice({ ...laptop, isolation_state: 1 }, { protection }),
  });
  await openWhenRead(page, parapet, inPanel("a"));
  await expect(details(page)).toContainText(/Isolated\s*A likely match/);
  await link(page, "FIN-LT-014").click();

  await expect(section(page, "Isolation")).toContainText("isolated outside Parapet");
  await expect(section(page, "Protection")).toContainText(
    /Copying the agent's installer.*There is not enough disk space/,
  );
  await expect(section(page, "Logged on")).toContainText("CORP\\mirela");
  await expect(section(page, "BIOS")).toContainText("Serial number");
  await expect(button(page, "Release…")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await button(page, "Raw record").click();
  await expect(dialog(page)).toContainText('"host_name": "FIN-LT-014"');
  await page.keyboard.press("Escape");
  await section(page, "Timeline")
    .getByRole("link", { name: /^Ransomware/ })
    .click();
  await expect(title(page)).toHaveText("Ransomware");
});

test("the helpdesk finds a device in the palette, and sees its saved copy in an outage", async ({
  page,
  start,
}) => {
  const parapet = await start({ as: "helpdesk", before: (upstream) => upstream.addDevice(laptop) });
  await openWhenRead(page, parapet, "/devices");
  await parapet.upstream.setFault("error", { status: 400 });
  await button(page, /^Search/).click();
  await page.keyboard.type("mirela");
  await page.getByRole("option", { name: /^FIN-LT-014/ }).click();

  await expect(details(page)).toContainText("This is a saved copy");
  await expect(section(page, "BIOS")).toContainText("Could not load the BIOS");
  await expect(section(page, "Timeline")).toContainText(
    "Your role may not see its incidents, events, operations or scans.",
  );

  await parapet.upstream.clearFaults();
  await button(page, "Try again").first().click();
  await expect(section(page, "BIOS")).toContainText("Serial number");
  await expect(details(page)).not.toContainText("This is a saved copy");

  await apiClient(parapet, parapet.tokens.responder)("/operations", {
    body: { kind: "isolate", targets: [ref("pc")], reason: "Ticket 4821" },
  });
  await expect(section(page, "Isolation")).toContainText(
    /responder@corp.example.*Shown only to people who may read its receipt/,
    { timeout: 20_000 },
  );

  await page.goto(`${parapet.url}/devices/${northmill}/nobody`);
  await expect(title(page)).toHaveText("There is no such device");
});
