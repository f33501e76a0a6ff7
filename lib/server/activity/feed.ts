// The activity log as scripts and SIEMs read it.
import type { listActivity } from "@/lib/api/activity";
import type { Input, ResponseOf } from "@/lib/api/route";
import { logState, readActivity } from "@/lib/db/activity/activity";
import type { Db } from "@/lib/db/engine/database";
import { authorLabel, type Entry } from "@/lib/model/activity/activity";
import type { FeedEntry } from "@/lib/model/activity/feed";
import { toDetectionFinding } from "@/lib/model/activity/ocsf";
import { can, type AccountScope, type Permission } from "@/lib/model/people/people";
import { invalid, problem, type Problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import { narrowed, reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { ActorContext } from "@/lib/server/core/context";

interface Cursor {
  epoch: string;
  /** Everything up to here has been handed out, or is not for this reader. */
  position: number;
}

const neededFor: Record<Entry["subjectType"], Permission> = {
  incident: "incidents:read",
  case: "incidents:read",
  operation: "operations:read",
  rule: "rules:read",
};

function parseCursor(text: string): Cursor {
  const [, epoch, position] = /^([\da-f-]{36})\.(\d{1,15})$/.exec(text) ?? [];
  if (epoch === undefined) throw invalid("after", "is not a cursor that this feed gave out");
  return { epoch, position: Number(position) };
}

function gone(cause: string): Problem {
  const remedy =
    "Ask again without `after` to start at the oldest entry that is kept, skip the ids that you " +
    "already have, and read /incidents for the present state.";
  return problem(410, `${cause} ${remedy}`, { field: "after" });
}

async function checkCursor(db: Db, { epoch, position }: Cursor): Promise<void> {
  const log = await logState(db);
  if (epoch !== log.epoch)
    throw gone("This cursor is from before a restore, or from another installation.");
  if (position > log.head) throw gone("This cursor lies past the end of the log.");
  if (position < log.trimmedThrough)
    throw gone("This cursor has expired: entries after it are older than the feed keeps.");
}

/**
 * Reads each account's live entries and backfill by themselves, as the index orders them. One query
 * for all would pass over other accounts' entries, however many there are.
 */
async function readPage(db: Db, range: Parameters<typeof readActivity>[1]): Promise<Entry[]> {
  const { scope, limit } = range;
  if (scope === "all") return readActivity(db, range);
  let page: Entry[] = [];
  for (const account of new Set(scope)) {
    for (const backfill of [0, 1] as const) {
      const through = page[limit - 1]?.position ?? range.through;
      const entries = await readActivity(db, { ...range, scope: [account], backfill, through });
      page = [...page, ...entries].sort((a, b) => a.position - b.position).slice(0, limit);
    }
  }
  return page;
}

function toFeedEntry(entry: Entry, scope: AccountScope): FeedEntry {
  const { position, time, account, kind, subjectType, subjectId, by, backfill } = entry;
  return {
    // A restore gives positions out again, and the epoch would change the ids of what it kept.
    id: `${time}-${position}`,
    time: toIso(time),
    account,
    kind,
    subject: { type: subjectType, id: subjectId },
    // A schedule may span accounts, and its name may name any of them.
    by: by.kind === "schedule" && scope !== "all" ? "Schedule" : authorLabel(by),
    backfill,
  };
}

export async function activityFeed(
  { db, actor, settings }: ActorContext,
  { after, account, limit, format }: Input<typeof listActivity>["query"],
): Promise<ResponseOf<typeof listActivity>> {
  const given = after === undefined ? undefined : parseCursor(after);
  if (account !== undefined) await reachableAccounts(db, actor.scope, account);
  // Accounts that are switched off stay in, or a reader would pass their entries for good.
  const scope = narrowed(actor.scope, account);

  const { epoch, head, trimmedThrough } = await logState(db);
  const start = given?.position ?? trimmedThrough;
  const subjectType = format === "ocsf" ? "incident" : undefined;
  const page = await readPage(db, { scope, after: start, through: head, limit, subjectType });
  // Checked after the read, since retention may have removed entries during it.
  if (given) await checkCursor(db, given);

  const entries = page.filter((entry) => can(actor, neededFor[entry.subjectType]));
  const items =
    format === "ocsf"
      ? entries
          .filter((entry) => entry.subjectType === "incident")
          .map((entry) => toDetectionFinding(entry, toFeedEntry(entry, scope), settings.linkOrigin))
      : entries.map((entry) => toFeedEntry(entry, scope));
  return { items, cursor: `${epoch}.${page[limit - 1]?.position ?? head}` };
}
