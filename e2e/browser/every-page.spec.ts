import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { lastWholeMonth } from "@/lib/model/reports/customer-report";
import { expectAccessible } from "./axe";
import { enterAs, untilAllIsRead } from "./demo-screen";
import { expect, northmill, test } from "./fixtures";

/** A demo has an admin and accounts, so sign-in.spec.ts and connections.spec.ts check these. */
const beforeSetUp = ["/setup", "/setup/connect"];

const signedOut = {
  "/login": "Sign in",
  "/[...unknown]": "There is no such page",
  "/join": "This link did not open",
  "/forgot-token": "Sign in without your phone",
};

/** Each page, and a heading that shows that it has loaded. */
const signedIn = {
  "/": "Overview",
  "/signed-in": "You are signed in",
  "/cases": "Cases",
  "/cases/[account]/[id]": "How it spread",
  "/incidents": "Incidents",
  "/incidents/[account]/[id]": "Ransomware: mass file encryption",
  "/events": "Events",
  "/events/[account]/[id]": "Shadow copies deleted",
  "/operations": "Operations",
  "/operations/actions": "Actions",
  "/operations/blocked-addresses": "Blocked addresses",
  "/operations/[id]": /^Scan/,
  "/rules": "Rules",
  "/rules/new": "New rule",
  "/rules/[id]": "Hits per day",
  "/rules/[id]/edit": /^In the last 30 days/,
  "/devices": "Inventory",
  "/devices/protection": "Protection",
  "/devices/isolated": "Isolated",
  "/devices/unmanaged": "Unmanaged",
  "/devices/deploy": "Deploy",
  "/devices/[account]/[id]": "FIN-LT-014",
  "/devices/[account]/[id]/events": "Events",
  "/devices/[account]/[id]/patches": "Missing patches",
  "/devices/[account]/[id]/software": "Installations",
  "/tasks": "Tasks",
  "/tasks/schedules": "Schedules",
  "/tasks/[account]/[type]/[id]": "Monthly Windows patches",
  "/tasks/[account]/[type]/[id]/jobs/[jobId]": "Monthly Windows patches",
  "/tasks/[account]/[type]/[id]/jobs/[jobId]/results": "Monthly Windows patches",
  "/risk": "Risk",
  "/risk/fixes": "Fix first",
  "/risk/accepted": "Accepted risks",
  "/risk/settings": "Risk settings",
  "/patches": "Patches",
  "/patches/by-device": "Unpatched devices",
  "/patches/by-cve": "CVEs",
  "/patches/all": "Missing patches",
  "/software": "Software",
  "/reports": "Reports",
  "/reports/[account]/[id]": /^Northmill · /,
  "/reports/response-times": "Response times",
  "/reports/licences": "Licences",
  "/watchlists": "Watchlists",
  "/watchlists/sweep": "Are we affected?",
  "/watchlists/[id]": /^Found on/,
  "/software/installations": "Installations",
  "/helpdesk": "Look up",
  "/helpdesk/test": "Test login",
  "/helpdesk/caller": "Verify caller",
  "/helpdesk/forgot-token": "Forgot token",
  "/helpdesk/ledger": "Ledger",
  "/audit": "Audit",
  "/settings": "Profile",
  "/settings/notifications": "Notifications",
  "/settings/connections": "Connections",
  "/settings/accounts": "Accounts",
  "/settings/accounts/[account]": "Protected devices",
  "/settings/exploited-flaws": "Exploited flaws",
  "/settings/branding": "Preview",
  "/settings/status": "Status",
  "/settings/people": "People",
  "/settings/security": "Security",
};

/** Without an account, these pages only ask for one. */
const worksInOneAccount = /^\/(helpdesk|risk\/settings)/;

