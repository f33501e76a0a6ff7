import type { tickCaseStep } from "@/lib/api/cases/response";
import type { Input } from "@/lib/api/route";
import { saveTick } from "@/lib/db/cases/case-ticks";
import { acknowledgeCase } from "@/lib/db/cases/case-writes";
import { inTransaction } from "@/lib/db/engine/database";
import type { CaseDetail } from "@/lib/model/cases/case";
import { invalid, problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { caseDetailOf } from "./detail";
import { requireCase } from "./read-case";

type Request = Input<typeof tickCaseStep>;

export async function tickStep(
  context: Context,
  key: Request["params"],
  { done, subjects: seen }: Request["body"],
): Promise<CaseDetail> {
  const before = await caseDetailOf(context, key);
  const step = before.steps.find(({ id }) => id === key.step);
  if (!step) throw problem(404, `Case ${before.id} has no step "${key.step.slice(0, 100)}".`);
  if (!step.manual) throw invalid("step", "ticks itself when Parapet sees that it is done");
  const known = new Set(seen ?? step.subjects);
  const subjects = step.subjects.filter((one) => known.has(one));
  await context.note({ target: before.id, details: { step: step.id, title: step.title, done } });
  // A second tick would take the credit from whoever did it.
  if (done && step.done) return before;
  await inTransaction(context.db, mirrorLock(key.account), async (trx) => {
    const row = await requireCase(trx, key);
    const act = { at: context.now(), by: context.actor.email };
    await saveTick(trx, row, step.id, done ? { ...act, subjects } : null);
    if (done) await acknowledgeCase(trx, row, act);
  });
  return caseDetailOf(context, key);
}
