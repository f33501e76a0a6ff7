import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { problem } from "@/lib/model/problem";
import { DATABASE_FILE } from "@/lib/server/core/storage";

/** Marks the folder as the demo's. While a demo runs, it holds that process's id. */
const MARKER = "demo.pid";

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The simulator starts afresh each time, so the last demo's database would not match it. */
export function claimDemoFolder(folder: string): void {
  const marker = join(folder, MARKER);
  const elsewhere = "Set PARAPET_DATA_DIR to another folder.";
  mkdirSync(folder, { recursive: true });
  if (!existsSync(marker) && readdirSync(folder).length > 0) {
    throw problem(409, `${folder} holds files that are not the demo's. ${elsewhere}`);
  }
  if (existsSync(marker) && isRunning(Number(readFileSync(marker, "utf8")))) {
    throw problem(409, `Another demo is running in ${folder}. ${elsewhere}`);
  }
  writeFileSync(marker, String(process.pid));
  for (const suffix of ["", "-wal", "-shm"])
    rmSync(join(folder, DATABASE_FILE + suffix), { force: true });
}

export function releaseDemoFolder(folder: string): void {
  writeFileSync(join(folder, MARKER), "");
}
