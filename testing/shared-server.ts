// Loading Next costs more than most browser tests do, so the tests of one worker share a process.
// Each still gets a database, services and a simulator of its own.
import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { freePort, untilRunning, type Place } from "./command";
import { bundle } from "../scripts/bundle.mjs";

const program = fileURLToPath(new URL("../dist/shared-server.js", import.meta.url));

/** Playwright runs this once, before its workers start. */
export default async function build() {
  await bundle({ "shared-server": "testing/shared-server-process.ts" });
}

export async function startSharedServer() {
  const child = fork(program, { env: {} as NodeJS.ProcessEnv, execArgv: [], silent: true });
  const closed = once(child, "close");
  return {
    port: await freePort(),
    /** Does what `parapet serve` does, until `stop`. */
    async serve({ env }: Place) {
      child.send(env);
      const { output } = await untilRunning(child, closed);
      return {
        output,
        async stop() {
          child.send("stop");
          await Promise.race([once(child, "message"), closed]);
        },
      };
    },
    async close() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}

export type SharedServer = Awaited<ReturnType<typeof startSharedServer>>;
