import type { CaseDetail } from "@/lib/model/cases/case";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { alsoIn } from "./also-in";
import { readCase } from "./read-case";

export async function caseDetailOf(context: Context, key: RecordKey): Promise<CaseDetail> {
  const contents = await readCase(context.db, key);
  return { ...contents, steps: [], alsoIn: await alsoIn(context, contents) };
}
