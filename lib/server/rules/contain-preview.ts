// Replays past incidents through a contain rule's guards, each as if it had just arrived.
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { readProfiles } from "@/lib/db/accounts/profiles";
import { inBatches } from "@/lib/db/engine/columns";
import { readAutomation } from "@/lib/db/rules/automation";
import { devicesOfIncidents, type IncidentDevice } from "@/lib/db/rules/isolation-facts";
import type { Match, MatchGroup } from "@/lib/db/rules/matching";
import { keyOf } from "@/lib/model/lists/list";
import { CAP_PERIOD, deviceVerdict, leading, skips } from "@/lib/model/rules/guards";
import { HourlyCap } from "@/lib/model/rules/hourly-cap";
import type { RulePreview, Verdict } from "@/lib/model/rules/preview";
import { ruleCaps } from "@/lib/model/rules/rule";
import { DAY, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";

type Containment = NonNullable<RulePreview["containment"]>;

const DEVICES_SHOWN = 100;
/** Nobody knows when a device would have been released. */
const ASSUMED_ISOLATION = DAY;

async function devicesOf(
  { db, now }: Context,
  matches: readonly Match[],
): Promise<Map<string, IncidentDevice[]>> {
  const byAccount = new Map<string, string[]>(matches.map(({ account }) => [account, []]));
  for (const { account, id } of matches) byAccount.get(account)?.push(id);
  const found = new Map<string, IncidentDevice[]>();
  for (const [account, ids] of byAccount) {
    for (const batch of inBatches(ids, 2_000)) {
      for (const [id, devices] of await devicesOfIncidents(db, account, batch, now()))
        found.set(keyOf({ account, id }), devices);
      await yieldToRequests();
    }
  }
  return found;
}

export async function replayContainment(
  context: Context,
  matches: readonly Match[],
): Promise<{ groups: (MatchGroup & { verdict: Verdict })[]; containment: Containment }> {
  const caps = ruleCaps.parse(await readAutomation(context.db));
  const profileOf = await readProfiles(context.db, context.actor.scope);
  const devicesIn = await devicesOf(context, matches);
  const cap = new HourlyCap(caps);
  // What it would want with no cap, and with every account's consent.
  const demand = new HourlyCap(caps);
  const seen = new Map<
    string,
    Containment["devices"][number] & { isolatedAt: number; wantedAt: number }
  >();
  let busiestHour: Containment["busiestHour"] = null;
  let mostInAll = 0;

  const groups: (MatchGroup & { verdict: Verdict })[] = [];
  for (const match of matches) {
    const { account, at } = match;
    const threat = { consent: profileOf(account).autoContain, isOld: false, judged: false };
    const decided: { verdict: Verdict }[] = [];
    for (const device of devicesIn.get(keyOf(match)) ?? []) {
      const key = keyOf({ account, id: device.id });
      const earlier = seen.get(key) ?? {
        account,
        id: device.id,
        hostName: device.hostName,
        incidents: 0,
        verdict: skips("noDevice"),
        isolatedAt: -Infinity,
        wantedAt: -Infinity,
      };
      const facts = {
        ...device,
        released: false,
        isolated: at - earlier.isolatedAt < ASSUMED_ISOLATION,
      };
      const verdict = deviceVerdict(threat, facts, cap.hasRoom(account, at));
      const isWanted =
        at - earlier.wantedAt >= ASSUMED_ISOLATION &&
        deviceVerdict({ ...threat, consent: true }, facts, true).does === "act";
      if (verdict.does === "act") cap.add(account, at);
      if (isWanted) {
        const { devices, devicesInAll } = demand.add(account, at);
        mostInAll = Math.max(mostInAll, devicesInAll);
        if (devices > (busiestHour?.devices ?? 0))
          busiestHour = { start: toIso(at - CAP_PERIOD), account, devices, devicesInAll };
      }
      seen.set(key, {
        ...earlier,
        incidents: earlier.incidents + 1,
        verdict:
          earlier.verdict.does === "act" || verdict.does === "skip" ? earlier.verdict : verdict,
        isolatedAt: verdict.does === "act" ? at : earlier.isolatedAt,
        wantedAt: isWanted ? at : earlier.wantedAt,
      });
      decided.push({ verdict });
    }
    groups.push({
      ...match,
      day: Math.floor(at / DAY),
      count: 1,
      verdict: leading(decided)?.verdict ?? skips("noDevice"),
    });
  }

  const isolated = [...seen.values()].filter(({ verdict }) => verdict.does === "act");
  const requested = [...seen.values()].filter(({ verdict }) => verdict.does === "ask");
  return {
    groups,
    containment: {
      isolated: isolated.length,
      requested: requested.length,
      devices: [...isolated, ...requested].slice(0, DEVICES_SHOWN),
      busiestHour: busiestHour && { ...busiestHour, devicesInAll: mostInAll },
      caps,
    },
  };
}
