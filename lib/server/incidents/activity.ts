// Turns what is read from the vendor into entries of the activity log.
import { isDeepStrictEqual } from "node:util";
import { incidentActivity } from "@/lib/db/activity/activity";
import { backfillTests, type BackfillTests } from "@/lib/db/activity/backfill";
import type { Transaction } from "@/lib/db/engine/database";
import { logIncidentChanges } from "@/lib/db/incidents/incident-log";
import { findTriage, sentChangeOf, type Triage } from "@/lib/db/incidents/incident-triage";
import { findIncidents } from "@/lib/db/incidents/incidents";
import {
  factsOf,
  vendor,
  type IncidentFacts,
  type NewIncidentEntry,
} from "@/lib/model/activity/activity";
import type { Incident, IncidentComment, MirroredIncident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { personActor } from "@/lib/model/people/actor";
import { HOUR } from "@/lib/model/time/time";
import type { Arrival } from "@/lib/server/core/sync/resource";

type Change = Omit<NewIncidentEntry, "account" | "subjectType" | "subjectId" | "time">;

const parsed = (iso: string | null): number | null => (iso === null ? null : Date.parse(iso));

function testsFor(trx: Transaction, account: string, now: number): Promise<BackfillTests> {
  return backfillTests(trx, { account, resource: incidentList.name }, now);
}

/** Any write moves `lastUpdateTime`, Parapet's own comments too. */
function contentOf({ status, lastUpdateTime, ...content }: MirroredIncident): object {
  return content;
}

function statusKind(before: string, after: string): Change["kind"] {
  if (after === "closed") return "incident.closed";
  return before === "closed" ? "incident.reopened" : "incident.changed";
}

interface Known {
  row: Incident;
  triage: Triage;
  earlier: MirroredIncident | undefined;
}

/** One entry, unless a status that Parapet sent came back together with the vendor's own change. */
function changesTo(read: MirroredIncident, known: Known, backfill: boolean): Change[] {
  const { row, triage, earlier = read } = known;
  const { status, severity, threatScore, summary } = read;
  const contentChanged = !isDeepStrictEqual(contentOf(earlier), contentOf(read));
  const state = { ...row, severity, threatScore, summary };
  const scored = contentChanged ? row : state;
  const ofContent = (facts: IncidentFacts): Change => ({
    kind: "incident.changed",
    by: vendor,
    backfill,
    facts: { ...facts, ...(contentChanged && { contentChanged }) },
  });
  const contentOnly = contentChanged ? [ofContent(factsOf(state, scored))] : [];
  if (status === row.status) return contentOnly;

  const kind = statusKind(row.status, status);
  const sent = status === triage.awaitedStatus ? sentChangeOf(triage) : null;
  const after = { ...state, status, disposition: sent?.disposition ?? null };
  if (!sent) return [{ ...ofContent(factsOf(after, scored)), kind }];
  return [...contentOnly, { kind, by: sent.by, backfill: false, facts: factsOf(after, state) }];
}

/** Runs `save`, and logs how these incidents differ from what was stored before it. */
export async function logReadings(
  trx: Transaction,
  account: string,
  incidents: readonly MirroredIncident[],
  { earlier, now }: Arrival<MirroredIncident>,
  save: () => Promise<void>,
): Promise<void> {
  if (incidents.length === 0) return;
  const tests = await testsFor(trx, account, now);
  const ids = incidents.map(({ id }) => id);
  const rows = new Map((await findIncidents(trx, account, ids)).map((row) => [row.id, row]));
  const triages = await findTriage(trx, account, [...rows.keys()]);
  function changesOf(read: MirroredIncident): Change[] {
    const [row, triage] = [rows.get(read.id), triages.get(read.id)];
    if (row && triage) {
      const backfill = tests.ofChange(parsed(read.lastUpdateTime));
      return changesTo(read, { row, triage, earlier: earlier.get(read.id) }, backfill);
    }
    const backfill = tests.ofArrival(parsed(read.timestamp ?? read.lastUpdateTime));
    const facts = factsOf({ ...read, assignee: null, disposition: null });
    return [{ kind: "incident.created", by: vendor, backfill, facts }];
  }
  const changes = incidents.flatMap((read) =>
    changesOf(read).map((change) => ({ ...change, subjectId: read.id, time: now })),
  );
  await save();
  await logIncidentChanges(trx, account, changes);
}

/** Runs `markGone`, and logs those of the incidents that it closes. */
export async function logGone(
  trx: Transaction,
  account: string,
  ids: string[],
  now: number,
  markGone: () => Promise<void>,
): Promise<void> {
  const open = (await findIncidents(trx, account, ids)).filter((row) => row.status !== "closed");
  const backfill = (await testsFor(trx, account, now)).ofChange(null);
  await markGone();
  await logIncidentChanges(
    trx,
    account,
    open.map((row) => ({
      kind: "incident.closed",
      subjectId: row.id,
      time: now,
      by: vendor,
      backfill,
      facts: { ...factsOf({ ...row, status: "closed" }, row), gone: true },
    })),
  );
}

/** How far the vendor's clock may be behind ours. */
const VENDOR_CLOCK_SKEW = HOUR;

/**
 * Logs the comments that the log lacks. Lists have none, so they are found when an incident is read
 * by itself, as it is after each of Parapet's own. One that came with a status is part of that change.
 */
export async function logComments(
  trx: Transaction,
  key: RecordKey,
  comments: readonly IncidentComment[],
  now: number,
): Promise<void> {
  const plain = comments.filter((one) => one.newStatus === null && one.actionId === null);
  if (plain.length === 0) return;
  const entries = await incidentActivity(trx, key);
  const [first] = entries;
  const [row] = await findIncidents(trx, key.account, [key.id]);
  if (!first || !row) return;
  const logged = new Set(entries.map(({ facts }) => facts.commentId));
  const tests = await testsFor(trx, key.account, now);
  const changes = plain.flatMap(({ id, author, viaParapet, timestamp }) => {
    const time = parsed(timestamp);
    // What it had when a backfill found it is no change.
    const foundAt = viaParapet ? first.time - VENDOR_CLOCK_SKEW : first.time;
    if (logged.has(id) || (first.backfill && (time ?? 0) < foundAt)) return [];
    return {
      kind: "incident.commented" as const,
      subjectId: key.id,
      time: now,
      by: viaParapet ? personActor(author) : vendor,
      backfill: tests.ofArrival(time),
      facts: { ...factsOf(row), commentId: id },
    };
  });
  await logIncidentChanges(trx, key.account, changes);
}