/** For each area, what fills the brackets in its paths. */
async function recordsOf(page: Page, url: string): Promise<Record<string, Record<string, string>>> {
  const read = async (path: string) => (await page.request.get(`${url}/api/v1${path}`)).json();
  const first = async (list: string, q: string) => (await read(`/${list}?q=${q}`)).items[0];
  // Incidents are grouped a moment after they are read.
  await expect.poll(() => first("cases", "Ransomware")).toBeDefined();
  await expect.poll(() => first("rules", "mode:on")).toBeDefined();
  const device = await first("devices", "FIN-LT-014");
  const task = await first("tasks", "Monthly Windows");
  const { jobs } = await read(`/accounts/${task.account}/tasks/${task.type}/${task.id}`);
  const scan = await page.request.post(`${url}/api/v1/operations`, {
    headers: { Origin: url, "Idempotency-Key": randomUUID() },
    data: { kind: "scan", targets: [{ account: device.account, id: device.id }] },
  });
  const watchlist = await page.request.post(`${url}/api/v1/watchlists`, {
    headers: { Origin: url },
    data: {
      name: "Beacon",
      accounts: "all",
      indicators: [{ type: "address", value: "203.0.113.57" }],
    },
  });
  const report = await page.request.post(`${url}/api/v1/accounts/${northmill}/reports`, {
    headers: { Origin: url },
    data: { month: lastWholeMonth(Date.now(), "UTC") },
  });
  return {
    reports: await report.json(),
    watchlists: await watchlist.json(),
    cases: await first("cases", "Ransomware"),
    incidents: await first("incidents", "mass file encryption"),
    events: await first("events", "Shadow copies"),
    operations: await scan.json(),
    rules: await first("rules", "mode:on"),
    devices: device,
    settings: { account: northmill },
    tasks: { ...task, jobId: jobs[0].id },
  };
}

/** What reaches past the window, or scrolls sideways inside it. A row of tabs may. */
function tooWide() {
  const scrolls = (element: Element) =>
    element === document.documentElement || getComputedStyle(element).overflowX === "auto";
  return [...document.querySelectorAll(":not(nav)")]
    .filter((element) => element.scrollWidth > element.clientWidth && scrolls(element))
    .map((element) => element.outerHTML.slice(0, 200));
}

async function check(page: Page, url: string, heading: string | RegExp) {
  // Low, because a grid draws only the rows in view, and axe's time goes on rows.
  await page.setViewportSize({ width: 1440, height: 540 });
  await page.goto(url, { waitUntil: "networkidle" });
  await expect.soft(page.getByRole("heading", { name: heading }).first()).toBeAttached();
  await expect(page.getByRole("status").filter({ hasText: /…$/ })).toHaveCount(0);
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect
    .configure({ soft: true })
    .poll(() => page.evaluate(tooWide))
    .toEqual([]);
}

test("no page is missing from the next test", () => {
  const paths = readdirSync("app", { recursive: true, encoding: "utf8" })
    .map((file) => `/${file.replaceAll("\\", "/")}`)
    .filter((file) => file.endsWith("/page.tsx"))
    .map((file) => file.replaceAll(/\/\(\w+\)|\/page\.tsx$/g, "") || "/");
  const listed = [...beforeSetUp, ...Object.keys({ ...signedOut, ...signedIn })];
  expect(listed.toSorted()).toEqual(paths.toSorted());
});

test("every page of the demo loads cleanly, meets WCAG AA and fits a phone", async ({
  page,
  demoUrl,
}) => {
  test.setTimeout(600_000);
  for (const [path, heading] of Object.entries(signedOut)) {
    await test.step(path, () => check(page, demoUrl + path, heading));
  }

  await page.goto(demoUrl);
  await enterAs(page, "Admin");
  await untilAllIsRead(page);
  const records = await recordsOf(page, demoUrl);
  const refused: string[] = [];
  page.on("response", (response) => {
    if (response.status() >= 400) refused.push(`${response.status()} ${response.url()}`);
  });
  for (const [route, heading] of Object.entries(signedIn)) {
    const record = records[route.split("/")[1] ?? ""];
    const path = route.replaceAll(/\[(\w+)]/g, (_, name) =>
      encodeURIComponent(record?.[name] ?? ""),
    );
    const search = worksInOneAccount.test(route) ? `?account=${northmill}&user=finance07` : "";
    await test.step(route, () => check(page, demoUrl + path + search, heading));
  }
  expect(refused).toEqual([]);
});
