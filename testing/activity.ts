import { logState, readActivity } from "@/lib/db/activity/activity";
import type { Db } from "@/lib/db/engine/database";
import { authorLabel } from "@/lib/model/activity/activity";

/** Every entry that is stored, oldest first. */
export async function wholeLog(db: Db) {
  const { head } = await logState(db);
  return readActivity(db, { scope: "all", after: 0, through: head, limit: head });
}

/** The entries about one record, as "closed by ana@corp.example". */
export async function storyOf(db: Db, { id }: { id: string }) {
  return (await wholeLog(db))
    .filter(({ subjectId }) => subjectId === id)
    .map(({ kind, by, backfill }) =>
      [kind.split(".")[1], "by", authorLabel(by), ...(backfill ? ["(backfill)"] : [])].join(" "),
    );
}
