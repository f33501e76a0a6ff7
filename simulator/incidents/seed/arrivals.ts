import type { State } from "@/simulator/state";
import { detect, everydaySighting } from "./detection";

export function startArrivals(state: State, meanSeconds: number): void {
  const { random, timers, tenants } = state;
  timers.after(meanSeconds * 1000 * (0.5 + random.fraction()), () => {
    const tenant = random.pick(tenants);
    detect(state, tenant, everydaySighting(state, tenant, Date.now()));
    startArrivals(state, meanSeconds);
  });
}
