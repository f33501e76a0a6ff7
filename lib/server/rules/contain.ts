// Decides, device by device, what a contain rule isolates and what it asks about.
import { readProfile } from "@/lib/db/accounts/profiles";
import { incidentsActivity } from "@/lib/db/activity/activity";
import { readAutomation } from "@/lib/db/rules/automation";
import { observedIsolations } from "@/lib/db/rules/hits";
import {
  cappedIsolations,
  devicesOfIncidents,
  recentWork,
  type IncidentDevice,
  type RecentWork,
} from "@/lib/db/rules/isolation-facts";
import type { IncidentEntry } from "@/lib/model/activity/activity";
import { isWorse, type Incident } from "@/lib/model/incidents/incident";
import {
  CAP_PERIOD,
  CONTAIN_WITHIN,
  deviceVerdict,
  leading,
  type ThreatFacts,
} from "@/lib/model/rules/guards";
import { guardWords } from "@/lib/model/rules/hit";
import { HourlyCap } from "@/lib/model/rules/hourly-cap";
import type { Verdict } from "@/lib/model/rules/preview";
import { capitalised, counted } from "@/lib/model/text/words";
import { askToContain, containNow, type Chosen } from "./contain-operations";
import { leftAlone, type Decision, type Result, type RuleRun } from "./run";

/** The vendor's time, unless Parapet saw it earlier, since the vendor's clock may be ahead. */
const noLaterThan = (seenAt: number, time: string | null): number =>
  Math.min(seenAt, time === null ? seenAt : Date.parse(time));

/** The vendor's news of an incident that a rule has closed says "closed" too, and judges nothing. */
function isJudgement({ kind, by, facts }: IncidentEntry): boolean {
  if (by.kind === "person") return kind === "incident.closed" || kind === "incident.reopened";
  const setsStatus = kind === "incident.created" || facts.before?.status !== undefined;
  return by.kind === "vendor" && setsStatus && facts.status === "closed" && !facts.gone;
}

function threatOf(
  incident: Incident,
  entries: readonly IncidentEntry[],
  consent: boolean,
  now: number,
): ThreatFacts {
  const moments = entries.map(({ kind, time, backfill, facts: { severity, before } }) => {
    if (kind === "incident.created")
      return backfill && incident.timestamp === null ? 0 : noLaterThan(time, incident.timestamp);
    const rose = !backfill && before?.severity !== undefined && isWorse(severity, before.severity);
    return rose ? noLaterThan(time, incident.lastUpdateTime) : 0;
  });
  const judged = entries.some(isJudgement);
  return { consent, judged, isOld: moments.every((moment) => now - moment > CONTAIN_WITHIN) };
}

interface Planned {
  incident: Incident;
  devices: (IncidentDevice & { verdict: Verdict; waiting: RecentWork["waiting"] })[];
}

/** It holds the operations' lock, so the cap counts what every rule on every server has started. */
async function plan(
  { context: { db, now: clock }, rule, account: { id: account } }: RuleRun,
  incidents: readonly Incident[],
): Promise<Planned[]> {
  const now = clock();
  const ids = incidents.map(({ id }) => id);
  const devicesOf = await devicesOfIncidents(db, account, ids, now);
  const work = await recentWork(
    db,
    account,
    [...new Set([...devicesOf.values()].flat().map(({ id }) => id))],
    now,
  );
  const entries = await incidentsActivity(db, account, ids);
  const { autoContain } = await readProfile(db, account);
  const pretended =
    rule.mode === "observe" ? await observedIsolations(db, rule.id, now - CAP_PERIOD) : [];
  const cap = new HourlyCap(await readAutomation(db));
  for (const device of [...(await cappedIsolations(db, now)), ...pretended])
    cap.add(device.account, now);
  const taken = new Set(
    pretended.filter((device) => device.account === account).map(({ id }) => id),
  );

  return incidents.map((incident) => {
    const threat = threatOf(
      incident,
      entries.filter(({ subjectId }) => subjectId === incident.id),
      autoContain,
      now,
    );
    const devices = (devicesOf.get(incident.id) ?? []).map((device) => {
      const { released = false, isolated = device.isolated, waiting } = work.get(device.id) ?? {};
      const verdict = deviceVerdict(
        threat,
        { ...device, released, isolated: isolated || taken.has(device.id) },
        cap.hasRoom(account, now),
      );
      if (verdict.does === "act") {
        cap.add(account, now);
        taken.add(device.id);
      }
      return { ...device, verdict, waiting };
    });
    return { incident, devices };
  });
}

function namesOf(devices: readonly IncidentDevice[]): string {
  return devices.length > 3
    ? counted(devices.length, "device")
    : devices.map(({ hostName }) => hostName).join(", ");
}

function decisionOf({ rule }: RuleRun, { incident, devices }: Planned): Decision {
  const { does = "skip", guard = "noDevice" } = leading(devices)?.verdict ?? {};
  if (does === "skip") return leftAlone(rule, incident, guard ?? "noDevice");
  const isolated = devices.filter(({ verdict }) => verdict.does === "act");
  const asked = devices.filter(({ verdict }) => verdict.does === "ask");
  const words = [
    isolated.length > 0 && `isolated ${namesOf(isolated)}`,
    guard && `asked for approval to isolate ${namesOf(asked)}, because ${guardWords[guard]}`,
  ]
    .filter(Boolean)
    .join(", and ");
  return rule.mode === "observe"
    ? {
        incident,
        guard,
        decided: "observed",
        reason: `Would have ${words}.`,
        wouldIsolate: isolated.map(({ id }) => id),
      }
    : { incident, guard, decided: "waiting", reason: `${capitalised(words)}.` };
}

/** Isolates and scans the incidents' own devices. It blocks no address, since the attacker chooses those. */
export async function contain(run: RuleRun, incidents: readonly Incident[]): Promise<Result> {
  // When the cap is reached, the worst have had their turn.
  const planned = await plan(
    run,
    incidents.toSorted((a, b) => (b.threatScore ?? 0) - (a.threatScore ?? 0)),
  );
  if (run.rule.mode === "observe")
    return { hits: planned.map((one) => decisionOf(run, one)), notices: [] };

  const chosen = (does: Verdict["does"]): Chosen[] =>
    planned.flatMap(({ incident, devices }) =>
      devices
        .filter(({ verdict }) => verdict.does === does)
        .map((device) => ({ ...device, incident, guard: device.verdict.guard })),
    );
  const started = {
    act: await containNow(run, chosen("act")),
    ask: await askToContain(run, chosen("ask")),
  };
  const hits = planned.map((one) => {
    const device = leading(one.devices);
    const target =
      device && device.verdict.does !== "skip"
        ? started[device.verdict.does].targets.get(device.id)
        : undefined;
    return { ...decisionOf(run, one), target };
  });
  return { hits, notices: [...started.act.notices, ...started.ask.notices] };
}
