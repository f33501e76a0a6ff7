import type { SimulatorControl } from "@/simulator/control/client";

/** What a caller would read out from the newest push on their phone. */
export async function referenceOn(upstream: SimulatorControl, login: string) {
  const details = (await upstream.pushes(login)).at(-1)?.details;
  return details?.machineName.replace("Reference ", "") ?? "";
}

/** The MFA calls that the upstream has had, by the last part of their path. */
export async function mfaCalls(upstream: SimulatorControl, name: string) {
  return (await upstream.calls()).filter(
    ({ path }) => path.includes("authpoint") && path.includes(`/${name}`),
  );
}
