// A PostgreSQL of one test's own, which that test may stop and start.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./command";
import { scratch } from "./storage";

const DEBIAN = "/usr/lib/postgresql";

/** Debian keeps these programs off the PATH. */
function program(name: string) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  const newestFirst = versions.sort((one, other) => Number(other) - Number(one));
  return newestFirst.map((one) => join(DEBIAN, one, "bin", name)).find(existsSync) ?? name;
}

/** PostgreSQL refuses to run as root. */
async function asOwner(command: string, ...args: string[]) {
  const run = promisify(execFile);
  const { stdout } = await (process.getuid?.() === 0
    ? run("runuser", ["-u", "postgres", "--", command, ...args], { cwd: "/" })
    : run(command, args));
  return stdout.trim();
}

export async function startCluster() {
  const folder = await asOwner("mktemp", "-d", join(scratch, "parapet-cluster.XXXXXX"));
  const port = await freePort();
  const settings = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c fsync=off`;
  const control = (...args: string[]) => asOwner(program("pg_ctl"), "-D", folder, "-w", ...args);
  const start = () => control("-l", join(folder, "log"), "-o", settings, "start");
  /** As a crash would, so that the next start has to recover. */
  const stop = () => control("-m", "immediate", "stop");

  const plain = ["-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync"];
  await asOwner(program("initdb"), "-D", folder, "-U", "parapet", ...plain);
  await start();
  return {
    url: `postgres://parapet@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove() {
      if (existsSync(join(folder, "postmaster.pid"))) await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
