// What a person does to a case as a whole: its title, ticket, assignee, comments and status.
import { isDeepStrictEqual } from "node:util";
import type { updateCase } from "@/lib/api/cases/cases";
import type { Input } from "@/lib/api/route";
import { caseActivity } from "@/lib/db/activity/activity";
import {
  logCaseChange,
  summarizeCase,
  updateCaseRow,
  type CaseChange,
} from "@/lib/db/cases/case-summary";
import { acknowledgeCase } from "@/lib/db/cases/case-writes";
import { idsClosedIn, openIncidentIds, type CaseRow } from "@/lib/db/cases/cases";
import { keyOf } from "@/lib/db/engine/columns";
import { inTransaction, type Transacting, type Transaction } from "@/lib/db/engine/database";
import { setAssignee } from "@/lib/db/incidents/incident-triage";
import { findOperation } from "@/lib/db/operations/operations";
import type { CaseDetail } from "@/lib/model/cases/case";
import type { RecordKey } from "@/lib/model/lists/list";
import type { OptionsOf } from "@/lib/model/operations/operation";
import type { Actor } from "@/lib/model/people/actor";
import { problem } from "@/lib/model/problem";
import { HOUR } from "@/lib/model/time/time";
import { actorOf, type Context } from "@/lib/server/core/context";
import { supersede } from "@/lib/server/core/operations/outcomes";
import { startOperation } from "@/lib/server/core/operations/request";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { checkAssignee } from "@/lib/server/incidents/assignment";
import { planBulkChange } from "@/lib/server/incidents/bulk";
import { caseDetailOf } from "./detail";
import { requireCase } from "./read-case";

type Request = Input<typeof updateCase>["body"];
type Editor = Transacting<Context> & { change: CaseChange<Actor> };

async function relabel(
  { db, change }: Editor,
  before: CaseRow,
  { title = before.chosenTitle, ticket = before.ticket }: Request,
): Promise<CaseRow> {
  if (title === before.chosenTitle && ticket === before.ticket) return before;
  const columns = { chosenTitle: title, ticket, ticketKey: keyOf(ticket) };
  const row = await summarizeCase(db, await updateCaseRow(db, before, columns));
  if (title !== before.chosenTitle)
    logCaseChange(db, row, "case.changed", change, { title: row.title });
  if (ticket !== before.ticket) logCaseChange(db, row, "case.changed", change, { ticket });
  return row;
}

/** Incidents that are closed keep the assignee who worked on them. */
async function assign(
  { db, actor, change }: Editor,
  before: CaseRow,
  assignee: string | null,
): Promise<CaseRow> {
  const made = { at: change.at, by: actor.email, actor: change.by };
  await setAssignee(db, before.account, await openIncidentIds(db, before), assignee, made);
  if (assignee === before.assignee) return before;
  const columns = { assignee, assigneeKey: keyOf(assignee), revision: before.revision + 1 };
  const row = await updateCaseRow(db, before, columns);
  logCaseChange(db, row, "case.assigned", change, { assignee });
  return row;
}

/** Someone whose response was lost sends the same comment again. */
async function addComment({ db, change }: Editor, row: CaseRow, comment: string): Promise<void> {
  const last = (await caseActivity(db, row)).findLast(({ kind }) => kind === "case.commented");
  const isRepeat =
    last?.facts.comment === comment &&
    isDeepStrictEqual(last.by, change.by) &&
    change.at - last.time < HOUR;
  if (!isRepeat) logCaseChange(db, row, "case.commented", change, { comment });
}

/** Starts the same operation as a bulk change from the queue. Null if there is nothing to change. */
async function setStatuses(
  editor: Editor,
  { account }: CaseRow,
  ids: string[],
  options: OptionsOf<"setStatus">,
  reason: string,
): Promise<string | null> {
  if (ids.length === 0) return null;
  const targets = ids.map((id) => ({ account, id }));
  const plan = await planBulkChange(editor, { kind: "setStatus", options, targets, reason });
  return startOperation(editor.db, editor, plan, {});
}

async function isClosing(trx: Transaction, { closeOperation }: CaseRow): Promise<boolean> {
  if (closeOperation === null) return false;
  return (await findOperation(trx, "all", closeOperation, 0))?.state === "running";
}

