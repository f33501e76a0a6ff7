import { test, type ExpectStatic, type TestContext } from "vitest";
import type { FaultName } from "@/simulator/control/client";
import { openInProcess, type InProcess } from "./in-process";

/** Hanging, down, cut off mid-answer, rate-limiting, HTML, `null` and an endless body. */
export const faults = [
  "hang",
  "down",
  "cutOff",
  "rateLimit",
  "html",
  "nullBody",
  "endless",
] as const satisfies FaultName[];

/** A string that identifies each service's paths. */
export const servicePaths = {
  token: "^/oauth/token",
  incidents: "^/rest/threatsync",
  endpoint: "^/rest/endpoint-security",
  mfa: "^/rest/authpoint",
  platform: "^/rest/platform",
};

export type Fault = (typeof faults)[number];

interface Options {
  posture?: boolean;
  managed?: number;
  stillClock?: boolean;
  /** Shortens the timeout, which a hang has to wait out. */
  hangs?: boolean;
}

/** On SQLite only, since nothing about an upstream's fault depends on the database. */
export async function openForFaults(context: TestContext, { hangs, ...options }: Options) {
  const env = hangs ? { PARAPET_UPSTREAM_TIMEOUT_MS: "4000" } : undefined;
  const parapet = await openInProcess(env, { ...options, sqlite: true });
  context.onTestFinished(parapet.close);
  return parapet;
}

export function underEachFault(
  name: string,
  options: Options,
  run: (fault: Fault, parapet: InProcess, expect: ExpectStatic) => Promise<void>,
) {
  for (const fault of faults) {
    const hangs = fault === "hang";
    test(`${name} (${fault})`, { timeout: 240_000 }, async (context) =>
      run(fault, await openForFaults(context, { ...options, hangs }), context.expect),
    );
  }
}
