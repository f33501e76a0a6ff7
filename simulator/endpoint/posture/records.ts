import { EventLog } from "@/simulator/endpoint/events/log";
import type { Patch } from "@/simulator/endpoint/patches/records";
import { recommendedSettings, type RiskSettings } from "@/simulator/endpoint/risk/settings";
import type { Fields } from "@/simulator/incidents/records";
import { Random } from "@/simulator/world/random";
import { Inventory } from "./inventory";

/** An account's security events, risk settings, missing patches and software. */
export interface Posture {
  /** A separate generator, so that no other record depends on these. */
  random: Random;
  events: EventLog;
  riskSettings: RiskSettings;
  patches: Inventory<Patch>;
  software: Inventory<Fields>;
  /** Numbers the patches and programs that are added without a name. */
  added: number;
}

export function createPosture(seed: number, accountId: string): Posture {
  return {
    random: new Random(seed ^ Buffer.from(accountId).readInt32BE()),
    events: new EventLog(),
    riskSettings: recommendedSettings(),
    patches: new Inventory(),
    software: new Inventory(),
    added: 0,
  };
}
