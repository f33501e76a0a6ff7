import type { CaseDetail } from "@/lib/model/cases/case";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { alsoIn } from "./also-in";
import { readCase } from "./read-case";
import { readResponse } from "./response-state";
import { stepsOfCase } from "./steps";

export async function caseDetailOf(context: Context, key: RecordKey): Promise<CaseDetail> {
  const contents = await readCase(context.db, key);
  const response = await readResponse(context, contents);
  const steps = await stepsOfCase(context, contents, response);
  return { ...contents, response, steps, alsoIn: await alsoIn(context, contents) };
}
