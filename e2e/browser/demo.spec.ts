import { testPassword } from "@/testing/console";
import { expectAccessible } from "./axe";
import { enterAs } from "./demo-screen";
import { expect, test } from "./fixtures";
import { button, commentBox, rows, timeline } from "./screen";

test("the demo signs in with one click, and says that it is simulated", async ({
  page,
  demoUrl,
}) => {
  await page.goto(demoUrl);
  await expect(page.getByRole("list", { name: "Demo roles" }).getByRole("button")).toHaveCount(5);
  await enterAs(page, "Analyst");
  await expect(rows(page).first()).toContainText("Critical 10");
  await expect(page.getByRole("banner")).toContainText("Simulated data");
});

test("the helpdesk starts on the look-up, and sees no incident", async ({ page, demoUrl }) => {
  await page.goto(demoUrl);
  await button(page, /^Helpdesk/).click();
  await expect(page.getByRole("heading", { name: "Look up" })).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveText([
    /^Devices/,
    "Helpdesk",
    "Settings",
  ]);

  await page.goto(`${demoUrl}/incidents`);
  await expect(page.getByRole("heading", { name: "You cannot open this page" })).toBeVisible();
});

test("every page has a CSP with a nonce of its own", async ({ page, demoUrl }) => {
  const nonces = new Set();
  for (const path of ["/login", "/login", "/nowhere"]) {
    const policy = (await page.goto(demoUrl + path))?.headers()["content-security-policy"] ?? "";
    expect(policy).toContain("frame-ancestors 'none'");
    nonces.add(/script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy)?.[1]);
  }
  expect(nonces.size).toBe(3);
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
});

test.describe("before the scripts have loaded", () => {
  test.use({ javaScriptEnabled: false });

  test("the form cannot put a password in the URL", async ({ page, demoUrl }) => {
    await page.goto(`${demoUrl}/login`);
    await page.getByLabel("Email").fill("analyst@corp.example");
    await page.getByLabel("Password").fill(testPassword);
    await page.getByLabel("Password").press("Enter");
    await expect(page.locator("form")).toHaveAttribute("method", "post");
    await expect(page).toHaveURL(`${demoUrl}/login`);
  });
});

test("on a phone the queue fits, and an incident takes the screen", async ({ page, demoUrl }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(demoUrl);
  await enterAs(page, "Analyst");
  await expect(rows(page).first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("link", { name: "CSV" })).toBeInViewport({ ratio: 1 });

  await rows(page).first().click();
  await expect(timeline(page)).toContainText("Detected");
  await expect(page.getByRole("grid")).toBeHidden();
  await expect(commentBox(page)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await button(page, "Back to the list").click();
  await expect(rows(page).first()).toBeFocused();
  await button(page, "Menu").click();
  await expect(page.getByRole("link", { name: /^Incidents/ })).toBeVisible();
});
