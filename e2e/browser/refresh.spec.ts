import { expect, test } from "./fixtures";
import { button, row } from "./screen";

test("Refresh reads the devices from the upstream, without waiting for the next sync", async ({
  page,
  start,
}) => {
  const { upstream } = await start({
    at: "/devices",
    before: (upstream) => upstream.addDevice({ host_name: "OLD-1" }),
  });
  await expect(row(page, "OLD-1")).toBeVisible();
  await upstream.addDevice({ host_name: "NEW-1" });

  await button(page, "Refresh").click();

  await button(page, /^1 new/).click();
  await expect(row(page, "NEW-1")).toBeVisible();
});
