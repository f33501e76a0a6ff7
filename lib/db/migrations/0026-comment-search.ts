import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engine/database";
import { fold } from "@/lib/model/search/fold";

interface Comment {
  account: string;
  id: string;
  text: string;
}

const storedIncident = z.object({
  comments: z.array(z.object({ comment: z.string() }).catch({ comment: "" })).catch([]),
});
const signature = /(?:^|\n)— [^\n]+ via Parapet\s*$/;

/** Not in SQL: PostgreSQL's JSON functions refuse a document that holds an escaped NUL anywhere. */
async function signedComments(db: Db): Promise<Comment[]> {
  const { rows } = await sql<{ account: string; id: string; raw: string }>`
    select account, id, raw from "mirrorRecords"
    where resource = 'incidents' and raw like '% via Parapet%'`.execute(db);
  return rows.flatMap(({ account, id, raw }) =>
    storedIncident
      .parse(JSON.parse(raw))
      .comments.filter(({ comment }) => signature.test(comment))
      .map(({ comment }) => ({ account, id, text: comment.replace(signature, "") })),
  );
}

/** A bulk change does not read its incidents' comments back, so the mirror may lack them. */
async function bulkComments(db: Db): Promise<Comment[]> {
  const { rows } = await sql<Comment>`
    select target.account, target.id, operations.reason as text
    from operations join "operationTargets" as target on target."operationId" = operations.id
    where operations.kind = 'setStatus' and target.outcome = 'confirmed'`.execute(db);
  return rows;
}

async function indexEarlierComments(db: Db): Promise<void> {
  for (const { account, id, text } of [
    ...(await signedComments(db)),
    ...(await bulkComments(db)),
  ]) {
    const line = fold(text).trim();
    if (line === "") continue;
    await sql`update "incidentTriage" set "commentText" = "commentText" || ${`\n${line}`}
      where account = ${account} and id = ${id}`.execute(db);
  }
}

export function commentSearch(
  text: RawBuilder<unknown>,
): { execute: (db: Db) => Promise<unknown> }[] {
  return [
    sql`alter table "incidentTriage" add column "commentText" ${text} not null default ''`,
    { execute: indexEarlierComments },
    sql`create index "commentedIncidents" on "incidentTriage" (account, id)
      where "commentText" <> ''`,
    sql`update incidents set "searchText" = incidents."searchText" || triage."commentText"
      from "incidentTriage" as triage
      where triage.account = incidents.account and triage.id = incidents.id
        and triage."commentText" <> ''`,
  ];
}
