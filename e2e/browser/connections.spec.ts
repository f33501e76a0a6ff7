import { testPassword } from "@/testing/console";
import { expectAccessible } from "./axe";
import { expect, test } from "./fixtures";
import { button, dialog, rows, tabOf } from "./screen";

const names = ["UPSTREAM_URL", "ACCOUNT_ID", "ACCESS_ID", "ACCESS_PASSWORD", "API_KEY"];
const unset = [...names, "MFA_RESOURCE_ID"].map((name) => [`PARAPET_${name}`, ""]);

test("the first admin connects an account, sees its data, edits it and removes it", async ({
  page,
  start,
}) => {
  const { url, output, upstream, upstreamUrl, accounts } = await start({
    as: "nobody",
    people: false,
    env: Object.fromEntries(unset),
  });
  const harbour = accounts[1];
  await upstream.addIncident({ account: harbour.accountId, summary: "Sunk" });
  await upstream.setQuirks({ noEndpointLicence: true });
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const result = page.getByRole("status", { name: "Test result" });
  const goTo = (name: RegExp) =>
    page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();

  await expect.poll(output).toContain("/setup#");
  await page.goto(/http\S+\/setup#\S+/.exec(output())?.[0] ?? "");
  await page.getByLabel("Email").fill("first@corp.example");
  await page.getByLabel("Password").fill(testPassword);
  await button(page, "Create admin").click();
  await expect(page.getByRole("link", { name: "Skip for now" })).toBeVisible();

  await field("Name").fill("Harbour");
  await field("Address").fill("http://api.example");
  await field("Account id").fill(harbour.accountId);
  await field("API key").fill(harbour.apiKey);
  await field("Access ID").fill(harbour.accessId);
  await field("Access password").fill("not the password");
  await button(page, "Test").click();
  await expect(field("Address")).toBeFocused();
  await expect(field("Address")).toHaveAccessibleDescription(/must start with https/);

  await field("Address").fill(`${upstreamUrl}/oauth/token`);
  await button(page, "Save").click();
  await expect(result.getByRole("listitem")).toHaveText([/^Token Wrong password/]);
  await expect(button(page, "Save anyway")).toBeVisible();

  await field("Access password").fill(harbour.accessPassword);
  await expect(result).toHaveCount(0);
  await button(page, "Test").click();
  await expect(result.getByRole("listitem")).toHaveText([
    /^Token Works/,
    /^Incidents Works/,
    /^Endpoint security Not licensed/,
    /^MFA Not tested/,
  ]);
  await page.getByText("Advanced").click();
  await expect(page.getByLabel("Dialect")).toHaveValue("watchguard");
  await expect(page.getByRole("checkbox", { name: /^Save with endpoint security/ })).toBeChecked();
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page).toHaveURL(`${url}/`);

  await goTo(/^Incidents/);
  await expect(rows(page)).toHaveText([/Sunk/]);
  await expect(page.getByRole("columnheader", { name: "Account" })).toHaveCount(0);
  await rows(page).click();
  await expect(button(page, "Close")).toBeVisible();
  await expect(page.getByText("Harbour")).toHaveCount(0);

  await goTo(/^Settings/);
  await tabOf(page, "Settings", "Status").click();
  await expect(page.getByRole("row", { name: /^Incidents/ })).toContainText("5 s");
  await expect(page.getByRole("row", { name: /^Tasks/ })).toContainText("Switched off");
  await expect(page.getByRole("list", { name: "API keys" })).toContainText(/\d+ of 200,000/);

  await tabOf(page, "Settings", "Connections").click();
  await expect(page.getByRole("checkbox", { name: "Endpoint security" })).not.toBeChecked();
  await button(page, "Edit").click();
  await expect(field("API key")).toHaveValue("");
  await expect(field("API key")).toHaveAttribute("placeholder", "Stored");
  await field("Address").fill(`${upstreamUrl}/elsewhere`);
  await expect(page.getByText("Stored secrets are never sent to a new address")).toBeVisible();
  await button(page, "Save").click();
  await expect(field("API key")).toHaveAccessibleDescription(
    "This must be entered again for a new address.",
  );
  await field("Address").fill(upstreamUrl);
  await field("Name").fill("Harbour Freight");
  await button(page, "Save").click();
  await expect(page.getByRole("heading", { name: "Harbour Freight" })).toBeVisible();

  await button(page, "Remove…").click();
  await expect(dialog(page)).toContainText("The audit trail stays");
  await expectAccessible(page);
  await button(page, "Remove the connection").click();
  await expect(page.getByRole("form", { name: "New connection" })).toBeVisible();
  await goTo(/^Incidents/);
  await page.getByRole("link", { name: "Connect an account" }).click();
  await expect(field("Name")).toHaveValue("");
});
