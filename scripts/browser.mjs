import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, succeeds } from "./run.mjs";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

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
    succeeds("apt-get", ["install", "-y", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
  }
  if (!findBrowser()) run("npx", ["playwright", "install", "chromium"]);
}
