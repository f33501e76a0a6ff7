import { readProfile } from "@/lib/db/accounts/profiles";
import { findTicks } from "@/lib/db/cases/case-ticks";
import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction } from "@/lib/db/engine/database";
import { lastScans, saveScanResults, type LastScan } from "@/lib/db/operations/record-operations";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { CaseContents } from "@/lib/model/cases/case";
import { caseList } from "@/lib/model/cases/case-list";
import type { CaseStep } from "@/lib/model/cases/step";
import { toDoList } from "@/lib/model/cases/to-do";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import { distinctMissingData } from "@/lib/model/overview/figures";
import { can } from "@/lib/model/people/people";
import type { ActorContext, Context } from "@/lib/server/core/context";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import { scansOf } from "@/lib/server/tasks/device-scans";
import { readCase } from "./read-case";
import { lastIncidentTimes, readResponse, type ResponseState } from "./response-state";

/** By device. A scan from before its last incident proves nothing. */
async function scansSinceIncidents(
  { db }: ActorContext,
  contents: CaseContents,
): Promise<Map<string, LastScan>> {
  const ids = contents.devices.flatMap(({ id }) => id ?? []);
  const times = lastIncidentTimes(contents);
  const scans = await lastScans(db, contents.account, ids, Date.parse(contents.firstAt));
  return new Map([...scans].filter(([id, { sentAt }]) => sentAt >= (times.get(id) ?? 0)));
}

/** Asks the vendor about the scans whose end is not stored yet. Returns what could not be read. */
export async function refreshScans(
  context: Context,
  contents: CaseContents,
): Promise<MissingData[]> {
  const { account } = contents;
  const open = new Map(
    [...(await scansSinceIncidents(context, contents))].filter(
      ([, { scanDetections }]) => scanDetections === null,
    ),
  );
  const devices = Array.from(open.keys(), (id) => ({ account, id }));
  const { items } = await scansOf(context, devices, 1);
  const ended = items.flatMap(({ deviceId, taskId, status, detections }) => {
    const scan = open.get(deviceId);
    const hasEnded = scan?.taskId === taskId && status === "succeeded" && detections !== null;
    return hasEnded ? { ...scan, scanDetections: detections } : [];
  });
  if (ended.length > 0) {
    await inTransaction(context.db, OPERATIONS_LOCK, async (trx) => {
      await saveScanResults(trx, ended);
      await bumpRevision(trx, account, caseList.name);
    });
  }
  return distinctMissingData(
    items.flatMap(({ error }) =>
      error ? { account, reason: `A scan was not read. ${error}` } : [],
    ),
  );
}

/** From the database alone, so that a case opens whatever the vendor does. */
export async function stepsOfCase(
  context: ActorContext,
  contents: CaseContents,
  { devices, addresses, users, unread }: ResponseState,
): Promise<CaseStep[]> {
  const { db, actor } = context;
  const [account] = await accountsIn(db, [contents.account]);
  const { contacts } = await readProfile(db, contents.account);
  const scans = await scansSinceIncidents(context, contents);
  const states = new Map(devices.map(({ key, state }) => [key, state]));
  return toDoList({
    devices: contents.devices
      .filter(({ id }) => id !== null)
      .map(({ key, hostName }) => ({
        hostName,
        state: states.get(key) ?? "unknown",
        detections: scans.get(key)?.scanDetections ?? null,
      })),
    strangers: contents.devices.filter(({ id }) => id === null).map(({ hostName }) => hostName),
    addresses,
    users,
    accountName: account?.name ?? contents.account,
    // The same people who may read the account's profile.
    contact: can(actor, "operations:request")
      ? (contacts.find(({ phone }) => phone !== null) ?? contacts[0])
      : undefined,
    ticks: await findTicks(db, contents),
    unread,
  });
}

export async function currentSteps(
  context: Context,
  key: RecordKey,
): Promise<{ items: CaseStep[]; incomplete: MissingData[] }> {
  const contents = await readCase(context.db, key);
  const incomplete = await refreshScans(context, contents);
  const items = await stepsOfCase(context, contents, await readResponse(context, contents));
  return { items, incomplete };
}
