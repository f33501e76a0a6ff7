import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { expect, test } from "./fixtures";
import { button, dialog } from "./screen";

test("a list's addresses are blocked in one operation, and its incidents become a case", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    incidents: [{ summary: "Beacon", status: "new", threatDetails: { dstAddr: "198.51.100.7" } }],
  });
  const values = ["198.51.100[.]7", "198.51.100.8", "203.0.113.0/24", "10.2.0.14"];
  const indicators = values.map((value) => ({ type: "address", value }));
  const api = apiClient(parapet, parapet.tokens.admin);
  const { json } = await api("/watchlists", {
    body: { name: "Loader", accounts: "all", indicators },
  });
  await page.goto(`${parapet.url}/watchlists/${json.id}`);

  await button(page, "Block addresses…").click();
  const targets = dialog(page).getByRole("region", { name: "Targets" });
  await expect(targets).toHaveText("2 addresses198.51.100.7, 198.51.100.8");
  await expect(dialog(page)).toContainText("the vendor blocks no networks: 203.0.113.0/24");
  await expectAccessible(page);
  await button(page, "Block 2 addresses").click();
  await expect
    .poll(async () =>
      (await parapet.upstream.calls()).filter(
        ({ method, path }) => method === "POST" && path.endsWith("/actions"),
      ),
    )
    .toHaveLength(2);

  await button(page, "Make a case…").click();
  await button(page, "Make a case of 1 incident").click();
  await expect(page).toHaveURL(/\/cases\//);
});
