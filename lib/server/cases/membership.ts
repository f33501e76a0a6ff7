// What a person does to a case's incidents. Parapet undoes none of it.
import type { CaseChange } from "@/lib/db/cases/case-summary";
import {
  addToCase,
  mergeCases,
  openCase,
  takeOutOfCase,
  type NewMember,
} from "@/lib/db/cases/case-writes";
import { findCase, findMemberships, type CaseRow } from "@/lib/db/cases/cases";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { findIncidents } from "@/lib/db/incidents/incidents";
import type { CaseDetail } from "@/lib/model/cases/case";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Actor } from "@/lib/model/people/actor";
import { invalid, problem } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";
import { actorOf, type Context } from "@/lib/server/core/context";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { caseDetailOf } from "./detail";
import { requireCase } from "./read-case";

const IDS_AUDITED = 100;

async function edit(
  context: Context,
  account: string,
  details: Record<string, unknown>,
  work: (trx: Transaction, change: CaseChange<Actor>) => Promise<CaseRow>,
): Promise<CaseDetail> {
  const { db, note, now } = context;
  await note({ details });
  const row = await inTransaction(db, mirrorLock(account), (trx) =>
    work(trx, { at: now(), by: actorOf(context), backfill: false }),
  );
  await note({ target: row.id, details: { title: row.title } });
  return caseDetailOf(context, row);
}

function named(ids: readonly string[]): Record<string, unknown> {
  return { incidents: ids.slice(0, IDS_AUDITED), count: ids.length };
}

function checkOpen({ id, status }: CaseRow): void {
  if (status === "closed") throw problem(409, `Case ${id} is closed. Reopen it first.`);
}

function checkSize(field: string, size: number): void {
  if (size <= limits.caseIncidents) return;
  const limit = formatCount(limits.caseIncidents);
  throw invalid(
    field,
    `the case would have ${formatCount(size)} incidents, past the limit of ${limit}`,
  );
}

/** Leaves out those that the case has already. */
async function newMembers(
  trx: Transaction,
  { actor }: Context,
  account: string,
  wanted: readonly string[],
  caseId?: string,
): Promise<NewMember[]> {
  const ids = [...new Set(wanted)];
  const found = new Map((await findIncidents(trx, account, ids)).map((one) => [one.id, one]));
  const missing = ids.find((id) => !found.has(id));
  if (missing !== undefined) {
    const cause = `there is no incident ${missing} in this account, and a case holds one account only`;
    throw invalid("incidents", cause);
  }
  const taken = [...found.values()].find((one) => one.case !== null && one.case !== caseId);
  if (taken?.case) {
    const remedy = "Take it out of that case first, or merge the cases.";
    throw problem(409, `Incident ${taken.id} is in case ${taken.case}. ${remedy}`, {
      field: "incidents",
    });
  }
  return ids
    .filter((id) => found.get(id)?.case === null)
    .map((id) => ({ id, because: [{ kind: "person", value: actor.email }] }));
}

export function makeCase(
  context: Context,
  account: string,
  { incidents, title }: { incidents: string[]; title?: string | undefined },
): Promise<CaseDetail> {
  return edit(context, account, named(incidents), async (trx, change) => {
    const members = await newMembers(trx, context, account, incidents);
    return openCase(trx, account, { members, title }, change);
  });
}

export function addIncidents(
  context: Context,
  key: RecordKey,
  incidents: string[],
): Promise<CaseDetail> {
  return edit(context, key.account, named(incidents), async (trx, change) => {
    const row = await requireCase(trx, key);
    checkOpen(row);
    const members = await newMembers(trx, context, key.account, incidents, row.id);
    checkSize("incidents", row.incidentCount + members.length);
    return addToCase(trx, row, members, change);
  });
}

/** Also from a closed case, so that an incident that was closed with it by mistake can be worked on. */
export function takeOutIncident(
  context: Context,
  key: RecordKey,
  incidentId: string,
): Promise<CaseDetail> {
  return edit(context, key.account, named([incidentId]), async (trx, change) => {
    const row = await requireCase(trx, key);
    const membership = (await findMemberships(trx, key.account, [incidentId])).get(incidentId);
    if (membership?.caseId !== row.id)
      throw problem(404, `There is no incident ${incidentId} in case ${row.id}.`);
    if (row.incidentCount === 1) {
      const remedy = "Close the case, or merge it with another.";
      throw problem(409, `This is the only incident of case ${row.id}. ${remedy}`);
    }
    return takeOutOfCase(trx, row, [incidentId], change);
  });
}

/** Merging them again changes nothing, so two people may do it at once. */
export function mergeWith(context: Context, key: RecordKey, otherId: string): Promise<CaseDetail> {
  const { account } = key;
  return edit(context, account, { cases: [key.id, otherId] }, async (trx, change) => {
    const row = await requireCase(trx, key);
    if (otherId === key.id) throw invalid("case", "a case cannot be merged with itself");
    const other = await findCase(trx, { account, id: otherId });
    if (!other) {
      const cause = `there is no case ${otherId} in this account, and a case holds one account only`;
      throw invalid("case", cause);
    }
    if (other.id === row.id) return row;
    checkOpen(row);
    checkOpen(other);
    checkSize("case", row.incidentCount + other.incidentCount);
    return mergeCases(trx, account, [row.id, other.id], change);
  });
}
