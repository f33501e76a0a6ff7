import { infected } from "@/testing/containment";
import { expectAccessible } from "./axe";
import { expect, northmill, test } from "./fixtures";
import { button, dialog, field } from "./screen";

test("a case is contained from its page, and its steps are ticked", async ({ page, start }) => {
  const address = "198.51.100.23";
  const recommendedActions = [{ command: "blockAddress", parameters: { address } }];
  const { url, upstream } = await start({
    before: async (upstream) => {
      for (const host_name of ["FIN-LT-014", "FIN-LT-022"]) {
        const { id } = await upstream.addDevice({ host_name, type: 2 });
        const incident = infected(id, host_name, { threatScore: 9, user: "CORP\\ana" });
        const entities = {
          ...incident.entities,
          firewall: { type: "appliance", recommendedActions },
        };
        await upstream.addIncident({ ...incident, entities });
      }
    },
  });
  const cases = async () => (await (await page.request.get(`${url}/api/v1/cases`)).json()).items;
  await expect.poll(cases).toMatchObject([{ id: "1", deviceCount: 2 }]);
  await page.goto(`${url}/cases/${northmill}/1`);
  const toDo = page.getByRole("region", { name: "To do" });
  const timeline = page.getByRole("table", { name: "Timeline" });
  await expect(toDo).toContainText("0 of 6");
  await expect(timeline).toContainText(/Same .*file.* as \d/);

  await button(page, "Contain…").click();
  await expect(dialog(page).getByLabel(`Block address ${address}`)).toBeChecked();
  await field(page, "Reason").fill("It is spreading");
  await button(page, "Isolate and scan 2 devices, run 1 action").click();

  await expect(toDo).toContainText(
    /Done: Isolate 2 devices.*Done: Block 198.*Done: Scan 2 devices/,
  );
  await expect(timeline).toContainText("It is spreading");
  expect(await upstream.devices(northmill)).toMatchObject([
    { isolationState: 1 },
    { isolationState: 1 },
  ]);
  await toDo.getByRole("checkbox", { name: "Reset the password of CORP\\ana" }).click();
  await expect(toDo).toContainText(/4 of 6.*analyst@corp.example/);
  await expectAccessible(page);

  await page.getByLabel("Incidents only").check();
  await expect(timeline).not.toContainText("It is spreading");
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Release devices" }).click();
  await expect(dialog(page).getByText("Scan since its isolation: Clean")).toHaveCount(2);
});
