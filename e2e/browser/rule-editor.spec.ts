import { expectAccessible } from "./axe";
import { expect, harbour, inPanel, ref, test } from "./fixtures";
import { button, closeAs, dialog, field, fromIncidentMenu, mainAlert, toasts } from "./screen";

test("a false positive in the queue becomes a rule that closes the next one", async ({
  page,
  start,
}) => {
  const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";
  const noise = { summary: "Updater", rule: "Unsigned", threatScore: 2, threatDetails: { md5 } };
  const { upstream, url } = await start({
    secondAccount: true,
    at: inPanel("real"),
    incidents: [
      { ...noise, id: "real" },
      { ...noise, id: "a" },
      { ...noise, id: "b" },
      { ...noise, id: "critical", threatScore: 10 },
      { ...noise, id: "abroad", account: harbour },
    ],
  });
  await closeAs(page, "True positive");
  await expect(toasts(page)).toContainText("Closed");
  await page.goto(url + inPanel("a"));
  await fromIncidentMenu(page, "Close all like this, and from now on…");

  const search = field(page, "When an incident matches");
  const total = (name: string) => page.getByRole("group", { name, exact: true });
  const switchOn = button(page, "Save and switch on");
  await expect(search).toHaveValue(`rule:Unsigned hash:${md5}`);
  await expect(button(page, "Contain")).toBeDisabled();
  await expect(total("Closed")).toContainText("3of 4 matches");
  await expect(total("Hidden a real threat")).toContainText("1of 1 that people judged");
  await expect(switchOn).toBeDisabled();
  await expectAccessible(page);

  const acknowledgement = page.getByRole("checkbox", { name: "I have checked it" });
  await acknowledgement.check();
  await search.fill("severity:dire");
  await search.press("Enter");
  await expect(mainAlert(page)).toContainText("dire");
  await expect(total("Closed")).toBeHidden();
  await expect(switchOn).toBeDisabled();

  await search.fill("rule:Unsigned Updater");
  await search.press("Enter");
  await expect(acknowledgement).not.toBeChecked();
  await acknowledgement.check();
  await switchOn.click();
  await expect(mainAlert(page)).toHaveText("The reason is empty.");
  await field(page, "Why").fill("Its maker will sign it in February.");
  await expect(
    page.getByRole("checkbox", { name: "Also close the 2 that are open now" }),
  ).toBeChecked();
  await switchOn.click();
  await dialog(page).getByRole("button", { name: "Close 2 incidents as false positive" }).click();
  await expect(toasts(page)).toContainText("2 confirmed");
  await expect(page).toHaveURL(/\/rules\/(?!new)/);

  await upstream.addIncident({ ...noise, id: "next" });
  await expect.poll(() => upstream.statusOf(ref("next"))).toBe("closed");
  const open = (await upstream.incidents()).filter(({ status }) => status !== "closed");
  expect(open.map(({ id }) => id).sort()).toEqual(["abroad", "critical"]);

  // Someone else renames the rule while it is being edited.
  const { pathname } = new URL(page.url());
  await page.goto(`${url}${pathname}/edit`);
  await field(page, "Why").fill("Ticket 88102.");
  const rule = `${url}/api/v1${pathname}`;
  const data = { name: "Print agent", acknowledge: true };
  await expect(await page.request.patch(rule, { headers: { Origin: url }, data })).toBeOK();
  await acknowledgement.check();
  await button(page, "Save and keep on").click();
  await expect(mainAlert(page)).toContainText("someone changed this rule");
  await expect(field(page, "Name")).toHaveValue("Print agent");
  await field(page, "Name").press("Enter");
  await expect(page).toHaveURL(url + pathname);
  expect(await (await page.request.get(rule)).json()).toMatchObject({
    name: "Print agent",
    reason: "Ticket 88102.",
    mode: "on",
  });
});
