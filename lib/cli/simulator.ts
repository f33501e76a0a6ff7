import { z } from "zod";
import { parseInput } from "@/lib/model/problem";
import { wholeNumber } from "@/lib/server/core/settings";
import { startSimulator, type SimulatedAccount } from "@/simulator/start";
import { explainListenError, stopSignal } from "./listen";

const flags = z.object({
  "--port": wholeNumber(0, 65_535),
  "--incidents": wholeNumber(0, 1_000_000),
  "--devices": wholeNumber(0, 100_000),
  "--managed": wholeNumber(0, 2000),
  "--seed": wholeNumber(0, 2 ** 31),
  "--latency": wholeNumber(0, 600_000),
  "--arrivals": wholeNumber(0, 86_400),
});

function asSettings(url: string, account: SimulatedAccount): string {
  return [
    `# ${account.name}`,
    `PARAPET_UPSTREAM_URL=${url}`,
    `PARAPET_UPSTREAM_DIALECT=${account.dialect}`,
    `PARAPET_ACCOUNT_ID=${account.accountId}`,
    `PARAPET_ACCOUNT_NAME=${account.name}`,
    `PARAPET_ACCESS_ID=${account.accessId}`,
    `PARAPET_ACCESS_PASSWORD=${account.accessPassword}`,
    `PARAPET_API_KEY=${account.apiKey}`,
    `PARAPET_MFA_RESOURCE_ID=${account.mfaResourceId}`,
  ].join("\n");
}

export async function simulator(options: Record<string, string>): Promise<void> {
  const named = Object.entries(options).map(([name, value]) => [`--${name}`, value]);
  const given = parseInput(flags, Object.fromEntries(named), "flags");
  const running = await startSimulator({
    port: given["--port"],
    incidents: given["--incidents"],
    devices: given["--devices"],
    managed: given["--managed"],
    seed: given["--seed"],
    latencyMs: given["--latency"],
    arrivalSeconds: given["--arrivals"],
  }).catch((error: unknown) => {
    throw explainListenError(error, given["--port"], "--port");
  });
  const stopped = stopSignal();
  const heading = `The simulator is running at ${running.url}\nPut one of these blocks in .env:`;
  const accounts = [...running.accounts, ...(running.managed.length > 0 ? [running.provider] : [])];
  console.log([heading, ...accounts.map((one) => asSettings(running.url, one))].join("\n\n"));
  await stopped;
  await running.close();
}
