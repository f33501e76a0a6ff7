import { Tokens } from "@/simulator/access/tokens";
import { CallLog } from "@/simulator/control/call-log";
import { Faults } from "@/simulator/control/faults";
import { noQuirks, type Quirks } from "@/simulator/control/quirks";
import { Collection } from "@/simulator/incidents/list/collection";
import type { Action, Incident } from "@/simulator/incidents/records";
import { harbour, northmill, type SimulatedAccount } from "@/simulator/world/accounts";
import { createFleet, type Fleet } from "@/simulator/world/fleet";
import { Random } from "@/simulator/world/random";
import { Timers } from "@/simulator/world/timers";

/** One account, and all that the services hold for it. */
export interface Tenant {
  account: SimulatedAccount;
  fleet: Fleet;
  incidents: Collection<Incident>;
  actions: Collection<Action>;
}

interface Settings {
  seed: number;
  latencyMs: number;
  actionMs: number;
}

export interface State {
  settings: Settings;
  tenants: [Tenant, Tenant];
  random: Random;
  timers: Timers;
  tokens: Tokens;
  faults: Faults;
  calls: CallLog;
  quirks: Quirks;
}

export function createState(settings: Settings): State {
  const random = new Random(settings.seed);
  const tenant = (account: SimulatedAccount): Tenant => ({
    account,
    fleet: createFleet(random),
    incidents: new Collection(),
    actions: new Collection(),
  });
  return {
    settings,
    tenants: [tenant(northmill), tenant(harbour)],
    random,
    timers: new Timers(),
    tokens: new Tokens(),
    faults: new Faults(),
    calls: new CallLog(),
    quirks: { ...noQuirks },
  };
}
