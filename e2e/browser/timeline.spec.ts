import { apiClient } from "@/testing/api-client";
import { expect, inPanel, northmill, ref, test } from "./fixtures";
import { timeline } from "./screen";

test("the timeline follows a colleague and the vendor, and stays while the vendor is down", async ({
  page,
  start,
}) => {
  const parapet = await start({ incidents: [{ id: "other", summary: "Port scan" }] });
  const { upstream, url } = parapet;
  const colleague = (body: object) =>
    apiClient(parapet, parapet.tokens.admin)(`/accounts/${northmill}/incidents/a`, {
      method: "PATCH",
      body,
    });
  const entries = timeline(page).getByRole("listitem");
  await upstream.addIncident({ id: "a", summary: "Beacon", threatScore: 7 });
  await page.goto(url + inPanel("a"));
  await expect(entries).toHaveCount(2);

  await upstream.changeIncident(ref("a"), { threatScore: 9 });
  await expect(entries).toHaveCount(3);
  await colleague({ assignee: "analyst@corp.example" });
  await colleague({ status: "closed", disposition: "benign", comment: "The quarterly drill" });
  await expect(entries).toHaveCount(5);
  await upstream.setStatus(ref("a"), "new");

  const story = [
    /^Detected/,
    /^Arrived in Parapet with high severity/,
    /^Severity rose from High to Critical/,
    /^admin@corp.example assigned it to analyst@corp.example/,
    /^admin@corp.example set the status to Closed Benign\s*The quarterly drill/,
    /^Reopened at the vendor/,
  ];
  await expect(entries).toHaveText(story);

  await upstream.setFault("error", { status: 400 });
  await page.goto(`${url}/incidents/${northmill}/a`);
  await expect(page.getByRole("main")).toContainText("This is a saved copy");
  await expect(entries).toHaveText(story);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("quarterly drill");
  await expect(page.getByRole("option", { name: /Beacon/ })).toBeVisible();
});
