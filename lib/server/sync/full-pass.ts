import { z } from "zod";
import { fromJson, inBatches } from "@/lib/db/columns";
import { scheduleJob } from "@/lib/db/jobs";
import { countMissedPass, idsOn, idsReadBefore } from "@/lib/db/mirror-records";
import { raiseRevision } from "@/lib/db/revisions";
import type { SyncState } from "@/lib/db/sync-states";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/model/time";
import { counted } from "@/lib/model/words";
import { refusedWith } from "@/lib/upstream/failure";
import { PAGE_SIZE } from "@/lib/upstream/incidents/collection";
import { AUTOMATIC_CALLS_A_DAY } from "./budget";
import { jobName, type Feed } from "./resource";
import type { SyncRun } from "./sync-run";

const passMemory = z.object({ notBefore: z.number().default(0), own: z.unknown().optional() });

/** What the resource itself kept of its last pass. */
export function ownMemory(pass: SyncState): unknown {
  return fromJson(passMemory, pass.memory).own;
}

/** Marks the list as incomplete until a pass that begins after now has ended. */
export async function wantFullPass(run: SyncRun): Promise<void> {
  const now = run.services.now();
  for (const account of run.terms.accounts) {
    const { notBefore } = fromJson(passMemory, (await run.state("pass", account)).memory);
    const job = { kind: jobName(run.resource, "pass"), subject: account };
    await run.record("pass", { wantedAt: now }, account);
    await run.write((trx) => scheduleJob(trx, job, Math.max(now, notBefore)), account);
  }
}

/** False if the upstream says that there is no such record. */
async function readAgain(
  run: SyncRun,
  readOne: NonNullable<Feed["readOne"]>,
  id: string,
): Promise<boolean> {
  try {
    await run.take(async () => ({ records: [await readOne(run.upstream, id)] }), "detail");
    return true;
  } catch (error) {
    if (refusedWith(error, 404)) return false;
    throw error;
  }
}

/** A record that a feed does not list is either gone, or older than the list reaches. */
async function missingFromFeed(
  run: SyncRun,
  { collection, standings, readOne }: Feed,
  ids: string[],
): Promise<string[]> {
  const windowDays = collection(run.upstream).windowDays ?? 0;
  const surelyListedFrom = run.startedAt - (windowDays - 1) * DAY;
  const missed: string[] = [];
  for (const { id, createdAt, settled } of await standings(
    run.services.db,
    run.shelf.account,
    ids,
  )) {
    const isMissing =
      readOne && !settled ? !(await readAgain(run, readOne, id)) : createdAt >= surelyListedFrom;
    if (isMissing) missed.push(id);
  }
  return missed;
}

async function accountForUnlisted(run: SyncRun, listed: Set<string>): Promise<void> {
  const { resource, shelf, services } = run;
  const { goneAfter = 2 } = resource;
  if (goneAfter === Infinity) return;
  const unlisted = (await idsOn(services.db, shelf)).filter((id) => !listed.has(id));
  for (const batch of inBatches(unlisted)) {
    const ids = await idsReadBefore(services.db, shelf, batch, run.startedAt);
    if (ids.length === 0) continue;
    const missed = resource.feed ? await missingFromFeed(run, resource.feed, ids) : ids;
    if (missed.length === 0) continue;
    await run.write(async (trx) => {
      const gone = await countMissedPass(trx, shelf, missed, goneAfter);
      if (gone.length === 0) return;
      await resource.remove(trx, shelf.account, gone);
      await raiseRevision(trx, shelf.account, shelf.resource);
    });
  }
}

export async function fullPass(run: SyncRun): Promise<number> {
  const { resource, upstream, services, startedAt } = run;
  const { one, many } = resource.noun;
  if ((await upstream.calls.today()) >= AUTOMATIC_CALLS_A_DAY) {
    const trouble = `80% of today's upstream calls are spent, so ${many} are not read in full again until midnight UTC.`;
    await run.record("pass", { trouble });
    return startedAt + HOUR;
  }

  const earlier = { now: startedAt, memory: ownMemory(await run.state("pass")) };
  const summary = await resource.readAll(upstream, (ask) => run.take(ask), earlier);
  const { ids, unreadable, shortfall, gaps = [], memory: own } = summary;
  if (shortfall === null) await accountForUnlisted(run, ids);

  const troubles = [
    shortfall && `The upstream did not give all its ${many}: ${shortfall}.`,
    unreadable > 0 && `${counted(unreadable, one, many)} came with no id and could not be read.`,
    ...gaps,
  ];
  // However often the poll asks for one, passes average at most a call a second.
  const pages = Math.ceil(ids.size / PAGE_SIZE);
  await run.record("pass", {
    succeededAt: startedAt,
    trouble: troubles.filter(Boolean).join(" ") || null,
    memory: JSON.stringify({
      notBefore: startedAt + Math.max(pages * SECOND, Math.ceil(run.pause / 4)),
      own,
    }),
  });
  const soon = Math.max(MINUTE + 4 * pages * SECOND, resource.feed ? 0 : resource.passEveryMs / 24);
  const again = shortfall ? soon : resource.passEveryMs;
  return services.now() + Math.min(again, resource.passEveryMs);
}
