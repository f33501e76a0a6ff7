// Runs the built `parapet` command as a user would, with no setting but those given.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { Env } from "./storage";

const ownBin = fileURLToPath(new URL("../bin/parapet.mjs", import.meta.url));

export interface Place {
  folder: string;
  env: Env;
  /** An installed copy of the command, in place of the checkout's. */
  bin?: string;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function launch(args: string[], { folder, env, bin = ownBin }: Place, input = "") {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd: folder,
    env: env as NodeJS.ProcessEnv,
  });
  child.stdin.end(input);
  return { child, closed: once(child, "close") };
}

/** What the process prints from now on. */
function record(child: ChildProcess) {
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.removeAllListeners("data").on("data", (chunk) => (printed[name] += chunk));
  }
  return printed;
}

export async function runCommand(args: string[], place: Place, input?: string) {
  const { child, closed } = launch(args, place, input);
  const printed = record(child);
  const [code] = await closed;
  return { code, ...printed };
}

export async function untilRunning(child: ChildProcess, closed: Promise<unknown>) {
  const printed = record(child);
  const output = () => printed.stdout + printed.stderr;
  await new Promise((resolve, reject) => {
    child.stdout?.on("data", () => printed.stdout.includes("is running at") && resolve(null));
    closed.then(() => reject(new Error(`parapet ended before it was running:\n${output()}`)));
  });
  return { output };
}

/** Resolves once the command says that it is running. */
export async function startCommand(args: string[], place: Place) {
  const { child, closed } = launch(args, place);
  const { output } = await untilRunning(child, closed);
  return {
    output,
    stopReading: () => [child.stdout, child.stderr].forEach((stream) => stream.destroy()),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Returns the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
