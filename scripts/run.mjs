import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the project's folder, and says whether it succeeded. */
export function succeeds(program, args, env = {}) {
  const { status } = spawnSync(program, args, {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, ...env },
    // On Windows npm and npx are batch files.
    shell: process.platform === "win32",
  });
  return status === 0;
}

export function run(program, args, env) {
  if (succeeds(program, args, env)) return;
  console.error(`${program} ${args.join(" ")} failed.`);
  process.exit(1);
}