/** Closing a closed case again closes the incidents that its first operation left open. */
async function close(editor: Editor, before: CaseRow, request: Request): Promise<CaseRow> {
  const { db, actor, change } = editor;
  const wasClosed = before.status === "closed";
  const earlier = before.disposition === "none" ? undefined : before.disposition;
  const { disposition = earlier } = request;
  if (wasClosed && disposition !== earlier) {
    const cause = `${before.closedBy ?? "Someone"} has closed case ${before.id} with another disposition.`;
    throw problem(409, `${cause} Reopen it to change that.`, { field: "disposition" });
  }
  const ids = await openIncidentIds(db, before);
  if (wasClosed && (ids.length === 0 || (await isClosing(db, before)))) return before;

  const options = { status: "closed", ...(disposition && { disposition }) } as const;
  const operation = await setStatuses(
    editor,
    before,
    ids,
    options,
    `Closed with case ${before.id}.`,
  );
  const row = await updateCaseRow(db, before, {
    status: "closed",
    disposition: disposition ?? "none",
    closedAt: before.closedAt ?? change.at,
    closedBy: before.closedBy ?? actor.email,
    closeOperation: operation,
    revision: before.revision + 1,
  });
  logCaseChange(db, row, "case.closed", change, { disposition: disposition ?? null, operation });
  return row;
}

/** Undoes the closing: what it closed is reopened, and what it has not sent yet is dropped. */
async function reopen(editor: Editor, before: CaseRow): Promise<CaseRow> {
  const { db, actor, change } = editor;
  if (before.status === "open") return before;
  const closings = (await caseActivity(db, before)).filter(({ kind }) => kind === "case.closed");
  const operations = closings.flatMap(({ facts }) => facts.operation ?? []);
  const closed = await idsClosedIn(db, before, operations);
  if (await isClosing(db, before)) {
    const ids = await openIncidentIds(db, before);
    const subjects = { account: before.account, aspect: "setStatus", ids } as const;
    await supersede(db, subjects, `${actor.email} has reopened case ${before.id}.`);
  }
  const reason = `Reopened with case ${before.id}.`;
  const operation = await setStatuses(editor, before, closed, { status: "viewed" }, reason);
  const row = await updateCaseRow(db, before, {
    status: "open",
    disposition: "none",
    closedAt: null,
    closedBy: null,
    closeOperation: null,
    revision: before.revision + 1,
  });
  logCaseChange(db, row, "case.reopened", change, { operation });
  return row;
}

async function apply(editor: Editor, key: RecordKey, request: Request): Promise<CaseRow> {
  const { db, actor, change } = editor;
  const { revision, status, assignee, comment } = request;
  let row = await requireCase(db, key);
  if (revision !== undefined && revision !== row.revision) {
    const remedy = "Nothing was changed. Look at it again first.";
    throw problem(409, `Case ${row.id} has changed since you saw it. ${remedy}`, {
      field: "revision",
    });
  }
  row = await relabel(editor, row, request);
  if (assignee !== undefined) row = await assign(editor, row, assignee);
  if (comment !== undefined) await addComment(editor, row, comment);
  // A ticket system may write its reference back, and that must stop no clock.
  if (status ?? assignee ?? comment)
    await acknowledgeCase(db, row, { at: change.at, by: actor.email });
  if (status === undefined) return row;
  return status === "closed" ? close(editor, row, request) : reopen(editor, row);
}

/** All of the request is carried out, or none of it. */
export async function changeCase(
  context: Context,
  key: RecordKey,
  request: Request,
): Promise<CaseDetail> {
  const { db, note, now } = context;
  await note({ details: { ...request, revision: undefined } });
  await checkAssignee(context, request.assignee, [key.account]);
  const row = await inTransaction(db, OPERATIONS_LOCK, (outer) =>
    inTransaction(outer, mirrorLock(key.account), (trx) => {
      const change = { at: now(), by: actorOf(context), backfill: false };
      return apply({ ...context, db: trx, change }, key, request);
    }),
  );
  const operation = request.status === "closed" ? row.closeOperation : undefined;
  await note({ target: row.id, details: { title: row.title, operation } });
  return caseDetailOf(context, row);
}
