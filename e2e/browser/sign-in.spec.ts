import type { Page } from "@playwright/test";
import { testPassword } from "@/testing/console";
import { expect, inPanel, signIn, test } from "./fixtures";
import { button, commentBox, mainAlert, rows, searchBox } from "./screen";

async function fillIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
}

test("a stranger signs in, lands on the page asked for, and signs out", async ({ page, start }) => {
  const { url } = await start({ as: "nobody", at: "/incidents?q=lsass" });
  await expect(page.getByRole("list", { name: "Demo roles" })).toHaveCount(0);

  await fillIn(page, "analyst@corp.example", "not the password");
  await button(page, "Sign in").click();
  await expect(mainAlert(page)).toContainText(/password/i);
  await expect(page.getByLabel("Email")).toHaveValue("analyst@corp.example");

  await page.getByLabel("Password").fill(testPassword);
  await button(page, "Sign in").click();
  await expect(searchBox(page)).toHaveValue("lsass");
  await expect(page.getByText("Simulated data")).toHaveCount(0);

  await page.goto(`${url}/login?next=//localhost:1/elsewhere`);
  await expect(page).toHaveURL(`${url}/incidents`);

  await button(page, "analyst@corp.example").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${url}/login`);
  await page.goto(`${url}/incidents`);
  await expect(button(page, "Sign in")).toBeVisible();
});

test("the printed link creates the first admin, once", async ({ page, start }) => {
  const { url, output } = await start({ as: "nobody", people: false, at: "/" });
  await expect(page.getByText("There is no admin yet")).toBeVisible();
  await expect.poll(output).toContain("/setup#");
  const [link = ""] = /http\S+\/setup#\S+/.exec(output()) ?? [];

  await page.goto(link);
  await fillIn(page, "first@corp.example", "short");
  await button(page, "Create admin").click();
  await expect(mainAlert(page)).toContainText("needs at least 12 characters");
  await page.getByLabel("Password").fill(testPassword);
  await button(page, "Create admin").click();
  await expect(button(page, "first@corp.example")).toBeVisible();

  await page.context().clearCookies();
  await page.goto(link);
  await expect(page).toHaveURL(new RegExp(`^${url}/login`));
  await expect(page.getByText("There is no admin yet")).toHaveCount(0);
});

test("a session that ends leads to sign-in, and back to the draft", async ({ page, start }) => {
  const { url } = await start({ incidents: [{ id: "a" }], at: inPanel("a") });
  await commentBox(page).fill("Half a thought");

  await page.context().clearCookies();
  await fillIn(page, "analyst@corp.example", testPassword);
  await button(page, "Sign in").click();
  await expect(commentBox(page)).toHaveValue("Half a thought");

  await signIn(page, url, "responder");
  await page.reload();
  await expect(commentBox(page)).toHaveValue("");
});

test("the demo signs in with one click, and says that it is simulated", async ({
  page,
  demoUrl,
}) => {
  await page.goto(demoUrl);
  await expect(page.getByRole("list", { name: "Demo roles" }).getByRole("button")).toHaveCount(5);
  await button(page, /^Analyst/).click();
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
    await fillIn(page, "analyst@corp.example", testPassword);
    await page.getByLabel("Password").press("Enter");
    await expect(page.locator("form")).toHaveAttribute("method", "post");
    await expect(page).toHaveURL(`${demoUrl}/login`);
  });
});
