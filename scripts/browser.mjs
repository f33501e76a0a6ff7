import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, succeeds } from "./run.mjs";

// The headless shell comes first: it has no window of its own to draw for each test.
const names = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];

/** The browser named by CHROMIUM_PATH or found on PATH; undefined leaves it to Playwright. */
export function findBrowser() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function installBrowser() {
  if (findBrowser()) return;
  // Playwright's download is blocked on many company networks, where a package mirror is not.
  const mayUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  if (mayUseApt && succeeds("apt-get", ["update"])) {
    const install = (name) =>
      succeeds("apt-get", ["install", "-y", "--no-install-recommends", "fonts-liberation", name], {
        DEBIAN_FRONTEND: "noninteractive",
      });
    if (!install("chromium-headless-shell")) install("chromium");
  }
  if (!findBrowser()) run("npx", ["playwright", "install", "chromium"]);
}
