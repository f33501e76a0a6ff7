// Live reads of actions. Each also brings the mirror up to date.
import type { Action } from "@/lib/model/actions/action";
import type { RecordKey } from "@/lib/model/lists/list";
import { problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { noSuchIncident } from "@/lib/server/incidents/detail";
import { refusedWith } from "@/lib/upstream/failure";
import { readEverything } from "@/lib/upstream/incidents/full-pass";
import { readAction } from "@/lib/upstream/incidents/read-action";
import { mirroredActions } from "./mirror";

const LATEST = 100;

export async function readLatestActions(
  { db, upstreams, now }: Services,
  account: string,
): Promise<void> {
  const { actions } = await upstreams.of(account);
  const at = now();
  const { records } = await actions.ofAccount.recent("changed", LATEST);
  await saveToMirror(db, mirroredActions, account, { records, at, source: "page" });
}

export async function readIncidentActions(
  { db, upstreams, now }: Services,
  key: RecordKey,
): Promise<{ items: Action[]; nextCursor: null; unreadable: number }> {
  const { account } = key;
  const collection = (await upstreams.of(account)).actions.ofIncident(key.id);
  const found = new Map<string, Action>();
  const { unreadable, shortfall } = await readEverything(collection, async (ask) => {
    const at = now();
    const page = await ask();
    const records = page.records.map(({ id, raw }) => ({
      id,
      raw: { incidentId: key.id, ...raw },
    }));
    await saveToMirror(db, mirroredActions, account, { records, at, source: "page" });
    for (const { id, raw } of records) found.set(id, readAction({ account, id }, raw));
    return page;
  }).catch((error: unknown) => {
    throw refusedWith(error, 404) ? noSuchIncident(key) : error;
  });
  if (shortfall)
    throw problem(502, `The vendor did not give all of this incident's actions: ${shortfall}.`);
  const items = [...found.values()].sort((a, b) =>
    (a.timestamp ?? "").localeCompare(b.timestamp ?? ""),
  );
  return { items, nextCursor: null, unreadable };
}

export async function readOneAction(
  { db, upstreams, now }: Services,
  incident: RecordKey,
  id: string,
): Promise<Action> {
  const { account } = incident;
  const { actions } = await upstreams.of(account);
  const at = now();
  const record = await actions.get(incident.id, id).catch((error: unknown) => {
    throw refusedWith(error, 404) ? problem(404, "This incident has no such action.") : error;
  });
  await saveToMirror(db, mirroredActions, account, { records: [record], at, source: "page" });
  return readAction({ account, id }, record.raw);
}
