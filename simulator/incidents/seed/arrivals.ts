import type { State } from "@/simulator/state";
import { detect, everydaySighting } from "./detection";
import { falsePositive } from "./endpoint-threats";
import { falsePositiveShare } from "./history";

/** The false positive keeps coming back, so that a rule has something to close. */
function arrive(state: State, at: number): void {
  const { random, tenants } = state;
  const [first] = tenants;
  if (random.chance(falsePositiveShare)) {
    detect(state, first, { threat: falsePositive, host: random.pick(first.fleet.bystanders), at });
    return;
  }
  const tenant = random.pick(tenants);
  detect(state, tenant, everydaySighting(state, tenant, at));
}

export function startArrivals(state: State, meanSeconds: number): void {
  const { random, timers } = state;
  timers.after(meanSeconds * 1000 * (0.5 + random.fraction()), () => {
    arrive(state, Date.now());
    startArrivals(state, meanSeconds);
  });
}
