import { readFile } from "node:fs/promises";
import { apiClient } from "@/testing/api-client";
import { infected } from "@/testing/containment";
import { pdfText } from "@/testing/pdf";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, harbour, northmill, openAs, test } from "./fixtures";
import { link } from "./operations-screen";
import { button, dialog, field, fromIncidentMenu } from "./screen";

const address = "198.51.100.23";
const recommendedActions = [{ command: "blockAddress", parameters: { address } }];

test("on Monday an analyst finds the night's attack, contains the rest and writes it up", async ({
  page,
  start,
}) => {
  test.slow();
  const ids: string[] = [];
  const parapet = await start({
    as: "admin",
    secondAccount: true,
    before: async (upstream) => {
      for (const host_name of ["FIN-LT-014", "FIN-LT-022", "FIN-LT-031"]) {
        const { id } = await upstream.addDevice({ host_name, type: 2 });
        const incident = infected(id, host_name, { threatScore: 9, user: "CORP\\standard" });
        const entities = {
          ...incident.entities,
          firewall: { type: "appliance", recommendedActions },
        };
        await upstream.addIncident({ ...incident, entities });
        ids.push(id);
      }
      const abroad = { account: harbour, summary: "Lone wiper", threatScore: 10 };
      await upstream.addIncident(infected("desk", "DESK-1", abroad));
    },
  });
  const { url, upstream } = parapet;
  const colleague = apiClient(parapet, parapet.tokens.admin);
  const path = `/cases/${northmill}/1`;
  const main = page.getByRole("main");
  const toDo = section(page, "To do");
  const timeline = page.getByRole("table", { name: "Timeline" });

  await test.step("the overview leads to the case, and so do its device and the helpdesk", async () => {
    await expect
      .poll(async () => (await colleague("/cases")).json.items)
      .toMatchObject([{ id: "1", deviceCount: 3 }]);
    await openWhenRead(page, parapet, `/devices/${northmill}/${ids[0]}`);
    await expect(link(page, /^Part of case 1/)).toHaveAttribute("href", path);
    await page.goto(`${url}/helpdesk/forgot-token?account=${northmill}&user=standard`);
    await expect(link(page, "See case 1")).toHaveAttribute("href", path);

    await openAs(page, "analyst", url);
    const needs = section(page, "Needs you").getByRole("listitem");
    await expect(needs).toHaveText([
      /Ransomware.*0 of 3 devices isolated/,
      /Lone wiper.*In no case/,
    ]);
    await needs.first().getByRole("link").click();
    await expect(toDo).toContainText("0 of 6");
    await expect(timeline).toContainText(/Same .*file.* as \d/);
    await page.getByText("Also in 1 other account").click();
    await expect(link(page, "1 in Harbour")).toBeVisible();
  });

  await test.step("a colleague isolates one device during the review, and the rest is contained", async () => {
    await button(page, "Contain…").click();
    await expect(button(page, "Isolate and scan 3 devices, run 1 action")).toBeVisible();
    const devices = [{ account: northmill, id: ids[2] }];
    const scan = { name: "Night shift", scope: "criticalAreas" };
    const body = { devices, actions: [], scan, reason: "Night shift" };
    expect(await colleague(`/accounts/${northmill}/cases/1/containment`, { body })).toMatchObject({
      status: 202,
    });
    await button(page, "Review what is left").click();
    await expect(dialog(page)).toContainText("and left out: Isolate FIN-LT-031.");
    await expect(dialog(page).getByLabel(`Block address ${address}`)).toBeChecked();
    await expect(field(page, "Reason")).toBeInViewport({ ratio: 1 });
    await field(page, "Reason").fill("It is spreading");
    await button(page, "Isolate and scan 2 devices, run 1 action").click();

    await expect(toDo).toContainText(
      /Done: Isolate 3 devices.*Done: Block 198.*Done: Scan 3 devices/,
    );
    await expect(timeline).toContainText("It is spreading");
    expect(await upstream.devices(northmill)).toMatchObject(Array(3).fill({ isolationState: 1 }));
    await toDo.getByRole("checkbox", { name: "Reset the password of CORP\\standard" }).click();
    await expect(toDo).toContainText(/4 of 6.*analyst@corp.example/);
    await expectAccessible(page);

    await page.getByLabel("Incidents only").check();
    await expect(timeline).not.toContainText("It is spreading");
    await fromIncidentMenu(page, "Release devices");
    await expect(dialog(page).getByText("Scan since its isolation: Clean")).toHaveCount(3);
    await button(page, "Cancel").click();
  });

  await test.step("the write-up says what was done, and names no other customer", async () => {
    await fromIncidentMenu(page, "Write-up…");
    const download = page.waitForEvent("download");
    await button(page, "Download PDF").click();
    const text = await pdfText(await readFile(await (await download).path()));
    expect(text).toMatch(/What was done.*Isolate 2 devices · Confirmed.*What is left.*Release 3/);
    expect(text).not.toMatch(/Harbour|It is spreading/);
    await page.keyboard.press("Escape");
  });

  await test.step("it is closed while the vendor fails, stays on the overview, and is reopened", async () => {
    await upstream.setFault("error", { path: "incidents", method: "PATCH", status: 400 });
    await button(page, "Close…").click();
    await expect(dialog(page)).toContainText(
      "3 devices are still isolated. Closing releases none.",
    );
    await dialog(page).getByRole("radio", { name: "True positive" }).check();
    await button(page, "Close the case and 3 incidents").click();
    await expect(main).toContainText("The case is closed, but 3 incidents are still open.");
    await link(page, "Overview").click();
    await expect(section(page, "Needs you")).toContainText(
      "Closed, but 3 incidents are still open",
    );

    await page.goBack();
    await fromIncidentMenu(page, "Reopen");
    await expect(button(page, "Close…")).toBeVisible();
  });
});
