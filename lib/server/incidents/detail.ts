import { actionsOfIncident, unblocksOf } from "@/lib/db/actions/actions";
import { fromJson } from "@/lib/db/engine/columns";
import { inTransaction, isOutage, type Db } from "@/lib/db/engine/database";
import { indexComments } from "@/lib/db/incidents/incident-comments";
import { setDisposition } from "@/lib/db/incidents/incident-triage";
import { acknowledgeByComments } from "@/lib/db/incidents/incident-clocks";
import { findIncident } from "@/lib/db/incidents/incidents";
import { findRecords } from "@/lib/db/sync/mirror-records";
import { matchesOf } from "@/lib/db/watchlists/arrivals";
import { storedWatchlists } from "@/lib/db/watchlists/watchlists";
import type { Action } from "@/lib/model/actions/action";
import type { IncidentComment, IncidentDetail } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { covers, type AccountScope } from "@/lib/model/people/people";
import { problem, type Problem } from "@/lib/model/problem";
import { ageOf, MINUTE, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { LIVE_READ_WITHIN } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { storeReading } from "@/lib/server/core/sync/store";
import { isUpstreamProblem, refusedWith } from "@/lib/upstream/failure";
import { readIncidentDetail } from "@/lib/upstream/incidents/read-incident";
import { anyObject } from "@/lib/upstream/lenient";
import type { WireRecord } from "@/lib/upstream/pages";
import { logComments } from "./activity";
import { withDevices } from "./devices";
import { historyOf } from "./history";
import { mirroredIncidents } from "./mirror";

const STORE_AGAIN_AFTER = MINUTE;

export function noSuchIncident({ id }: RecordKey): Problem {
  return problem(404, `There is no incident "${id.slice(0, 256)}" in this account.`);
}

/** An action can finish without its incident changing, so the actions mirror may be newer. */
function withLatest(embedded: Action[], mirrored: Action[]): Action[] {
  const byAge = [...embedded, ...mirrored].sort((a, b) =>
    (a.lastUpdateTime ?? "").localeCompare(b.lastUpdateTime ?? ""),
  );
  return [...new Map(byAge.map((action) => [action.id, action])).values()];
}

async function watchlistsOf(
  db: Db,
  reader: AccountScope,
  { account, id }: RecordKey,
  now: number,
): Promise<IncidentDetail["watchlists"]> {
  const matches = await matchesOf(db, "incident", account, [id], now);
  const lists = matches.length > 0 ? await storedWatchlists(db) : [];
  return lists.flatMap(({ id, name, accounts }) => {
    const indicators = [
      ...new Set(
        matches.filter(({ watchlist }) => watchlist === id).map(({ indicator }) => indicator),
      ),
    ];
    if (indicators.length === 0) return [];
    return covers(reader, accounts)
      ? { id, name, indicators }
      : { id: null, name: null, indicators };
  });
}

export async function findMirrored(
  { db, actor, upstreams, now }: Context,
  key: RecordKey,
): Promise<IncidentDetail | undefined> {
  const mirrorKey = { account: key.account, resource: mirroredIncidents.name };
  const [row, [record], mirroredActions, history] = await Promise.all([
    findIncident(db, actor.scope, key),
    findRecords(db, mirrorKey, [key.id]),
    actionsOfIncident(db, key),
    historyOf(db, actor.scope, key),
  ]);
  if (!row || !record) return undefined;
  const { accessId } = await upstreams.of(key.account);
  const detail = readIncidentDetail(key, fromJson(anyObject, record.raw), accessId);
  const actions = withLatest(detail.actions, mirroredActions);
  return {
    ...row,
    ...detail,
    status: row.status,
    hosts: row.hosts,
    entities: await withDevices(db, key.account, detail.entities, now()),
    actions,
    liftedBlocks: await unblocksOf(db, actions),
    history,
    watchlists: await watchlistsOf(db, actor.scope, key, now()),
    stale: record.detailCurrent === 0,
    staleReason: null,
    readAt: toIso(record.detailReadAt),
  };
}

export async function mirroredIncident(context: Context, key: RecordKey): Promise<IncidentDetail> {
  const detail = await findMirrored(context, key);
  if (!detail) throw noSuchIncident(key);
  return detail;
}

function lastStatusChange(comments: readonly IncidentComment[]): IncidentComment | undefined {
  return comments.findLast(({ newStatus }) => newStatus !== null);
}

/** Stores an incident that was read by itself, with its comments. `at` is when it was asked for. */
export async function storeDetail(
  { db, upstreams, now }: Services,
  key: RecordKey,
  record: WireRecord,
  at: number,
): Promise<void> {
  const { accessId } = await upstreams.of(key.account);
  const { comments, actions } = readIncidentDetail(key, record.raw, accessId);
  const closing = lastStatusChange(comments);
  const ownTexts = comments.filter(({ viaParapet }) => viaParapet).map(({ text }) => text);
  await inTransaction(db, mirrorLock(key.account), async (trx) => {
    const reading = { records: [record], at, source: "detail" } as const;
    await acknowledgeByComments(trx, key, { comments, actions }, now());
    await storeReading(trx, mirroredIncidents, key.account, reading);
    // A comment whose call got no response is known to exist only now.
    await indexComments(trx, key, ownTexts);
    await logComments(trx, key, comments, now());
    // The comments also record the disposition, which restores one lost to a timeout or a crash.
    if (!closing?.disposition) return;
    const mirrorKey = { account: key.account, resource: mirroredIncidents.name };
    const [stored] = await findRecords(trx, mirrorKey, [key.id]);
    // A write that completed during the read is newer.
    if (stored?.readAt !== at) return;
    const row = await findIncident(trx, "all", key);
    if (closing.postedBy === null || row?.disposition === null)
      await setDisposition(trx, key, closing.disposition, now());
  });
}

async function savedCopy(
  context: Context,
  key: RecordKey,
  error: unknown,
): Promise<IncidentDetail> {
  if (!isUpstreamProblem(error)) throw error;
  const unknownUpstream = refusedWith(error, 404);
  const copy = await findMirrored(context, key);
  if (!copy) throw unknownUpstream ? noSuchIncident(key) : error;
  const staleReason = unknownUpstream ? "The vendor no longer has this incident." : error.message;
  return { ...copy, stale: true, staleReason };
}

/** A write waits for its turn and for the disk, and an incident that is looked at has rarely changed. */
async function wasJustStored(
  { db }: Services,
  { account, id }: RecordKey,
  { raw }: WireRecord,
  at: number,
): Promise<boolean> {
  const [stored] = await findRecords(db, { account, resource: mirroredIncidents.name }, [id]);
  if (
    !stored?.detailCurrent ||
    stored.missingSince !== null ||
    ageOf(stored.detailReadAt ?? 0, at) > STORE_AGAIN_AFTER
  )
    return false;
  return stored.raw === JSON.stringify({ ...fromJson(anyObject, stored.raw), ...raw });
}

/** Reads the incident from the upstream, or marks the mirror's copy as stale and says why. */
export async function liveIncident(context: Context, key: RecordKey): Promise<IncidentDetail> {
  const { incidents } = await context.upstreams.of(key.account);
  const at = context.now();
  let record: WireRecord;
  try {
    record = await incidents.get(key.id, LIVE_READ_WITHIN);
  } catch (error) {
    return savedCopy(context, key, error);
  }
  if (await wasJustStored(context, key, record, at))
    return { ...(await mirroredIncident(context, key)), readAt: toIso(at) };
  try {
    await storeDetail(context, key, record, at);
  } catch (error) {
    // A database that takes no writes, as on a full disk, can still be read.
    const copy = isOutage(error) ? await findMirrored(context, key) : undefined;
    if (!copy) throw error;
    context.log.error({ err: error }, "An incident that was read could not be stored");
    const staleReason = "Parapet’s database cannot store what the vendor sent.";
    return { ...copy, stale: true, staleReason };
  }
  return mirroredIncident(context, key);
}
