// The build that the first sync is compared with.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/run.mjs";

export const PREVIOUS = "1a3bda4";

/** Returns its folder, which is kept, so that only the first run installs and builds. */
export async function buildPrevious() {
  const advice = "Leave the comparison out with --skip previous.";
  if (process.platform !== "linux")
    throw new Error(`The processor time of ${PREVIOUS} can be read only on Linux. ${advice}`);
  const folder = join(tmpdir(), `parapet-bench-${PREVIOUS}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (statSync(folder).uid !== process.getuid())
    throw new Error(`${folder} is another user's, so nothing in it is run. ${advice}`);

  const unpacked = join(folder, ".unpacked");
  if (!existsSync(unpacked)) {
    const archive = spawnSync("git", ["archive", PREVIOUS], { cwd: root, maxBuffer: Infinity });
    if (archive.status !== 0) {
      throw new Error(
        `This checkout does not have the commit ${PREVIOUS}, which the first sync is compared with. ` +
          "Fetch the whole history with `git fetch --unshallow`, or run with --skip previous.",
      );
    }
    execFileSync("tar", ["-x", "-C", folder], { input: archive.stdout });
    writeFileSync(unpacked, "");
  }
  // Its output goes to standard error, since standard output is for the tables.
  execFileSync(process.execPath, ["scripts/ready.mjs"], { cwd: folder, stdio: ["ignore", 2, 2] });
  return folder;
}
