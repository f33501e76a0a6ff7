import { Tokens } from "@/simulator/access/tokens";
import { CallLog } from "@/simulator/control/call-log";
import { Faults } from "@/simulator/control/faults";
import { noQuirks, type Quirks } from "@/simulator/control/quirks";
import { createPosture, type Posture } from "@/simulator/endpoint/posture/records";
import type { Configuration, Device } from "@/simulator/endpoint/records";
import { createConfigurations } from "@/simulator/endpoint/seed/configurations";
import { Network } from "@/simulator/endpoint/seed/network";
import type { ReceivedScan, Task } from "@/simulator/endpoint/tasks/records";
import { Collection } from "@/simulator/incidents/list/collection";
import type { Action, Detection, Incident, Fields } from "@/simulator/incidents/records";
import { harbour, lantern, northmill, type SimulatedAccount } from "@/simulator/world/accounts";
import { createFleet, type Fleet } from "@/simulator/world/fleet";
import { Random } from "@/simulator/world/random";
import { Timers } from "@/simulator/world/timers";
import type { Transaction } from "./mfa/transactions";
import type { User } from "./mfa/users";

/** What the MFA service holds for one account. */
interface Directory {
  /** By user name in lower case. Made when first needed. */
  users?: Map<string, User>;
  transactions: Map<string, Transaction>;
}

/** One account, and all that the services hold for it. */
export interface Tenant {
  account: SimulatedAccount;
  readonly fleet: Fleet;
  mfa: Directory;
  incidents: Collection<Incident>;
  /** Incidents that the service does not list until they are released, by id. */
  held: Map<string, Detection>;
  /** The ids of the devices that the ransomware was started afresh on, for each time. */
  ransomed: string[][];
  actions: Collection<Action>;
  devices: Map<string, Device>;
  unmanaged: Map<string, Fields>;
  configurations: Configuration[];
  posture: Posture;
  tasks: Map<string, Task>;
  scans: ReceivedScan[];
}

export interface Managed {
  /** Its credentials are the provider's. */
  tenant: Tenant;
  audience: string;
  parentId: string;
  delegated: boolean;
  isProvider: boolean;
}

interface Provider {
  /** The provider's own account, which is licensed for nothing but reading its children's. */
  tenant: Tenant;
  /** At any depth, by account ID. */
  managed: Map<string, Managed>;
  added: number;
}

interface Settings {
  seed: number;
  latencyMs: number;
  actionMs: number;
}

/** What new devices are made from. */
interface DeviceSource {
  /** Separate from the incidents' generator, so that they do not depend on the number of devices. */
  random: Random;
  network: Network;
  added: number;
  addedInBulk: number;
}

interface TaskSource {
  /** A separate generator, so that devices do not depend on the number of tasks. */
  random: Random;
  added: number;
  addedHosts: number;
  /** The last time that `holdScans` was turned off. */
  releasedAt: number;
}

export interface State {
  settings: Settings;
  /** The two accounts that no provider manages. */
  tenants: [Tenant, Tenant];
  provider: Provider;
  random: Random;
  endpoint: DeviceSource;
  tasks: TaskSource;
  timers: Timers;
  tokens: Tokens;
  faults: Faults;
  /** What the next MFA calls answer. */
  mfaRefusals: { code: string; status: number }[];
  calls: CallLog;
  quirks: Quirks;
}

/** `makeFleet` is called when the fleet is first needed. */
export function createTenant(
  account: SimulatedAccount,
  seed: number,
  random: Random,
  makeFleet: () => Fleet,
): Tenant {
  let fleet: Fleet | undefined;
  return {
    account,
    get fleet() {
      return (fleet ??= makeFleet());
    },
    mfa: { transactions: new Map() },
    incidents: new Collection(),
    held: new Map(),
    ransomed: [],
    actions: new Collection(),
    devices: new Map(),
    unmanaged: new Map(),
    configurations: createConfigurations(random),
    posture: createPosture(seed, account.accountId),
    tasks: new Map(),
    scans: [],
  };
}

export function createState(settings: Settings): State {
  const random = new Random(settings.seed);
  const deviceRandom = new Random(~settings.seed);
  const tenant = (account: SimulatedAccount): Tenant => {
    // Made at once, because these fleets share a generator with the incidents.
    const fleet = createFleet(random);
    return createTenant(account, settings.seed, deviceRandom, () => fleet);
  };
  const own = new Random(settings.seed ^ 0x1a27);
  return {
    settings,
    tenants: [tenant(northmill), tenant(harbour)],
    provider: {
      tenant: createTenant(lantern, settings.seed, own, () => createFleet(own)),
      managed: new Map(),
      added: 0,
    },
    random,
    endpoint: { random: deviceRandom, network: new Network(), added: 0, addedInBulk: 0 },
    tasks: { random: new Random(settings.seed ^ 0x7a5c), added: 0, addedHosts: 0, releasedAt: 0 },
    timers: new Timers(),
    tokens: new Tokens(),
    faults: new Faults(),
    mfaRefusals: [],
    calls: new CallLog(),
    quirks: { ...noQuirks },
  };
}
