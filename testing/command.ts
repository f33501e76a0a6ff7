// Runs the built `parapet` command as a user would, with no setting but those given.
import { spawn } from "node:child_process";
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
  const printed = { stdout: "", stderr: "" };
  child.stdout.on("data", (chunk) => (printed.stdout += chunk));
  child.stderr.on("data", (chunk) => (printed.stderr += chunk));
  child.stdin.end(input);
  return { child, printed, closed: once(child, "close") };
}

export async function runCommand(args: string[], place: Place, input?: string) {
  const { printed, closed } = launch(args, place, input);
  const [code] = await closed;
  return { code, ...printed };
}

/** Resolves once the command says that it is running. */
export async function startCommand(args: string[], place: Place) {
  const { child, printed, closed } = launch(args, place);
  const output = () => printed.stdout + printed.stderr;
  await new Promise((resolve, reject) => {
    child.stdout.on("data", () => printed.stdout.includes("is running at") && resolve(null));
    closed.then(() => reject(new Error(`parapet ${args.join(" ")} ended:\n${output()}`)));
  });
  return {
    output,
    stopReading: () => [child.stdout, child.stderr].forEach((stream) => stream.destroy()),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Answers the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
